/** A job's steps form a tree, since a step may hold others to repeat. Its leaves are kernels. */

import { joinBuildOptions } from '@texelcl/formats';
import { JobError } from './errors';
import type { AnyOptions, Job, ProgramSpec, Step, UnitSpec } from './job';

export interface PlacedStep {
  readonly step: Step;
  /** Such as `steps[1].steps[0]`. */
  readonly place: string;
  /** Its own, or else that of the nearest step round it, or else the job's. */
  readonly program: ProgramSpec | undefined;
}

const KERNEL_KEYS = ['kernel', 'args', 'global', 'local', 'offset', 'roundUp'] as const;

/** Every step in the order written, those that only hold others included. */
export function allSteps(parent: Pick<Step, 'steps' | 'program'>, outer = ''): PlacedStep[] {
  return (parent.steps ?? []).flatMap((step, index) => {
    const place = `${outer}steps[${index}]`;
    const stray = step.steps && KERNEL_KEYS.find((key) => step[key] !== undefined);
    if (stray) throw new JobError(`${place} holds other steps, so '${stray}' belongs in those`);
    const program = step.program ?? parent.program;
    return [{ step, place, program }, ...allSteps({ steps: step.steps, program }, `${place}.`)];
  });
}

/** The steps that run a kernel, in the order written. */
export function kernelSteps(job: Job): PlacedStep[] {
  return allSteps(job).filter(({ step }) => !step.steps);
}

export function swappedPairs({ swap = [] }: Step): string[][] {
  return (typeof swap[0] === 'string' ? [swap] : swap) as string[][];
}

/** A copy of the job in which `change` has replaced each program. */
export function mapPrograms<From>(job: Job<From>, change: (program: ProgramSpec<From>) => ProgramSpec): Job {
  const changed = ({ program, steps, ...rest }: Step<From>): Step => ({
    ...rest,
    ...(program && { program: change(program) }),
    ...(steps && { steps: steps.map(changed) }),
  });
  return changed(job) as Job;
}

export function withOptionsAsText(program: ProgramSpec<AnyOptions>): ProgramSpec {
  if (typeof program === 'string') return program;
  const joined = ({ options, ...rest }: UnitSpec<AnyOptions>): UnitSpec =>
    options === undefined ? rest : { ...rest, options: joinBuildOptions(options) };
  return { ...joined(program), ...(program.link && { link: program.link.map(joined) }) };
}
