/**
 * From a job's tree of steps to the list of its launches. A swap moves no data: it exchanges two names.
 *
 *   { "args": ["a", "b", "i"], "repeat": 3, "counter": "i", "swap": ["a", "b"] }
 *
 * becomes k(a, b, 0), k(b, a, 1), k(a, b, 2), after which the name `a` stands for the object that started as `b`.
 */

import type { Context, Kernel } from '@texelcl/runtime';
import { evaluateCount } from './arithmetic';
import type { Binding, Declarations } from './declarations';
import { JobError, stepFault, within } from './errors';
import type { Job, Step } from './job';
import { type JobObject, shapeOf, shapeText } from './job-object';
import type { JobObjects } from './objects';
import type { ProgramSource } from './sources';
import { swappedPairs } from './step-tree';
import { objectsUsed, type PreparedStep, resolveArguments, resolveRange } from './steps';
import type { Surroundings } from './values';

interface Unrolling {
  readonly context: Context;
  readonly declared: Declarations;
  readonly objects: JobObjects;
  /** One of each for every step that runs a kernel, in the order written. */
  readonly kernels: readonly Kernel[];
  readonly programs: readonly ProgramSource[];
  readonly warn: (message: string) => void;
}

export interface Unrolled {
  readonly steps: readonly PreparedStep[];
  /** By the names that they have once every step has run, which are also those in the steps' `reads` and `writes`. */
  readonly objects: ReadonlyMap<string, JobObject>;
}

const MAX_REPEATS = 100_000;

export async function unroll(job: Job, around: Unrolling): Promise<Unrolled> {
  const { context, declared, objects, kernels, programs, warn } = around;
  const launches: PreparedStep[] = [];
  let repeats = 0;
  /** From a swapped name to the name that its object started with. It is replaced, never changed. */
  let swaps: ReadonlyMap<string, string> = new Map();

  const scopeNow = (numbers: Surroundings['numbers']): Surroundings => {
    const swapsNow = swaps;
    return { ...objects.scope, numbers, find: (name) => objects.get(swapsNow.get(name) ?? name) };
  };

  async function launch(step: Step, kernelIndex: number, scope: Surroundings): Promise<PreparedStep> {
    const kernel = kernels[kernelIndex];
    const bindings: Binding[] = [];
    for (const binding of declared.bindings[kernelIndex]) {
      const name = binding.object && (await objects.nameOf(binding.object, scope));
      bindings.push({ ...binding, object: name && (swaps.get(name) ?? name) });
    }
    const surroundings = { context, objects, scope, warn };
    return {
      kernel,
      program: programs[kernelIndex],
      ...(await resolveArguments(kernel, bindings, surroundings)),
      range: await resolveRange(step, kernel, bindings, surroundings),
      ...objectsUsed(bindings),
    };
  }

  async function swap(pair: readonly string[], scope: Surroundings): Promise<void> {
    const [a, b] = [await objects.nameOf(pair[0], scope), await objects.nameOf(pair[1], scope)];
    const shapes = [await objects.get(a), await objects.get(b)].map((object) => shapeText(shapeOf(object)));
    if (shapes[0] !== shapes[1])
      throw new JobError(`'${a}' is ${shapes[0]} and '${b}' is ${shapes[1]}; they must be alike`);
    swaps = new Map(swaps).set(a, swaps.get(b) ?? b).set(b, swaps.get(a) ?? a);
  }

  async function walk(
    steps: readonly Step[],
    outerPlace: string,
    firstKernel: number,
    outer: Surroundings['numbers'],
  ): Promise<void> {
    let kernelIndex = firstKernel;
    for (const [index, step] of steps.entries()) {
      const place = `${outerPlace}steps[${index}]`;
      const count = await within(`${place}: repeat`, () => evaluateCount(step.repeat ?? 1, scopeNow(outer)));
      repeats += count;
      if (repeats > MAX_REPEATS)
        throw new JobError(`${place}: the job would run more than ${MAX_REPEATS} steps, which is the limit`);
      for (let trip = 0; trip < count; trip++) {
        const numbers = step.counter === undefined ? outer : new Map(outer).set(step.counter, trip);
        if (step.steps) await walk(step.steps, `${place}.`, kernelIndex, numbers);
        else {
          const shownPlace = kernels.length > 1 ? place : '';
          const kernel = kernels[kernelIndex];
          launches.push(
            await launch(step, kernelIndex, scopeNow(numbers)).catch((cause) =>
              Promise.reject(stepFault(cause, shownPlace, kernel)),
            ),
          );
        }
        for (const pair of swappedPairs(step)) await within(`${place}: swap`, () => swap(pair, scopeNow(numbers)));
      }
      kernelIndex += kernelCount(step);
    }
  }

  await walk(job.steps, '', 0, objects.scope.numbers);

  const finalNames = new Map([...swaps].map(([name, first]) => [first, name]));
  const renamed = (names: readonly string[]): string[] => names.map((name) => finalNames.get(name) ?? name);
  const final = new Map<string, JobObject>();
  for (const [name, { output }] of objects.all)
    final.set(name, { ...(await objects.get(swaps.get(name) ?? name)), output });
  return {
    steps: launches.map((each) => ({ ...each, reads: renamed(each.reads), writes: renamed(each.writes) })),
    objects: final,
  };
}

function kernelCount({ steps }: Step): number {
  return steps ? steps.reduce((count, inner) => count + kernelCount(inner), 0) : 1;
}
