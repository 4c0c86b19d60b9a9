import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { BatchLoad, SUBMISSION_MS, Workload } from '../src/device/workload';
import { type Pace, Paces } from '../src/launch/pace';

let clock: number;
let workload: Workload;

beforeEach(() => {
  clock = 0;
  workload = new Workload();
  vi.spyOn(performance, 'now').mockImplementation(() => clock);
});
afterEach(() => vi.restoreAllMocks());

/** A software device with groups of 256, on which a loop's length is unknown: 16 groups are run while nothing is known. */
const openEnded = () => new Paces(256, undefined, true);

function submit(pace: Pace, groups: number): (ran: boolean) => void {
  const load = new BatchLoad();
  load.add(pace.workOf(groups));
  return workload.submitted(load);
}

function run(pace: Pace, groups: number, ms: number): void {
  const ended = submit(pace, groups);
  clock += ms;
  ended(true);
}

describe('the estimate of a launch’s cost', () => {
  it('gives a launch that was never measured a submission to itself, however small', () => {
    const load = new BatchLoad();
    load.add(openEnded().of(1).workOf(1));
    expect(load.isFull).toBe(true);
  });

  it('does not take batches that are reported together for free', () => {
    const pace = openEnded().of(1);
    const ends = [1, 2, 3, 4].map(() => submit(pace, 16));
    clock += 320;
    for (const ended of ends) ended(true);
    expect(pace.workOf(16).expectedMs).toBe(80);
  });

  it('is not raised by a slow round trip', () => {
    const pace = openEnded().of(1);
    run(pace, 16, 2);
    run(pace, 16, 100);
    expect(pace.workOf(16).expectedMs).toBe(2);
  });

  it('rises when a batch overruns, whatever was cheap before in the same busy period', () => {
    const pace = openEnded().of(1);
    for (const groups of [16, 128, 1024]) run(pace, groups, 1);
    const ends = [1024, 16, 16].map((groups) => submit(pace, groups));
    for (const [at, ms] of [1, 800, 1].entries()) {
      clock += ms;
      ends[at](true);
    }
    expect(pace.sliceGroups).toBe(2);
  });

  it('learns nothing from a batch that was refused', () => {
    const pace = openEnded().of(1);
    submit(pace, 16)(false);
    expect(pace.workOf(16).expectedMs).toBe(SUBMISSION_MS);
  });

  it('lets a slice grow only eightfold past what was measured', () => {
    const pace = openEnded().of(1);
    run(pace, 16, 0.01);
    expect(pace.sliceGroups).toBe(128);
  });

  it('follows the arguments that bound loops, and starts afresh when they are far larger', () => {
    const paces = openEnded();
    run(paces.of(8), 16, 2);
    expect([4, 32, 1 << 20].map((bound) => paces.of(bound).workOf(16).expectedMs)).toEqual([2, 8, SUBMISSION_MS]);
  });

  it('needs no measurement for a short kernel without loops', () => {
    expect(new Paces(256, 10, true).of(1).sliceGroups).toBeGreaterThan(262_144 / 256);
  });
});
