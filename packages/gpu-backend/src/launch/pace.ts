/**
 * Learns how long a variant's work-groups take, so that a long launch can be cut into slices short enough to trip no
 * watchdog and to heed an abort, while a short one stays in its batch.
 */
import type { Size3 } from '@texelcl/runtime';

/** Operating systems reset a GPU that is busy with one submission for about two seconds. */
const SLICE_MS = 100;
/** What is run before anything is known: about one invocation for each lane of a large GPU. */
const FIRST_INVOCATIONS = { hardware: 1 << 16, software: 1 << 12 };
/** The first groups may be the cheap ones, so a slice is never much larger than the one before. */
const GROWTH = 8;

export class Pace {
  private readonly firstGroups: number;
  private msPerGroup: number | undefined;
  private measuredEffort = 1;

  constructor(invocationsPerGroup: number, software: boolean) {
    this.firstGroups = Math.ceil(FIRST_INVOCATIONS[software ? 'software' : 'hardware'] / invocationsPerGroup);
  }

  /**
   * How long `groups` should take, or undefined if they have to be run in slices. `effort` grows with the arguments
   * that bound the kernel's loops.
   */
  expectedMs(groups: number, effort: number): number | undefined {
    if (this.msPerGroup === undefined) return groups <= this.firstGroups ? 0 : undefined;
    const expected = groups * this.msPerGroup * Math.max(1, effort / this.measuredEffort);
    return expected <= SLICE_MS || groups === 1 ? expected : undefined;
  }

  /**
   * The most groups for the slice after one of `previous` groups, which is 0 at the start. A busy page or device makes
   * every slice seem slow, so slices never shrink to where the round trip is all that they measure.
   */
  nextSlice(previous: number, effort: number, roundTripMs: number): number {
    if (this.msPerGroup === undefined) return this.firstGroups;
    const budgetMs = Math.max(SLICE_MS, 4 * roundTripMs);
    const affordable = Math.floor(budgetMs / (this.msPerGroup * Math.max(1, effort / this.measuredEffort)));
    return Math.max(
      Math.ceil(this.firstGroups / GROWTH),
      Math.min(affordable, (previous || this.firstGroups) * GROWTH),
    );
  }

  measured(groups: number, ms: number, effort: number): void {
    this.msPerGroup = ms / groups;
    this.measuredEffort = effort;
  }

  forget(): void {
    this.msPerGroup = undefined;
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
