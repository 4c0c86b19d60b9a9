/** Finds why one launch, given the same inputs, gave different results on two devices. */
import { elementSize, loadPixel } from '@texelcl/formats';
import type { JobBuildOptions, JobObject } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import {
  type Diagnosis,
  findCauses,
  type HostImage,
  isLegalRead,
  judgeWrite,
  PRECISION,
  undefinedBehavior,
} from '@texelcl/sampler-reference';
import type { RecordedAccess, RecordedRead } from './accesses';
import type { Difference, DifferingElement } from './differences';
import type { Launch } from './launch';
import type { Point } from './log';
import { type MinimalCase, minimalRead, minimalWrite } from './minimal-case';
import { Recorder } from './recorder';
import { explainAccess, SourceLines, type TracedAccess } from './trace';

export type Pair<T> = readonly [T, T];

/** One device's part in a comparison of a launch. */
export interface Side {
  readonly context: Context;
  readonly launch: Launch;
  /** The object that differs, which still holds what it did before the launch, and its bytes afterwards. */
  readonly object: JobObject;
  readonly result: Uint8Array;
}

/** What happened in the work-item behind one differing pixel or element. */
export interface Finding {
  /**
   * - `fault`: a defined read or a write's conversion is outside the legal range on `device`.
   * - `undefined`: the devices part at a read that OpenCL leaves undefined.
   * - `reading`: they part at a read, and both values are legal.
   * - `rounding`: they write the same colour and both round it legally.
   * - `arithmetic`: their reads agree, and what they compute differs by little.
   * - `unexplained`: their reads agree, and what they compute differs by much.
   */
  readonly kind: 'fault' | 'undefined' | 'reading' | 'rounding' | 'arithmetic' | 'unexplained';
  readonly element: DifferingElement;
  /** For an element of a buffer, a guess from its index. Absent if no work-item writes the pixel. */
  readonly workItem?: Point;
  /** The call at which the devices part, as each made it. */
  readonly accesses?: Pair<TracedAccess | undefined>;
  /** For a fault: the index of the device, the causes that fit all its wrong reads, and the case that shows it. */
  readonly device?: 0 | 1;
  readonly diagnosis?: Diagnosis;
  readonly minimalCase?: MinimalCase;
}

/** The gravest first. */
export const FINDING_KINDS: readonly Finding['kind'][] = [
  'fault',
  'undefined',
  'unexplained',
  'reading',
  'arithmetic',
  'rounding',
];

/** Reads that differ by less, relative to their size, differ only in how a conversion or a sum was rounded. */
const LAST_BITS = 2 ** -20;

/** Computed values that differ by less than this are put down to the precision of math functions, `native_*` included. */
const MATH_PRECISION = 2 ** -10;

/** The share of the pixels in which a rounding can plausibly go the other way. */
const FEW = 0.05;

const DEVICES = [0, 1] as const;

/** Traces the work-items behind the worst differences on both devices, and gives the gravest finding. */
export async function examine(sides: Pair<Side>, difference: Difference, build: JobBuildOptions): Promise<Finding> {
  const recorders: Recorder[] = [];
  try {
    for (const { context, launch } of sides) recorders.push(await Recorder.create(context, launch, build));
    return await new Examination(sides, recorders, difference, build).run();
  } finally {
    for (const recorder of recorders) recorder.dispose();
  }
}

/** A finding whose accesses are still to be explained. */
type Lead = Pick<Finding, 'kind' | 'element' | 'workItem' | 'device'> & {
  readonly calls?: Pair<RecordedAccess | undefined>;
};

class Examination {
  /** The images that the launch reads and cannot change. Reads of any other cannot be judged. */
  private readonly inputs = new Map<string, HostImage>();

  constructor(
    private readonly sides: Pair<Side>,
    private readonly recorders: readonly Recorder[],
    private readonly difference: Difference,
    private readonly build: JobBuildOptions,
  ) {}

  async run(): Promise<Finding> {
    const { worst: elements, total } = this.difference;
    const workItems = await this.findWorkItems(elements, total);
    const watched = [...new Map(workItems.flatMap((id) => (id ? [[id.join(), id] as const] : []))).values()];
    const recordings = await Promise.all(this.recorders.map((recorder) => recorder.record(watched)));
    const traces = recordings.map((each) => each.map(({ accesses }) => accesses));
    for (const { kind, image } of traces.flat(2)) {
      const contents =
        kind === 'read' && !this.recorders[0].isWritten(image) && (await this.recorders[0].contents(image));
      if (contents) this.inputs.set(image, contents);
    }

    const leads = elements.map((element, index): Lead => {
      const workItem = workItems[index];
      const slot = watched.findIndex((id) => id.join() === workItem?.join());
      if (slot < 0) return { kind: 'unexplained', element };
      return { element, workItem, ...this.judge([traces[0][slot], traces[1][slot]], element) };
    });
    const { calls, ...lead } = leads.reduce((a, b) =>
      FINDING_KINDS.indexOf(b.kind) < FINDING_KINDS.indexOf(a.kind) ? b : a,
    );
    const lines = new SourceLines(this.sides[0].launch);
    const explain = (call: RecordedAccess | undefined): TracedAccess | undefined =>
      call && explainAccess(call, this.recorders[0], this.inputs.get(call.image), lines);
    const finding: Finding = { ...lead, ...(calls && { accesses: [explain(calls[0]), explain(calls[1])] }) };
    const culprit = lead.device === undefined ? undefined : calls?.[lead.device];
    if (lead.device === undefined || !culprit) return finding;
    return {
      ...finding,
      ...(await this.isolate(this.sides[lead.device].context, culprit, traces[lead.device].flat())),
    };
  }

  private async findWorkItems(elements: readonly DifferingElement[], total: number): Promise<(Point | undefined)[]> {
    const { global, offset = [] } = this.sides[0].launch.range;
    if (this.sides[0].object.kind === 'buffer') {
      const [width, height = 1, depth = 1] = global;
      return elements.map(({ index }) => {
        const item = Math.floor((index / total) * width * height * depth + 2 ** -20);
        const id = [item % width, Math.floor(item / width) % height, Math.floor(item / (width * height))];
        return global.map((_, axis) => id[axis] + (offset[axis] ?? 0));
      });
    }
    const pixels = elements.map(({ at }) => at);
    const found = await Promise.all(
      DEVICES.map((device) => this.recorders[device].findWriters(this.sides[device].object.memory, pixels)),
    );
    return elements.map((_, index) => (found[0][index] ?? found[1][index])?.slice(0, global.length));
  }

  private judge(
    traces: Pair<readonly RecordedAccess[]>,
    element: DifferingElement,
  ): Pick<Lead, 'kind' | 'device' | 'calls'> {
    const at = (index: number): Pair<RecordedAccess | undefined> => [traces[0][index], traces[1][index]];
    const faults = DEVICES.map((device) => ({
      device,
      index: traces[device].findIndex((access) => this.isIllegal(access)),
    }));
    const [fault] = faults.filter(({ index }) => index >= 0).sort((a, b) => a.index - b.index);
    if (fault) return { kind: 'fault', device: fault.device, calls: at(fault.index) };

    const indices = Array.from({ length: Math.max(traces[0].length, traces[1].length) }, (_, index) => index);
    const readsPart = (index: number): boolean =>
      traces[0][index]?.kind === 'read' && gap(...at(index), 'value') > LAST_BITS;
    const lawless = indices.find((index) => readsPart(index) && at(index).some((access) => this.isUndefined(access)));
    if (lawless !== undefined) return { kind: 'undefined', calls: at(lawless) };

    const writes = DEVICES.map((device) => traces[device].findLast((access) => this.stores(device, access, element)));
    const misrounded = DEVICES.find((device) => this.isMisrounded(device, writes[device], element));
    if (misrounded !== undefined) return { kind: 'fault', device: misrounded, calls: [writes[0], writes[1]] };

    const parting = indices.find((index) => gap(...at(index), 'arguments') > 0 || readsPart(index));
    if (parting !== undefined) return { kind: this.classifyParting(at(parting)), calls: at(parting) };

    const apart = writes[0] && writes[1] ? gap(writes[0], writes[1], 'value') : relativeGap(...element.values);
    const calls = writes[0] && writes[1] ? ([writes[0], writes[1]] as const) : undefined;
    if (apart > MATH_PRECISION) return { kind: 'unexplained', calls };
    if (apart === 0) return { kind: 'rounding', calls };
    const lastBits = indices.find((index) => traces[0][index].kind === 'read' && gap(...at(index), 'value') > 0);
    return lastBits === undefined ? { kind: 'arithmetic', calls } : { kind: 'reading', calls: at(lastBits) };
  }

  /** Of two calls that are both legal. */
  private classifyParting([a, b]: Pair<RecordedAccess | undefined>): Finding['kind'] {
    const apart = gap(a, b, 'arguments');
    if (apart === 0) return a && this.inputs.has(a.image) ? 'reading' : 'unexplained';
    if (apart <= MATH_PRECISION) return 'arithmetic';
    // A last-bit difference moves a coordinate that is rounded to a whole number by 1, but only in a few work-items.
    const [from, to] = [a, b].map((access) => (access?.kind === 'read' ? access.read.coord : (access?.coord ?? [])));
    const nextTexel = apart < Infinity && from.every((each, axis) => [0, 1].includes(Math.abs(each - to[axis])));
    return nextTexel && this.difference.count <= FEW * this.difference.total ? 'arithmetic' : 'unexplained';
  }

  private isUndefined(access: RecordedAccess | undefined): boolean {
    const image = access && this.inputs.get(access.image);
    return image !== undefined && access?.kind === 'read' && undefinedBehavior(image, access.read).length > 0;
  }

  private isIllegal(access: RecordedAccess): access is RecordedRead {
    const image = this.inputs.get(access.image);
    if (!image || access.kind !== 'read') return false;
    return !isLegalRead(image, access.read, access.value, PRECISION.hardware) && !this.isUndefined(access);
  }

  private stores(device: 0 | 1, access: RecordedAccess, { at, level }: DifferingElement): boolean {
    const isTarget = this.recorders[device].argument(access.image) === this.sides[device].object.memory;
    return isTarget && access.kind === 'write' && access.level === level && access.coord.join() === at.join();
  }

  private isMisrounded(device: 0 | 1, write: RecordedAccess | undefined, { index }: DifferingElement): boolean {
    if (!write) return false;
    const { format } = this.recorders[device].argument(write.image);
    const stored = loadPixel(format, this.sides[device].result, index * elementSize(format));
    return !judgeWrite(format, write.value, stored).legal;
  }

  private async isolate(
    context: Context,
    culprit: RecordedAccess,
    all: readonly RecordedAccess[],
  ): Promise<Partial<Finding>> {
    if (culprit.kind === 'write') {
      const minimalCase = await minimalWrite(
        context,
        this.recorders[0].argument(culprit.image).descriptor,
        culprit,
        this.build,
      );
      // Another work-item may have written the pixel last, so a write is blamed only if it fails alone.
      return minimalCase.reproduces ? { minimalCase } : { kind: 'unexplained', device: undefined };
    }
    const image = this.inputs.get(culprit.image);
    if (!image) return {};
    const sameSite = all.filter(
      (access): access is RecordedRead =>
        access.kind === 'read' && access.place === culprit.place && access.image === culprit.image,
    );
    const judged = sameSite
      .filter((access) => !this.isUndefined(access))
      .map(({ read, value }) => ({ read, got: value }));
    return {
      diagnosis: findCauses(image, judged),
      minimalCase: await minimalRead(context, image, culprit, this.build),
    };
  }
}

/** How far apart two calls are: infinitely, if they are not the same call. */
function gap(a: RecordedAccess | undefined, b: RecordedAccess | undefined, part: 'arguments' | 'value'): number {
  const name = (access: RecordedAccess): string => JSON.stringify([access.place, access.builtin, access.image]);
  if (!a || !b || name(a) !== name(b)) return Infinity;
  const numbers = (access: RecordedAccess): readonly number[] => {
    if (part === 'value') return access.value;
    if (access.kind === 'write') return [...access.coord, access.level];
    const { coord, lod = 0, sample = 0, gradients = [] } = access.read;
    return [...coord, lod, sample, ...gradients.flat()];
  };
  const exact = part === 'value' && /i$/.test(a.builtin) && a.kind === 'read';
  return exact && a.value.join() !== b.value.join() ? Infinity : relativeGap(numbers(a), numbers(b));
}

function relativeGap(a: readonly number[], b: readonly number[]): number {
  const gaps = a.map((x, i) =>
    x === b[i] || Object.is(x, b[i]) ? 0 : Math.abs(x - b[i]) / Math.max(1, Math.abs(x), Math.abs(b[i])) || Infinity,
  );
  return Math.max(...gaps);
}
