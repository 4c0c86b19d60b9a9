/** A real program, and how its results on two drivers are compared. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Driver } from './drivers';

export interface Client {
  readonly name: string;
  /** Runs the cases that are named, or all. Throws if the program says that it fell back. */
  run(driver: Driver, folder: string, only: readonly string[]): Output[];
}

export interface Output {
  readonly name: string;
  readonly values: ArrayLike<number>;
  /** What our driver printed meanwhile. */
  readonly log: string;
}

export interface Comparison {
  readonly name: string;
  readonly launches: number;
  /** The calls that our driver refused, each of which could have made the program fall back. */
  readonly refusals: readonly string[];
  readonly decibels: number;
  readonly agrees: boolean;
}

/** Under 8-bit data this is one value in six being off by one, which rounding in another order can do. */
export const LEAST_DECIBELS = 56;

export function inScratchFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'texelcl-client-'));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Our driver must be one that is to be `compared`. */
export function compareOutputs(ours: readonly Output[], native: readonly Output[]): Comparison[] {
  return ours.map(({ name, values, log }, index) => {
    const launches = log.match(/^texelcl: launch /gm)?.length ?? 0;
    const refusals = log.match(/^texelcl: cl\w+.*/gm) ?? [];
    const decibels = peakSignalToNoise(values, native[index].values);
    return {
      name,
      launches,
      refusals,
      decibels,
      agrees: launches > 0 && refusals.length === 0 && decibels >= LEAST_DECIBELS,
    };
  });
}

/** The peak is the largest expected value. It is NaN if there is nothing to compare, or only one side has a NaN. */
export function peakSignalToNoise(got: ArrayLike<number>, expected: ArrayLike<number>): number {
  if (got.length !== expected.length) return Number.NaN;
  let peak = 0;
  let squares = 0;
  for (let index = 0; index < got.length; index++) {
    if (Math.abs(expected[index]) > peak) peak = Math.abs(expected[index]);
    if (!Object.is(got[index], expected[index])) squares += (got[index] - expected[index]) ** 2;
  }
  return 10 * Math.log10((peak ** 2 * got.length) / squares);
}
