import type { JobBuildOptions, LoadedJob } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import { type Agreement, measureAgreement } from './agreement';
import type { Bound, CaseRules } from './case';
import { BenchInputError } from './errors';
import { type Timing, Trial } from './trial';

export interface Comparison {
  readonly matches: boolean;
  readonly bound: Bound;
  readonly objects: Readonly<Record<string, Agreement>>;
}

/** Runs a case on one device or two, compares what they gave, and only then times them. */
export async function runCase(
  benchCase: CaseRules,
  loaded: LoadedJob,
  contexts: readonly Context[],
  options: JobBuildOptions,
): Promise<{ comparison?: Comparison; timings: Timing[] }> {
  const trials: Trial[] = [];
  try {
    for (const context of contexts) trials.push(await Trial.start(loaded, context, options, contexts));
    const comparison = trials.length > 1 ? await compareTrials(benchCase, trials[0], trials[1], options) : undefined;
    const timings: Timing[] = [];
    for (const trial of trials) timings.push(await trial.time(benchCase.untimed));
    return { comparison, timings };
  } finally {
    for (const trial of trials) trial.dispose();
  }
}

export async function compareTrials(
  benchCase: Pick<CaseRules, 'compare' | 'bound'>,
  a: Trial,
  b: Trial,
  { filtering }: JobBuildOptions,
): Promise<Comparison> {
  const { steps, objects } = b.prepared;
  const hardwareFiltering = [a, b].some(({ prepared: { context } }) =>
    context.device.backend === 'webgpu' ? filtering !== 'exact' : context.device.type === 'gpu',
  );
  const bound =
    benchCase.bound?.({ hardwareFiltering, side: Math.max(...steps.flatMap(({ range }) => range.global)) }) ?? {};
  const names = benchCase.compare ?? steps.flatMap(({ writes }) => writes);
  const unknown = names.find((name) => !objects.has(name));
  if (unknown !== undefined) throw new BenchInputError(`the job has no image or buffer '${unknown}' to compare`);
  const agreements: Record<string, Agreement> = {};
  for (const [name, object] of [...objects].filter(([each]) => names.includes(each))) {
    const [actual, expected] = await Promise.all([a.prepared.read(name), b.prepared.read(name)]);
    agreements[name] = measureAgreement(object, actual, expected, bound);
  }
  return { matches: Object.values(agreements).every(({ matches }) => matches), bound, objects: agreements };
}
