/** Inserting, removing and rewiring steps. Each takes a job that `fitJob` has completed, and gives another. */
import type { Job, Loop, Step } from '../project/flat-job';
import { isHeaderless, LIVE_INPUTS, PATTERN, SAMPLE_PICTURE } from '../project/inputs';
import { argumentsOf, filterValues, mapValues, own } from '../project/project';
import { bindNew, DEFAULT_COUNT, DEFAULT_SIZES, fitJob, withArguments } from './fit-job';
import { pictureInUse } from './follow-source';
import { areAlike, isSingle, type KernelsOf, kernelOf, type Port, portsOf, reads, writes } from './ports';
import { declaredName, mapNames } from './references';

const OBJECT_NAME = /^[A-Za-z_]\w*$/;

/** The new step takes the program's next kernel. It reads what the steps before it wrote, and later ones read it. */
export function insertStepAfter(job: Job, index: number, kernelsOf: KernelsOf): Job {
  const step = job.steps[index];
  const kernels = kernelsOf(step);
  const next = kernels[(kernels.findIndex(({ name }) => name === step.kernel) + 1) % kernels.length];
  // It joins the loops that go on past it, which it would otherwise cut in two.
  const loops = step.loops?.filter(({ id }) => job.steps[index + 1]?.loops?.some((loop) => loop.id === id));
  const steps = job.steps.toSpliced(index + 1, 0, { program: step.program, kernel: next?.name, loops });
  return spliceIn(fitJob({ ...job, steps }, kernelsOf, pictureInUse(job)), index + 1, kernelsOf);
}

/** The steps that read what it wrote then read what it read. */
export function removeStep(job: Job, index: number, kernelsOf: KernelsOf): Job {
  const bypassed = bypass(job, index, kernelsOf);
  return { ...bypassed, steps: bypassed.steps.toSpliced(index, 1) };
}

/** The new kernel's inputs and outputs take the old one's images and buffers, in order. */
export function switchKernel(
  job: Job,
  index: number,
  choice: Pick<Step, 'program' | 'kernel'>,
  kernelsOf: KernelsOf,
): Job {
  const chosen = { ...job.steps[index], ...choice };
  const withStep = (from: Job, step: Step): Job => ({ ...from, steps: from.steps.with(index, step) });
  if (!kernelOf(chosen, kernelsOf) || !kernelOf(job.steps[index], kernelsOf)) return withStep(job, chosen);
  const oldPorts = portsOfStep(job, index, kernelsOf);
  const args = filterValues(argumentsOf(chosen), (_, name) => !oldPorts.some((port) => port.parameter.name === name));
  let keepsOutput = false;
  const unclaimed = [...oldPorts];
  for (const port of portsOfStep(withStep(job, chosen), index, kernelsOf)) {
    const match = unclaimed.findIndex((old) => reads(old) === reads(port) && areAlike(old.parameter, port.parameter));
    const claimed = match < 0 ? undefined : unclaimed.splice(match, 1)[0];
    args[port.parameter.name] = claimed && own(argumentsOf(chosen), claimed.parameter.name);
    keepsOutput ||= match >= 0 && !reads(port);
  }
  const fit = (from: Job): Job => fitJob(withStep(from, { ...chosen, args }), kernelsOf, pictureInUse(job));
  return keepsOutput ? fit(job) : spliceIn(fit(bypass(job, index, kernelsOf)), index, kernelsOf);
}

export function withRepeat(job: Job, loopId: number, repeat: Loop['repeat']): Job {
  const steps = job.steps.map((step) => ({
    ...step,
    loops: step.loops?.map((loop) => (loop.id === loopId ? { ...loop, repeat } : loop)),
  }));
  return { ...job, steps };
}

/** Gives a port another object. The step's outputs that took their size from the old one take it from the new. */
export function rebind(job: Job, port: Port, object: string): Job {
  const rebound = withArguments(job, port.step, { [port.parameter.name]: object });
  if (!reads(port)) return rebound;
  const siblings = Object.values(argumentsOf(job.steps[port.step]));
  const images = mapValues(job.images, (spec, name) => {
    const follows = spec.like !== undefined && spec.like === port.object && siblings.includes(name);
    return follows && !takesSizeFrom(job, object, name) ? { ...spec, like: object } : spec;
  });
  return { ...rebound, images };
}

/** Gives a port a new image or buffer. */
export function rebindToNew(job: Job, port: Port, kernelsOf: KernelsOf): Job {
  const fresh = bindNew(job, { ...port, object: undefined }, portsOf(job, kernelsOf), pictureInUse(job));
  const name = String(argumentsOf(fresh.steps[port.step])[port.parameter.name]);
  return fitJob(rebind(fresh, port, name), kernelsOf);
}

/**
 * Makes an input start with a file or a built-in source, or with neither. Every step that reads the same object sees the
 * change, but an input that was reading another step's output gets an object of its own.
 */
export function withSource(job: Job, port: Port, file: string | undefined, kernelsOf: KernelsOf): Job {
  const isLinked = portsOf(job, kernelsOf).some(
    (each) => each.object === port.object && each.step < port.step && writes(each),
  );
  const unlinked = isLinked ? rebindToNew(job, port, kernelsOf) : job;
  return withFile(unlinked, String(argumentsOf(unlinked.steps[port.step])[port.parameter.name]), file);
}

/** An image keeps a format that the visitor chose, but not one that described its old file. */
export function withFile(job: Job, object: string, file: string | undefined): Job {
  const image = own(job.images, object);
  if (!image) return { ...job, buffers: { ...job.buffers, [object]: file ? { file } : { size: DEFAULT_COUNT } } };
  const { type, mipmaps } = image;
  const oldFile = image.file ?? '';
  const describedOldFile = oldFile === PATTERN || isHeaderless(oldFile) || LIVE_INPUTS.get(oldFile)?.format;
  const format = describedOldFile ? undefined : image.format;
  const size = file === PATTERN ? DEFAULT_SIZES[type ?? '2d'] : undefined;
  return { ...job, images: { ...job.images, [object]: { type, mipmaps, format, size, file } } };
}

/** Whatever starts with this file starts with a built-in one instead. */
export function withoutFile(job: Job, file: string): Job {
  let next = job;
  for (const [name, spec] of Object.entries({ ...job.images, ...job.buffers })) {
    const image = own(job.images, name);
    const substitute = image?.type ? PATTERN : image || !isHeaderless(file) ? SAMPLE_PICTURE : undefined;
    if (spec.file === file) next = withFile(next, name, substitute);
  }
  return next;
}

/** Renames an image or buffer wherever it is given or measured. Throws if the name cannot be used. */
export function renameObject(job: Job, from: string, to: string): Job {
  if (to === from) return job;
  if (!OBJECT_NAME.test(to) || to === '__proto__')
    throw new Error('a name has letters, digits and _, and does not start with a digit');
  if (own(job.images, to) ?? own(job.buffers, to)) throw new Error(`there is already an image or buffer '${to}'`);
  return mapNames(job, (name) => (name === from ? to : name));
}

function portsOfStep(job: Job, index: number, kernelsOf: KernelsOf): Port[] {
  return portsOf(job, kernelsOf).filter(({ step }) => step === index);
}

/** Each output of the step, with the first of its inputs that could stand in for it. */
function throughPaths(job: Job, index: number, kernelsOf: KernelsOf): { input: string; output: string }[] {
  const ports = portsOfStep(job, index, kernelsOf);
  return ports.flatMap(({ role, parameter, object: output }) => {
    const input = ports.find((each) => reads(each) && areAlike(each.parameter, parameter))?.object;
    return role === 'output' && isSingle(job, input) && isSingle(job, output) ? [{ input, output }] : [];
  });
}

function bypass(job: Job, index: number, kernelsOf: KernelsOf): Job {
  let next = job;
  for (const { input, output } of throughPaths(job, index, kernelsOf))
    next = redirect(next, index, output, input, kernelsOf);
  return next;
}

function spliceIn(job: Job, index: number, kernelsOf: KernelsOf): Job {
  const [path] = throughPaths(job, index, kernelsOf);
  return path ? redirect(job, index, path.input, path.output, kernelsOf) : job;
}

/** The steps after `index` read `to` in place of `from`, until one of them overwrites `from`. */
function redirect(job: Job, index: number, from: string, to: string, kernelsOf: KernelsOf): Job {
  const later = portsOf(job, kernelsOf).filter(({ step, object }) => step > index && object === from);
  const lastReader = later.find((port) => writes(port) && !reads(port))?.step ?? Infinity;
  let next = job;
  for (const port of later) if (reads(port) && port.step <= lastReader) next = rebind(next, port, to);
  return next;
}

function takesSizeFrom(job: Job, image: string, model: string): boolean {
  const chain = new Set([image]);
  for (const name of chain) chain.add(declaredName(job, own(job.images, name)?.like ?? name));
  return chain.has(model);
}
