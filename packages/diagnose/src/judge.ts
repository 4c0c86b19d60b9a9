/** Says what kind of difference two recordings of one work-item's accesses show. */
import { elementSize, loadPixel } from '@texelcl/formats';
import type { JobObject } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import { type HostImage, isLegalRead, judgeWrite, PRECISION, undefinedBehavior } from '@texelcl/sampler-reference';
import { type Action, isBufferAccess, isImageCall, type RecordedRead, type Step } from './actions';
import {
  alignSteps,
  argumentGap,
  DEVICES,
  isRead,
  type Pair,
  type Recording,
  relativeGap,
  type StepPair,
  valueGap,
} from './align';
import { MATH_PRECISION } from './arithmetic';
import type { Difference, DifferingElement } from './differences';
import type { Launch } from './launch';
import { splitType } from './value-types';

/** One device's part in a comparison of a launch. */
export interface Side {
  readonly context: Context;
  readonly launch: Launch;
  /** The object that differs, which still holds what it did before the launch, and its bytes afterwards. */
  readonly object: JobObject;
  readonly result: Uint8Array;
}

/** The gravest first. `Finding.kind` says what each means. */
export const FINDING_KINDS = [
  'fault',
  'undefined',
  'unexplained',
  'reading',
  'order',
  'arithmetic',
  'rounding',
] as const;

export interface Judgement {
  readonly kind: (typeof FINDING_KINDS)[number];
  /** For a fault, whose it is. */
  readonly device?: 0 | 1;
  /** Where the devices part. */
  readonly steps?: StepPair | undefined;
}

/** Reads that differ by less, relative to their size, differ only in how a conversion or a sum was rounded. */
const LAST_BITS = 2 ** -20;

/** The share of the pixels in which a rounding can plausibly go the other way. */
const FEW = 0.05;

export class Judge {
  /** `inputs` are the images that the launch reads and cannot change. Reads of any other cannot be judged. */
  constructor(
    private readonly sides: Pair<Side>,
    private readonly inputs: ReadonlyMap<string, HostImage>,
    private readonly difference: Difference,
  ) {}

  judge(recordings: Pair<Recording>, element: DifferingElement): Judgement {
    const pairs = alignSteps(recordings);
    for (const steps of pairs) {
      const device = DEVICES.find((each) => this.isIllegal(steps[each]?.action));
      if (device !== undefined) return { kind: 'fault', device, steps };
    }

    const readsPart = (pair: StepPair): boolean => isRead(pair[0]?.action) && valueGap(pair) > LAST_BITS;
    const lawless = pairs.find((pair) => readsPart(pair) && pair.some((step) => this.isUndefined(step?.action)));
    if (lawless) return { kind: 'undefined', steps: lawless };

    const lastWrite = (device: 0 | 1): Step | undefined =>
      recordings[device].steps.findLast((step) => this.writes(device, step, element));
    const writes: StepPair = [lastWrite(0), lastWrite(1)];
    const misrounded = DEVICES.find((device) => this.isMisrounded(device, writes[device]?.action, element));
    if (misrounded !== undefined) return { kind: 'fault', device: misrounded, steps: writes };

    const atomicsPart = (pair: StepPair): boolean => pair[0]?.action.kind === 'atomic' && valueGap(pair) > 0;
    const parting = pairs.find((pair) => argumentGap(pair) > 0 || readsPart(pair));
    const atomic = pairs.slice(0, parting && pairs.indexOf(parting)).find(atomicsPart);
    if (dependsOnOrder(writes[0]?.action, atomic !== undefined, element))
      return { kind: 'order', steps: atomic ?? writes };
    if (parting) return { kind: this.classifyParting(parting), steps: parting };

    const steps = writes[0] && writes[1] && writes[0].action.kind !== 'atomic' ? writes : undefined;
    const apart = steps ? valueGap(steps) : relativeGap(...element.values);
    if (apart > MATH_PRECISION) return { kind: 'unexplained', steps };
    if (apart === 0 && isImageCall(steps?.[0]?.action)) return { kind: 'rounding', steps };
    // Equal values went into a buffer, so the run that was recorded is not the one that differed.
    if (apart === 0) return { kind: relativeGap(...element.values) > MATH_PRECISION ? 'unexplained' : 'arithmetic' };
    const lastBits = pairs.find((pair) => pair[0]?.action.kind === 'read' && valueGap(pair) > 0);
    return lastBits ? { kind: 'reading', steps: lastBits } : { kind: 'arithmetic', steps };
  }

  isUndefined(action: Action | undefined): boolean {
    if (isBufferAccess(action)) return action.isOutside;
    const image = action?.kind === 'read' && this.inputs.get(action.image);
    return Boolean(image && undefinedBehavior(image, action.read).length > 0);
  }

  private isIllegal(action: Action | undefined): action is RecordedRead {
    const image = action?.kind === 'read' && this.inputs.get(action.image);
    return Boolean(
      image && !isLegalRead(image, action.read, action.value, PRECISION.hardware) && !this.isUndefined(action),
    );
  }

  /** Of two accesses that are both legal. */
  private classifyParting(pair: StepPair): Judgement['kind'] {
    const [a, b] = pair.map((step) => step?.action);
    const apart = argumentGap(pair);
    if (apart === 0) return a?.kind === 'read' && this.inputs.has(a.image) ? 'reading' : 'unexplained';
    if (apart <= MATH_PRECISION) return 'arithmetic';
    if (!isImageCall(a) || !isImageCall(b) || apart === Number.POSITIVE_INFINITY) return 'unexplained';
    // A last-bit difference moves a coordinate that is rounded to a whole number by 1, but only in a few work-items.
    const [from, to] = [a, b].map((call) => (call.kind === 'read' ? call.read.coord : call.coord));
    const nextTexel = from.every((each, axis) => [0, 1].includes(Math.abs(each - to[axis])));
    return nextTexel && this.difference.count <= FEW * this.difference.total ? 'arithmetic' : 'unexplained';
  }

  private writes(device: 0 | 1, { action, type }: Step, { at, level }: DifferingElement): boolean {
    const { launch, object } = this.sides[device];
    const isTarget = (name: string): boolean =>
      launch.args[launch.kernel.reflection.parameters.findIndex((each) => each.name === name)] === object.memory;
    if (action.kind === 'write')
      return isTarget(action.image) && action.level === level && action.coord.join() === at.join();
    if (!isBufferAccess(action) || action.kind === 'load' || object.kind !== 'buffer') return false;
    const { lanes, laneBytes } = splitType(type);
    const start = at[0] * object.element.size;
    const overlaps = action.byteOffset < start + object.element.size && start < action.byteOffset + lanes * laneBytes;
    return overlaps && isTarget(action.buffer);
  }

  private isMisrounded(device: 0 | 1, write: Action | undefined, { index }: DifferingElement): boolean {
    const { object, result } = this.sides[device];
    if (write?.kind !== 'write' || object.kind !== 'image') return false;
    const { format } = object.memory;
    return !judgeWrite(format, write.value, loadPixel(format, result, index * elementSize(format))).legal;
  }
}

/** What integer atomics leave does not depend on their order. A sum of floats does a little, and a list's order does. */
function dependsOnOrder(write: Action | undefined, atomicsPart: boolean, { values }: DifferingElement): boolean {
  if (write?.kind !== 'atomic') return atomicsPart;
  if (write.builtin?.endsWith('cmpxchg')) return relativeGap(...values) <= MATH_PRECISION;
  return write.builtin?.endsWith('xchg') ?? false;
}
