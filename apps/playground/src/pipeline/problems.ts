/** What is wrong with the wiring of a job's steps. */
import type { BufferSpec } from '@texelcl/jobs';
import { type Job, swappedPairs } from '../project/flat-job';
import { own } from '../project/project';
import { isSingle, type KernelsOf, kernelOf, type Port, portsOf, suits, writes } from './ports';

export interface StepProblem {
  readonly step: number;
  /** A job with an error does not run. */
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

export function problemsOf(job: Job, kernelsOf: KernelsOf): StepProblem[] {
  const missing = job.steps.flatMap((step, index) => {
    if (kernelOf(step, kernelsOf)) return [];
    const cause = step.kernel ? `runs '${step.kernel}', which is not in the source` : 'has a program with no kernel';
    return problem(index, 'error', `${cause}. Choose another kernel, or remove the step.`);
  });
  // Without every kernel it is not known what is written where.
  if (missing.length > 0) return missing;
  const ports = portsOf(job, kernelsOf);
  return ports.flatMap((port) => problemOfPort(job, port, ports) ?? []);
}

function problemOfPort(job: Job, port: Port, ports: readonly Port[]): StepProblem | undefined {
  const { step, parameter, object, role } = port;
  if (object === undefined) return undefined;
  if (!suits(job, object, parameter)) {
    return problem(
      step,
      'error',
      `cannot give '${object}' to '${parameter.declaration}'. Choose another under Pipeline.`,
    );
  }
  const spec: BufferSpec = own(job.images, object) ?? own(job.buffers, object) ?? {};
  if (spec.persist && ports.find((each) => each.object === object) === port) {
    return problem(step, 'warning', `uses '${object}', which persists between frames. Here each run starts afresh.`);
  }
  // Which member of a list a step takes is known only as it runs.
  if (role !== 'input' || !isSingle(job, object)) return undefined;

  const writers = ports.filter((each) => each.object === object && writes(each));
  if (parameter.kind === 'image' && writers.some((each) => each.step === step)) {
    return problem(step, 'warning', `reads and writes '${object}' at once, so what it reads is undefined.`);
  }
  const hasContents = spec.file !== undefined || spec.values !== undefined || isFilledByOthers(job, object);
  const isWrittenBefore = writers.some((each) => each.step < step);
  // Zeros are a fair input for the first step, unless a later one was meant to fill them in.
  const expectsWriter = step > 0 || writers.length > 0;
  if (expectsWriter && !hasContents && !isWrittenBefore) {
    return problem(step, 'warning', `reads '${object}', which no earlier step writes, so it holds zeros.`);
  }
  return undefined;
}

/** By a swap, or through storage that it shares. */
function isFilledByOthers(job: Job, object: string): boolean {
  const swapped = job.steps.flatMap(({ loops = [] }) => loops.flatMap(swappedPairs).flat());
  const sharing = Object.entries({ ...job.images, ...job.buffers }).flatMap(([name, { over }]) =>
    over === undefined ? [] : [name, over],
  );
  return swapped.includes(object) || sharing.includes(object);
}

function problem(step: number, severity: StepProblem['severity'], text: string): StepProblem {
  return { step, severity, message: `Step ${step + 1} ${text}` };
}
