/** Runs one seed's program in every way that is asked for, and compares the results. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { OPTIMIZATIONS } from '@texelcl/compiler';
import { FORCE_OPTIMIZATIONS } from '@texelcl/compiler/internal';
import type { BuildOptions, Context } from '@texelcl/runtime';
import { CACHE_DIRECTORY, type DeviceName } from '@texelcl/test-support';
import { render } from './code';
import { difference, execute, type Outcome } from './execute';
import { generateProgram } from './generate';
import { LACKS_FEATURES } from './opencl-3';
import { reduce } from './reduce';

/** One way to run a program. */
export interface Run {
  readonly name: string;
  readonly device: DeviceName;
  readonly options: BuildOptions;
}

export interface Comparison {
  /** The first is compared with each other, in order. */
  readonly runs: readonly Run[];
  readonly contextOf: (device: DeviceName) => Promise<Context>;
  readonly reduce?: boolean;
  /** Told before each run, so that a crash can be put down to it. */
  readonly onRun?: (run: Run) => void;
}

export interface Verdict {
  /** False where the driver had to be left out, as the program is defined only on our back ends or needs features that it lacks. */
  readonly everywhere: boolean;
  readonly difference?: string;
}

const FOLDER = join(CACHE_DIRECTORY, 'fuzz');

/** Each back end of ours with every optimisation off and forced on. The driver goes last, in case it crashes. */
export function runsOn(devices: readonly DeviceName[]): Run[] {
  const ours = devices
    .filter((device) => device !== 'pocl')
    .flatMap((device) => [
      { name: `${device} unoptimised`, device, options: { disableOptimizations: OPTIMIZATIONS } },
      { name: `${device} optimised`, device, options: FORCE_OPTIMIZATIONS },
    ]);
  return devices.includes('pocl') ? [...ours, { name: 'the driver', device: 'pocl', options: {} }] : ours;
}

export async function compareSeed(seed: number, comparison: Comparison): Promise<Verdict> {
  const { source, launch } = generateProgram(seed);
  const oursOnly = launch.kind === 'general' && launch.returnsEarly;
  const runs = comparison.runs.filter(({ device }) => device !== 'pocl' || !oursOnly);
  const everywhere = runs.length === comparison.runs.length;
  const outcomeOf = async (run: Run, text: string): Promise<Outcome> => {
    comparison.onRun?.(run);
    return execute(await comparison.contextOf(run.device), text, launch, run.options);
  };

  const [first, ...others] = runs;
  const expected = await outcomeOf(first, render(source));
  for (const other of others) {
    const actual = await outcomeOf(other, render(source));
    const lacksFeatures = other.device === 'pocl' && 'error' in actual && actual.error.includes(LACKS_FEATURES);
    if (lacksFeatures) return { everywhere: false };
    const found = difference(expected, actual);
    if (!found) continue;
    if (comparison.reduce) {
      const failures = (...outcomes: Outcome[]): string => outcomes.map((outcome) => 'error' in outcome).join();
      await reduce(source, async (candidate) => {
        const pair = [await outcomeOf(first, candidate), await outcomeOf(other, candidate)] as const;
        return failures(...pair) === failures(expected, actual) && difference(...pair) !== undefined;
      });
    }
    const file = saveProgram(seed, { source, launch });
    return { everywhere, difference: `${first.name} and ${other.name} (${file}): ${found.slice(0, 400)}` };
  }
  return { everywhere };
}

/** Returns the file's path. */
export function saveProgram(seed: number, { source, launch } = generateProgram(seed)): string {
  const file = join(FOLDER, `${seed}.cl`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(file, `// ${JSON.stringify(launch)}\n${render(source)}`);
  return relative('.', file);
}
