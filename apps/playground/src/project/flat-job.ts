/**
 * A job as the playground edits it. In a job file the steps form a tree, since one may hold others to repeat. Here they
 * are a list of kernels, each of which knows the loops that it is in:
 *
 *     [{ repeat: 4, steps: [blur, sharpen] }, tone]      [blur in loop 0, sharpen in loop 0, tone]
 */
import type * as File from '@texelcl/jobs';

export interface Loop extends Pick<File.Step, 'repeat' | 'counter' | 'swap'> {
  /** The same for all the steps that it holds. */
  readonly id: number;
}

export interface Step extends Omit<File.Step, 'steps' | 'repeat' | 'counter' | 'swap'> {
  /** The outermost first. */
  readonly loops?: readonly Loop[];
}

export interface Job extends Omit<File.Job, 'steps'> {
  steps: Step[];
}

/** A job file may give one pair or a list of them. */
export function swappedPairs({ swap = [] }: Loop): string[][] {
  return (typeof swap[0] === 'string' ? [swap] : swap) as string[][];
}

export function flattenJob(job: File.Job): Job {
  let loopCount = 0;
  const flatten = (step: File.Step, outer: readonly Loop[], outerProgram: Step['program']): Step[] => {
    const { steps, repeat, counter, swap, program = outerProgram, ...launch } = step;
    const isLoop = repeat !== undefined || counter !== undefined || swap !== undefined;
    const loops = isLoop ? [...outer, { id: loopCount++, repeat, counter, swap }] : outer;
    if (steps) return steps.flatMap((inner) => flatten(inner, loops, program));
    return [{ ...launch, ...(program && { program }), ...(loops.length > 0 && { loops }) }];
  };
  return { ...job, steps: job.steps.flatMap((step) => flatten(step, [], undefined)) };
}

export function nestJob(job: Job): File.Job {
  return { ...job, steps: nestSteps(job.steps, 0) };
}

/** The steps are all in the same loops down to `depth`. */
function nestSteps(steps: readonly Step[], depth: number): File.Step[] {
  const nested: File.Step[] = [];
  for (let start = 0; start < steps.length; ) {
    const { loops, ...launch } = steps[start];
    const loop = loops?.[depth];
    let end = start + 1;
    if (loop) {
      while (steps[end]?.loops?.[depth]?.id === loop.id) end++;
      const { repeat, counter, swap } = loop;
      const holdsOneKernel = end === start + 1 && loops.length === depth + 1;
      const body = holdsOneKernel ? launch : { steps: nestSteps(steps.slice(start, end), depth + 1) };
      nested.push({ ...body, repeat, counter, swap });
    } else {
      nested.push(launch);
    }
    start = end;
  }
  return nested;
}
