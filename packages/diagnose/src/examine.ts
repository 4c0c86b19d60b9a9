/** Finds why one launch, given the same inputs, gave different results on two devices. */
import type { JobBuildOptions } from '@texelcl/jobs';
import { type Diagnosis, findCauses, type HostImage } from '@texelcl/sampler-reference';
import {
  type Computation,
  isBufferAccess,
  isImageCall,
  type RecordedAccess,
  type RecordedRead,
  type Step,
} from './actions';
import { alignSteps, DEVICES, type Pair, type Recording } from './align';
import { type ArithmeticComparison, compareArithmetic, describeParting } from './arithmetic';
import type { Difference, DifferingElement } from './differences';
import { FINDING_KINDS, Judge, type Judgement, type Side } from './judge';
import type { Point } from './log';
import { brokenBound } from './math-bounds';
import { type MinimalCase, minimalCall, minimalRead, minimalWrite } from './minimal-case';
import { Recorder } from './recorder';
import { SourceLines } from './source-lines';
import { explainAccess, explainBufferAccess, type TracedAccess, type TracedBufferAccess } from './trace';

/** What happened in the work-item behind one differing pixel or element. */
export interface Finding {
  /**
   * - `fault`: a defined read, a write's conversion or a math function is outside the legal range on `device`.
   * - `undefined`: the devices part at a read that OpenCL leaves undefined.
   * - `reading`: they part at a read, and both values are legal.
   * - `order`: they part at an atomic, which work-items may do in any order.
   * - `rounding`: they write the same colour and both round it legally.
   * - `arithmetic`: their reads agree, and what they compute differs by little.
   * - `unexplained`: their reads agree, and what they compute differs by much.
   */
  readonly kind: 'fault' | 'undefined' | 'reading' | 'order' | 'rounding' | 'arithmetic' | 'unexplained';
  readonly element: DifferingElement;
  /** Absent if no work-item writes the pixel. In a buffer that is written by whole structs, a guess from the index. */
  readonly workItem?: Point;
  /** The image call at which the devices part, as each made it, or else the buffer access. */
  readonly accesses?: Pair<TracedAccess | undefined>;
  readonly bufferAccesses?: Pair<TracedBufferAccess | undefined>;
  /** Where the values that the work-item computes part, if the accesses do not explain the difference. */
  readonly arithmetic?: ArithmeticComparison;
  /** For a fault: the index of the device, the causes that fit all its wrong reads, and the case that shows it. */
  readonly device?: 0 | 1;
  readonly diagnosis?: Diagnosis;
  readonly minimalCase?: MinimalCase;
}

const RELAXED_MATH = /-cl-(fast-relaxed-math|unsafe-math-optimizations)/;

/** Traces the work-items behind the worst differences on both devices, and gives the gravest finding. */
export async function examine(sides: Pair<Side>, difference: Difference, build: JobBuildOptions): Promise<Finding> {
  const found = await withRecorders(sides, build, 'accesses', (recorders) =>
    examineAccesses(sides, recorders, difference, build),
  );
  const { kind, workItem } = found;
  if (!workItem || (kind !== 'arithmetic' && kind !== 'unexplained')) return found;
  const [[first], [second]] = await withRecorders(sides, build, 'arithmetic', (recorders) =>
    Promise.all(recorders.map((recorder) => recorder.record([workItem]))),
  );
  return { ...found, ...(await examineArithmetic(sides, [first, second], difference, build)) };
}

async function withRecorders<T>(
  sides: Pair<Side>,
  build: JobBuildOptions,
  detail: 'accesses' | 'arithmetic',
  use: (recorders: readonly Recorder[]) => Promise<T>,
): Promise<T> {
  const recorders: Recorder[] = [];
  try {
    for (const { context, launch } of sides) recorders.push(await Recorder.create(context, launch, build, detail));
    return await use(recorders);
  } finally {
    for (const recorder of recorders) recorder.dispose();
  }
}

async function examineAccesses(
  sides: Pair<Side>,
  recorders: readonly Recorder[],
  difference: Difference,
  build: JobBuildOptions,
): Promise<Finding> {
  const workItems = await findWorkItems(sides, recorders, difference);
  const watched = [...new Map(workItems.flatMap((id) => (id ? [[id.join(), id] as const] : []))).values()];
  const recordings = await Promise.all(recorders.map((recorder) => recorder.record(watched)));
  const actions = recordings.map((each) => each.flatMap(({ steps }) => steps.map(({ action }) => action)));
  const inputs = new Map<string, HostImage>();
  for (const image of new Set(actions.flat().flatMap((action) => (action.kind === 'read' ? action.image : [])))) {
    const contents = !recorders[0].isWritten(image) && (await recorders[0].contents(image));
    if (contents) inputs.set(image, contents);
  }

  const judge = new Judge(sides, inputs, difference);
  const candidates = difference.worst.map((element, index): Judgement & Pick<Finding, 'element' | 'workItem'> => {
    const workItem = workItems[index];
    const slot = watched.findIndex((id) => id.join() === workItem?.join());
    if (slot < 0) return { kind: 'unexplained', element };
    return { element, workItem, ...judge.judge([recordings[0][slot], recordings[1][slot]], element) };
  });
  const { steps, ...gravest } = candidates.reduce((a, b) =>
    FINDING_KINDS.indexOf(b.kind) < FINDING_KINDS.indexOf(a.kind) ? b : a,
  );

  const lines = new SourceLines(sides[0].launch);
  const [a, b] = DEVICES.map((device) => steps?.[device]?.action);
  const [imageA, imageB] = [a, b].map((call) =>
    isImageCall(call) ? explainAccess(call, recorders[0], inputs.get(call.image), lines) : undefined,
  );
  const [bufferA, bufferB] = [a, b].map((access) =>
    isBufferAccess(access) ? explainBufferAccess(access, sides[0].launch, lines) : undefined,
  );
  const finding: Finding = {
    ...gravest,
    ...((imageA ?? imageB) && { accesses: [imageA, imageB] }),
    ...((bufferA ?? bufferB) && { bufferAccesses: [bufferA, bufferB] }),
  };
  const { device } = gravest;
  const culprit = device === undefined ? undefined : [a, b][device];
  if (device === undefined || !isImageCall(culprit)) return finding;
  const sameSite = actions[device].filter(
    (action): action is RecordedRead =>
      action.kind === 'read' &&
      action.place === culprit.place &&
      action.image === culprit.image &&
      !judge.isUndefined(action),
  );
  return { ...finding, ...(await isolate(sides[device], culprit, inputs.get(culprit.image), sameSite, build)) };
}

async function findWorkItems(
  sides: Pair<Side>,
  recorders: readonly Recorder[],
  { kind, worst, total }: Difference,
): Promise<(Point | undefined)[]> {
  const { global, offset = [] } = sides[0].launch.range;
  const places = worst.map(({ at, level }) => (kind === 'image' ? { coord: at, level } : { element: at[0] }));
  const found = await Promise.all(
    DEVICES.map((device) => recorders[device].findWriters(sides[device].object.memory, places)),
  );
  const guess = ({ index }: DifferingElement): Point => {
    const [width, height = 1, depth = 1] = global;
    const item = Math.floor((index / total) * width * height * depth + 2 ** -20);
    const id = [item % width, Math.floor(item / width) % height, Math.floor(item / (width * height))];
    return id.map((each, axis) => each + (offset[axis] ?? 0));
  };
  return worst.map((element, index) =>
    (found[0][index] ?? found[1][index] ?? (kind === 'buffer' ? guess(element) : undefined))?.slice(0, global.length),
  );
}

async function isolate(
  { context, object }: Side,
  culprit: RecordedAccess,
  image: HostImage | undefined,
  sameSite: readonly RecordedRead[],
  build: JobBuildOptions,
): Promise<Partial<Finding>> {
  if (culprit.kind === 'write' && object.kind === 'image') {
    const minimalCase = await minimalWrite(context, object.memory.descriptor, culprit, build);
    // Another work-item may have written the pixel last, so a write is blamed only if it fails alone.
    return minimalCase.reproduces ? { minimalCase } : { kind: 'unexplained', device: undefined };
  }
  if (culprit.kind !== 'read' || !image) return {};
  return {
    diagnosis: findCauses(
      image,
      sameSite.map(({ read, value }) => ({ read, got: value })),
    ),
    minimalCase: await minimalRead(context, image, culprit, build),
  };
}

async function examineArithmetic(
  sides: Pair<Side>,
  recordings: Pair<Recording>,
  difference: Difference,
  build: JobBuildOptions,
): Promise<Partial<Finding>> {
  const lines = new SourceLines(sides[0].launch);
  const pairs = alignSteps(recordings);
  const truncated = recordings.some((each) => each.truncated);
  for (const device of RELAXED_MATH.test(sides[0].launch.program.options) ? [] : DEVICES) {
    const boundOf = (step: Step | undefined): ReturnType<typeof brokenBound> =>
      step?.action.kind === 'computation' ? brokenBound(step as Step<Computation>) : undefined;
    const pair = pairs.find((each) => boundOf(each[device]));
    const bound = boundOf(pair?.[device]);
    // An argument that was never set need not be what was recorded, so a call is blamed only if it fails alone.
    const minimalCase = bound && (await minimalCall(sides[device].context, bound, build));
    if (!pair || !minimalCase?.reproduces) continue;
    const arithmetic = { first: describeParting(pair, [], lines), brokenBound: bound, truncated };
    return { kind: 'fault', device, minimalCase, arithmetic, accesses: undefined, bufferAccesses: undefined };
  }

  const arithmetic = compareArithmetic(pairs, truncated, lines);
  const causes = arithmetic.first?.causes.filter((cause) => cause !== 'other-work-item') ?? [];
  // A last bit decides which way a value is rounded to an integer, and a `native_` function may be off by any amount.
  const isOneCode = difference.largestUlps === undefined && difference.largest <= 1;
  const isLegal = (causes.length > 0 && isOneCode) || (causes.includes('native') && !arithmetic.magnified);
  return { arithmetic, ...(isLegal && { kind: 'arithmetic' }) };
}
