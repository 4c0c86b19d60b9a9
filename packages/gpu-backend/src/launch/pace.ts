/**
 * Estimates how long a variant's work-groups take, so that a long launch can be cut into slices short enough to trip no
 * watchdog and to heed an abort, while a short one stays in its batch. `device/workload.ts` takes the times.
 */
import type { Size3 } from '@texelcl/runtime';
import { type Learner, SUBMISSION_MS, type Work } from '../device/workload';

/**
 * What is assumed of a slow device of each kind. `firstInvocations` are run at once while nothing is known, and fewer than
 * `parallelInvocations` take as long as that many.
 */
const SLOW_DEVICES = {
  hardware: { firstInvocations: 1 << 16, parallelInvocations: 1 << 13, msPerOperation: 5e-8 },
  software: { firstInvocations: 1 << 12, parallelInvocations: 1 << 9, msPerOperation: 1e-6 },
} as const;
/** What it costs to start an invocation, in operations. */
const INVOCATION_OPERATIONS = 20;
/** The first groups may be the cheap ones, so a slice is never much larger than what has been measured. */
const GROWTH = 8;
/** How many doublings of its loop bounds an estimate is stretched over. */
const FURTHEST_EXTRAPOLATION = 4;

/** The cost of one variant's groups, for loop bounds of about one size. */
export class Pace implements Learner {
  /** An upper bound, or undefined while nothing is known. */
  msPerGroup: number | undefined;
  /** The most groups that one measurement has covered. */
  measuredGroups = 0;

  constructor(
    private readonly firstGroups: number,
    private readonly parallelGroups: number,
    private readonly openEnded: boolean,
  ) {}

  /** The most groups that one submission should hold. */
  get sliceGroups(): number {
    if (this.msPerGroup === undefined) return this.firstGroups;
    const affordable = Math.floor(SUBMISSION_MS / this.msPerGroup);
    return Math.max(this.parallelGroups, Math.min(affordable, this.trustedGroups));
  }

  workOf(groups: number): Work {
    const { msPerGroup, openEnded } = this;
    const amount = Math.max(groups, this.parallelGroups);
    const isGuess = msPerGroup === undefined || groups >= this.trustedGroups;
    return { learner: this, amount, expectedMs: isGuess ? SUBMISSION_MS : amount * msPerGroup, openEnded };
  }

  tookAtMost(groups: number, ms: number): void {
    this.msPerGroup = Math.min(this.msPerGroup ?? Infinity, ms / groups);
    this.measuredGroups = Math.max(this.measuredGroups, groups);
  }

  overran(groups: number, ms: number): void {
    this.msPerGroup = Math.max(this.msPerGroup ?? 0, ms / groups);
    this.measuredGroups = groups;
  }

  private get trustedGroups(): number {
    return this.openEnded ? Math.max(this.firstGroups, GROWTH * this.measuredGroups) : Infinity;
  }
}

/** The paces of one variant. */
export class Paces {
  /** By the base-2 logarithm of the loop bounds. */
  private readonly known = new Map<number, Pace>();

  /** `operations` bounds the work of one invocation, and is undefined if it has a loop of unknown length. */
  constructor(
    private readonly invocationsPerGroup: number,
    readonly operations: number | undefined,
    private readonly software: boolean,
  ) {}

  /** `loopBounds` is the product of the arguments that may bound a loop: the cost of a group may grow as fast as that. */
  of(loopBounds: number): Pace {
    const scale = Math.ceil(Math.log2(loopBounds));
    let pace = this.known.get(scale);
    if (!pace) {
      pace = this.guess(scale);
      this.known.set(scale, pace);
    }
    return pace;
  }

  private guess(scale: number): Pace {
    const { invocationsPerGroup, operations } = this;
    const device = SLOW_DEVICES[this.software ? 'software' : 'hardware'];
    const groupsOf = (invocations: number): number => Math.ceil(invocations / invocationsPerGroup);
    const pace = new Pace(
      groupsOf(device.firstInvocations),
      groupsOf(device.parallelInvocations),
      operations === undefined,
    );
    if (operations !== undefined)
      pace.msPerGroup = invocationsPerGroup * (INVOCATION_OPERATIONS + operations) * device.msPerOperation;
    for (const [otherScale, other] of this.known) {
      const doublings = Math.max(0, scale - otherScale);
      if (other.msPerGroup !== undefined && doublings <= FURTHEST_EXTRAPOLATION)
        pace.tookAtMost(other.measuredGroups, other.measuredGroups * other.msPerGroup * 2 ** doublings);
    }
    return pace;
  }
}

/** A box of work-groups that one dispatch covers. */
interface GroupBox {
  readonly first: Size3;
  readonly count: Size3;
}

/** The largest box of at most `most` groups, and `perAxis` on each axis, that starts at group `start` in row order. */
export function nextBox([width, height, depth]: Size3, start: number, most: number, perAxis: number): GroupBox {
  const first: Size3 = [start % width, Math.floor(start / width) % height, Math.floor(start / (width * height))];
  const fit = (left: number, unit: number): number => Math.min(left, perAxis, Math.floor(most / unit));
  const x = fit(width - first[0], 1);
  if (x < width) return { first, count: [x, 1, 1] };
  const y = fit(height - first[1], width);
  return { first, count: [x, y, y < height ? 1 : fit(depth - first[2], width * height)] };
}
