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
import { type Difference, heatMap, measureDifference } from './differences';
import { examine, FINDING_KINDS, type Finding, type Pair, type Side } from './examine';
import { download, runOnCopies, upload } from './launch';

export interface CompareOptions extends Omit<JobBuildOptions, 'check'>, Pick<PrepareOptions, 'onWarning'> {
  /** A context on the CPU back end, on which the checker looks for undefined behaviour. It may be one of the two. */
  readonly checker?: Context;
}

/** A step that gives different results from the same inputs. */
export interface StepComparison {
  readonly index: number;
  readonly kernel: string;
  readonly differences: readonly Difference[];
  /** Only the first few differing steps are traced. */
  readonly finding?: Finding;
}

export interface Comparison {
  readonly devices: Pair<DeviceInfo>;
  /**
   * - `identical`: no step gives different results.
   * - `device-fault`: a device breaks the specification.
   * - `undefined-behavior`: the kernel does something that OpenCL leaves undefined.
   * - `legal`: the devices differ within the precision of filtering, rounding or math.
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
  arithmetic: 'legal',
  rounding: 'legal',
};

/** Saves none of the job's outputs. */
export async function compareJob(
  loaded: LoadedJob,
  contexts: Pair<Context>,
  options: CompareOptions = {},
): Promise<Comparison> {
  const { checker, onWarning, ...build } = options;
  const owned: (BuiltJob | PreparedJob)[] = [];
  const keep = <T extends BuiltJob | PreparedJob>(each: T): T => {
    owned.push(each);
    return each;
  };
  try {
    const built = [keep(await buildJob(loaded, contexts[0], build)), keep(await buildJob(loaded, contexts[1], build))];
    // Where the job leaves a format open, every run must choose the same one.
    const alike = { alsoOn: contexts };
    const first = keep(await built[0].prepare({ ...alike, onWarning }));
    const second = keep(await built[1].prepare(alike));
    const steps: StepComparison[] = [];
    for (const index of first.steps.keys()) {
      const step = await compareStep([first, second], index, build);
      if (step) steps.push(step);
    }
    second.dispose();
    const outputs = await compareOutputs(first, keep(await built[1].prepare(alike)));
    const reports = checker
      ? await check(keep(await keep(await buildJob(loaded, checker, { ...build, check: true })).prepare(alike)))
      : [];
    return { devices: [contexts[0].device, contexts[1].device], ...decide(steps, reports), outputs, steps, reports };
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
  // The work-item behind a pixel can be found, where that behind an element of a buffer is a guess.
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

async function check(job: PreparedJob): Promise<CheckReport[]> {
  const events = job.run();
  await job.context.queue.finish();
  return events.flatMap(({ reports }) => reports);
}

/** A fault that is shown on a defined call outranks undefined behaviour elsewhere in the kernel. */
function decide(
  steps: readonly StepComparison[],
  reports: readonly CheckReport[],
): Pick<Comparison, 'verdict' | 'decisiveStep'> {
  const kindOf = ({ finding, kernel }: StepComparison): Finding['kind'] => {
    const lawless = reports.some((report) => report.severity === 'error' && report.kernel === kernel);
    return lawless && finding?.kind !== 'fault' ? 'undefined' : (finding?.kind ?? 'rounding');
  };
  const [decisiveStep] = steps.toSorted((a, b) => FINDING_KINDS.indexOf(kindOf(a)) - FINDING_KINDS.indexOf(kindOf(b)));
  return decisiveStep ? { verdict: VERDICTS[kindOf(decisiveStep)], decisiveStep } : { verdict: 'identical' };
}

function objectOf({ objects }: PreparedJob, name: string): JobObject {
  const object = objects.get(name);
  if (!object) throw new JobError(`the job has no image or buffer '${name}'`);
  return object;
}
