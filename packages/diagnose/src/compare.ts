/** One job on two devices: where the results differ, and why. */
import {
  type BuiltJob,
  buildJob,
  type JobBuildOptions,
  JobError,
  type JobObject,
  type LoadedJob,
  type PreparedJob,
  type PrepareOptions,
} from '@texelcl/jobs';
import type { CheckReport, Context, DeviceInfo } from '@texelcl/runtime';
import type { HostImage } from '@texelcl/sampler-reference';
import type { Pair } from './align';
import { type Difference, heatMap, measureDifference } from './differences';
import { examine, type Finding } from './examine';
import { FINDING_KINDS, type Side } from './judge';
import { download, runOnCopies, upload } from './launch';

export interface CompareOptions extends Omit<JobBuildOptions, 'check'>, Pick<PrepareOptions, 'onWarning' | 'mapPath'> {
  /** A context on the CPU back end, on which the checker looks for undefined behaviour. It may be one of the two. */
  readonly checker?: Context;
}

/** A step that gives different results from the same inputs. */
export interface StepComparison {
  readonly index: number;
  readonly kernel: string;
  readonly differences: readonly Difference[];
  readonly finding?: Finding;
  /** The report of the checker, on this step, that may account for the difference. */
  readonly cause?: CheckReport;
}

export interface Comparison {
  readonly devices: Pair<DeviceInfo>;
  /**
   * - `identical`: no step gives different results.
   * - `device-fault`: a device breaks the specification.
   * - `undefined-behavior`: the kernel does something that OpenCL leaves undefined, or to the device.
   * - `legal`: the devices differ within the precision of filtering, rounding or math, or by the order of atomics.
   * - `unexplained`: their image reads agree, but what they compute from them differs by more than precision explains.
   */
  readonly verdict: 'identical' | 'device-fault' | 'undefined-behavior' | 'legal' | 'unexplained';
  /** The job's outputs when each device has run all of it, with a picture of each that differs. */
  readonly outputs: readonly (Difference & { readonly heatMap?: HostImage })[];
  /** In the job's order. Each step is given the first device's inputs on both, so its differences are its own. */
  readonly steps: readonly StepComparison[];
  /** The step that the verdict rests on. */
  readonly decisiveStep?: StepComparison;
  /** The checker's, for the whole job. */
  readonly reports: readonly CheckReport[];
}

const VERDICTS: Record<Finding['kind'], Comparison['verdict']> = {
  fault: 'device-fault',
  undefined: 'undefined-behavior',
  unexplained: 'unexplained',
  reading: 'legal',
  order: 'legal',
  arithmetic: 'legal',
  rounding: 'legal',
};

const NON_FINITE = 'non-finite-result';

/** Saves none of the job's outputs. */
export async function compareJob(
  loaded: LoadedJob,
  contexts: Pair<Context>,
  options: CompareOptions = {},
): Promise<Comparison> {
  const { checker, onWarning, mapPath, ...build } = options;
  const owned: (BuiltJob | PreparedJob)[] = [];
  const keep = <T extends BuiltJob | PreparedJob>(each: T): T => {
    owned.push(each);
    return each;
  };
  try {
    const built = [keep(await buildJob(loaded, contexts[0], build)), keep(await buildJob(loaded, contexts[1], build))];
    // Where the job leaves a format open, every run must choose the same one.
    const alike = { alsoOn: contexts, mapPath };
    const first = keep(await built[0].prepare({ ...alike, onWarning }));
    const second = keep(await built[1].prepare(alike));
    const differing: StepComparison[] = [];
    for (const index of first.steps.keys()) {
      const step = await compareStep([first, second], index, build);
      if (step) differing.push(step);
    }
    second.dispose();
    const outputs = await compareOutputs(first, keep(await built[1].prepare(alike)));
    const checked = checker && keep(await buildJob(loaded, checker, { ...build, check: { enable: [NON_FINITE] } }));
    const reportsByStep = checked ? await check(keep(await checked.prepare(alike))) : [];
    const steps = differing.map((step): StepComparison => {
      const cause = findCause(step, reportsByStep[step.index] ?? []);
      return cause ? { ...step, cause } : step;
    });
    const reports = mergeReports(
      reportsByStep
        .flat()
        .filter((report) => report.kind !== NON_FINITE || steps.some(({ cause }) => cause === report)),
    );
    return { devices: [contexts[0].device, contexts[1].device], ...decide(steps), outputs, steps, reports };
  } finally {
    for (const each of owned.reverse()) each.dispose();
  }
}

/** Leaves both devices with the first one's results. */
async function compareStep(
  jobs: Pair<PreparedJob>,
  index: number,
  tracing: JobBuildOptions,
): Promise<StepComparison | undefined> {
  const { kernel, writes } = jobs[0].steps[index];
  for (const job of jobs) await job.steps[index].updateArgs?.();
  const results = await Promise.all(
    jobs.map((job) =>
      runOnCopies(job.context, job.steps[index], job.steps[index].kernel, [], (copies) => {
        const memories = writes.map((name) => objectOf(job, name).memory);
        return Promise.all(memories.map((memory) => download(job.context, copies.get(memory) ?? memory)));
      }),
    ),
  );
  const differences = writes
    .map((name, i) => measureDifference(name, objectOf(jobs[0], name), results[0][i], results[1][i]).difference)
    .filter(({ count }) => count > 0);
  // An image's write can be judged, so it comes first.
  const examined = differences.find(({ kind }) => kind === 'image') ?? differences[0];
  const side = (device: 0 | 1): Side => ({
    context: jobs[device].context,
    launch: jobs[device].steps[index],
    object: objectOf(jobs[device], examined.object),
    result: results[device][writes.indexOf(examined.object)],
  });
  const finding = examined ? await examine([side(0), side(1)], examined, tracing) : undefined;
  for (const job of jobs)
    for (const [i, name] of writes.entries()) upload(job.context, objectOf(job, name).memory, results[0][i]);
  return examined && { index, kernel: kernel.name, differences, finding };
}

/** `finished` has run, and `fresh` has not. */
async function compareOutputs(finished: PreparedJob, fresh: PreparedJob): Promise<Comparison['outputs']> {
  fresh.run();
  const saved = [...finished.objects].flatMap(([name, { output }]) => (output ? [name] : []));
  const outputs: Comparison['outputs'][number][] = [];
  for (const name of saved.length > 0 ? saved : finished.steps[finished.steps.length - 1].writes) {
    const object = objectOf(finished, name);
    const { difference, sizes } = measureDifference(name, object, await finished.read(name), await fresh.read(name));
    outputs.push(difference.count > 0 ? { ...difference, heatMap: heatMap(object, sizes) } : difference);
  }
  return outputs;
}

async function check(job: PreparedJob): Promise<(readonly CheckReport[])[]> {
  const events = job.run();
  await job.context.queue.finish();
  return events.map(({ reports }) => reports);
}

/** One for each kind and place, however many launches met it. */
function mergeReports(reports: readonly CheckReport[]): CheckReport[] {
  const merged = new Map<string, CheckReport>();
  for (const report of reports) {
    const key = JSON.stringify([report.kind, report.kernel, report.location]);
    const first = merged.get(key);
    merged.set(key, first ? { ...first, count: first.count + report.count } : report);
  }
  return [...merged.values()];
}

/**
 * Any error may make devices differ. A warning is a cause only of what nothing else explains, and memory that nothing
 * wrote never is, since a job's starts as zeros on both. A report on a line where the devices part comes first.
 */
function findCause({ finding }: StepComparison, reports: readonly CheckReport[]): CheckReport | undefined {
  if (!finding || finding.kind === 'fault') return undefined;
  const { first, magnified } = finding.arithmetic ?? {};
  const partings = [first, magnified].filter((each) => each !== undefined);
  const seen = partings.flatMap(({ results }) => results.flatMap((each) => (each ? [each.value, ...each.args] : [])));
  const meetsNonFinite = !seen.flat().every(Number.isFinite);
  const fits = ({ severity, kind }: CheckReport): boolean => {
    if (severity === 'error') return true;
    if (finding.kind !== 'unexplained') return false;
    return kind === 'barrier-after-return' || (meetsNonFinite && (kind === 'nan-if-fused' || kind === NON_FINITE));
  };
  const places = [...partings, ...(finding.accesses ?? []), ...(finding.bufferAccesses ?? [])].map(
    (each) => each?.place,
  );
  const isAtParting = ({ location }: CheckReport): boolean =>
    places.some((place) => place?.file === location?.file && place?.line === location?.line);
  const rank = (report: CheckReport): number => 2 * Number(report.severity === 'error') + Number(isAtParting(report));
  return reports.filter(fits).sort((a, b) => rank(b) - rank(a))[0];
}

/** A fault that is shown on a defined call outranks undefined behaviour elsewhere in the job. */
function decide(steps: readonly StepComparison[]): Pick<Comparison, 'verdict' | 'decisiveStep'> {
  const kindOf = ({ finding, cause }: StepComparison): Finding['kind'] =>
    cause ? 'undefined' : (finding?.kind ?? 'rounding');
  const [decisiveStep] = steps.toSorted((a, b) => FINDING_KINDS.indexOf(kindOf(a)) - FINDING_KINDS.indexOf(kindOf(b)));
  return decisiveStep ? { verdict: VERDICTS[kindOf(decisiveStep)], decisiveStep } : { verdict: 'identical' };
}

function objectOf({ objects }: PreparedJob, name: string): JobObject {
  const object = objects.get(name);
  if (!object) throw new JobError(`the job has no image or buffer '${name}'`);
  return object;
}
