/** Gives every parameter that has no argument one that runs. It changes no link and deletes no setting. */
import type { KernelReflection, ParameterReflection } from '@texelcl/compiler';
import { type ImageType, parseSampler } from '@texelcl/formats';
import type { BufferSpec, ImageSpec, Size } from '@texelcl/jobs';
import { type Job, swappedPairs } from '../project/flat-job';
import { isPicture, LIVE_INPUTS, PATTERN, SAMPLE_PICTURE } from '../project/inputs';
import { argumentsOf, mapValues, own, textsIn } from '../project/project';
import { fitValue } from './fit-value';
import {
  areAlike,
  type BufferParameter,
  freeName,
  type ImageParameter,
  isMemory,
  isSingle,
  type KernelsOf,
  kernelOf,
  type Port,
  pixelFormatOf,
  portsOf,
  reads,
  suits,
  writes,
} from './ports';
import { declaredName } from './references';

export const DEFAULT_SIZES: Readonly<Record<ImageType, number[]>> = {
  '1d': [256],
  '1d_buffer': [256],
  '1d_array': [256, 16],
  '2d': [512, 512],
  '2d_array': [256, 256, 4],
  '3d': [64, 64, 64],
};
export const DEFAULT_COUNT = 256;
const DEFAULT_LOCAL_BYTES = 4096;
const DEFAULT_SAMPLER = 'unnormalized,clamp_to_edge,nearest';

/** A new 2D input shows `picture`. */
export function fitJob(settings: Job, kernelsOf: KernelsOf, picture = SAMPLE_PICTURE): Job {
  let job = settings;
  for (const [index, step] of settings.steps.entries()) {
    const kernel = kernelOf(step, kernelsOf);
    if (!kernel) continue;
    const ports = portsOf(job, kernelsOf).filter((port) => port.step === index);
    // An output takes its size from an input, so inputs come first.
    for (const port of [...ports.filter(reads), ...ports.filter((each) => !reads(each))]) {
      if (!isBound(job, port)) job = bindDefault(job, port, portsOf(job, kernelsOf), picture);
    }
    job = fitValues(job, index, kernel);
  }
  return { ...job, images: mapValues(job.images, (spec, name) => withSize(job, name, spec)) };
}

export function withArguments(job: Job, index: number, args: Readonly<Record<string, unknown>>): Job {
  const step = job.steps[index];
  return { ...job, steps: job.steps.with(index, { ...step, args: { ...argumentsOf(step), ...args } }) };
}

/** Gives the port an image or buffer of its own. `ports` are all of the job's. */
export function bindNew(job: Job, port: Port, ports: readonly Port[], picture = SAMPLE_PICTURE): Job {
  const { parameter } = port;
  const name = freeName(job, port.object ?? parameter.name);
  const siblings = ports.filter((each) => each.step === port.step && each.parameter !== parameter);
  const declared =
    parameter.kind === 'image'
      ? { images: { ...job.images, [name]: defaultImage(job, parameter, siblings, picture) } }
      : { buffers: { ...job.buffers, [name]: defaultBuffer(job, { ...port, parameter }, siblings, picture) } };
  return withArguments({ ...job, ...declared }, port.step, { [parameter.name]: name });
}

/** Whether the object has a width and a height that an argument can name. */
export function hasSides(job: Job, object: string | undefined): object is string {
  if (object === undefined) return false;
  const { file, size } = own(job.buffers, object) ?? {};
  const holdsPicture = (file !== undefined && isPicture(file)) || (Array.isArray(size) && size.length === 2);
  return holdsPicture || own(job.images, object) !== undefined;
}

function isBound(job: Job, { step, parameter, object = '' }: Port): boolean {
  if (parameter.kind === 'buffer' && own(argumentsOf(job.steps[step]), parameter.name) === null) return true;
  return own(job.images, object) !== undefined || own(job.buffers, object) !== undefined;
}

/**
 * The object of the parameter's own name, if no step uses it. Else, for a step's first input, what the steps before it
 * wrote last. Else a new object.
 */
function bindDefault(job: Job, port: Port, ports: readonly Port[], picture: string): Job {
  const { step, parameter } = port;
  const { name } = parameter;
  const isUnused = !job.steps.some(({ args }) => textsIn(args).includes(name));
  const hasContents = own(job.images, name)?.file !== undefined;
  const fitsRole = parameter.kind === 'buffer' || port.role === 'both' || hasContents === reads(port);
  const isFirstInput = ports.find((each) => each.step === step && reads(each))?.parameter === parameter;
  const source = ports.findLast(
    (each) => each.step < step && writes(each) && areAlike(each.parameter, parameter) && isSingle(job, each.object),
  );
  const isDeclared = isUnused && fitsRole && suits(job, name, parameter);
  const object = isFirstInput && source ? resultName(job, source) : isDeclared ? name : undefined;
  return object === undefined ? bindNew(job, port, ports, picture) : withArguments(job, step, { [name]: object });
}

/** After a loop that swaps the two, what was written to one object is found under the other's name. */
function resultName(job: Job, { step, object }: Port): string | undefined {
  const [{ loops = [] }, next] = [job.steps[step], job.steps[step + 1]];
  const ended = loops.filter(({ id }) => !next?.loops?.some((loop) => loop.id === id));
  const pair = ended.flatMap(swappedPairs).find((names) => names.includes(object ?? ''));
  return pair?.find((name) => name !== object) ?? object;
}

function defaultImage(job: Job, parameter: ImageParameter, siblings: readonly Port[], picture: string): ImageSpec {
  const { imageType, access, channels, depth } = parameter;
  const type = imageType === '2d' ? undefined : imageType;
  if (access === 'write_only') {
    const input = siblings.find((each) => reads(each) && suits(job, each.object ?? '', parameter))?.object;
    // A plane of video or a depth map would give the output its one channel.
    const isPlane = LIVE_INPUTS.get(own(job.images, input ?? '')?.file ?? '')?.format !== undefined;
    if (input !== undefined) return { type, like: input, format: isPlane && !depth ? 'RGBA/UNORM_INT8' : undefined };
    const buffer = siblings.find((each) => each.parameter.kind === 'buffer' && hasSides(job, each.object))?.object;
    return { type, size: buffer !== undefined && !type ? sidesOf(buffer) : undefined };
  }
  if (!type) return { file: picture };
  const channelType = { float: 'UNORM_INT8', int: 'SIGNED_INT16', uint: 'UNSIGNED_INT8' }[channels[0] ?? 'float'];
  return { type, file: PATTERN, size: DEFAULT_SIZES[type], format: depth ? 'DEPTH/FLOAT' : `RGBA/${channelType}` };
}

/** A `global uchar4 *` or `float4 *` is the kernel's picture, unless an image has that role. */
function defaultBuffer(
  job: Job,
  port: Port & { parameter: BufferParameter },
  siblings: readonly Port[],
  picture: string,
): BufferSpec {
  const { element, space, readOnly } = port.parameter;
  const holdsColours = space === 'global' && pixelFormatOf(element)?.startsWith('RGBA');
  const hasImageInRole = siblings.some((each) => each.parameter.kind === 'image' && reads(each) === reads(port));
  const inputs = siblings.filter(reads);
  if (holdsColours && !hasImageInRole) {
    if (reads(port)) return { file: isPicture(picture) ? picture : SAMPLE_PICTURE };
    const model = inputs.find(({ object }) => hasSides(job, object))?.object;
    return { size: model === undefined ? DEFAULT_SIZES['2d'] : sidesOf(model) };
  }
  if (readOnly && element.kind === 'number') return { values: Array<number>(16 * element.lanes).fill(1) };
  const model = inputs.find(({ parameter }) => areAlike(parameter, port.parameter))?.object;
  return { size: isSingle(job, model) ? `${model}.length` : DEFAULT_COUNT };
}

export function sidesOf(object: string): Size {
  return [`${object}.width`, `${object}.height`];
}

/** An image that starts blank needs a size: its own, or that of an input of its type. */
function withSize(job: Job, name: string, spec: ImageSpec): ImageSpec {
  if (spec.file !== undefined || spec.size !== undefined || spec.over !== undefined) return spec;
  if (spec.like !== name && own(job.images, declaredName(job, spec.like ?? ''))) return spec;
  const type = spec.type ?? '2d';
  const inputs = Object.entries(job.images ?? {}).filter(([, each]) => each.file !== undefined);
  const like = inputs.find(([, each]) => (each.type ?? '2d') === type)?.[0];
  return like ? { ...spec, like } : { ...spec, like: undefined, size: DEFAULT_SIZES[type] };
}

function fitValues(job: Job, index: number, { parameters }: KernelReflection): Job {
  const given = argumentsOf(job.steps[index]);
  const objects = parameters.filter(isMemory).map(({ name }) => String(given[name]));
  const picture = objects.find((object) => hasSides(job, object));
  const fit = (parameter: ParameterReflection): unknown => {
    const value = own(given, parameter.name);
    switch (parameter.kind) {
      case 'local':
        return value ?? DEFAULT_LOCAL_BYTES;
      case 'sampler':
        return isSampler(value) ? value : DEFAULT_SAMPLER;
      case 'value':
        return fitValue(parameter.type, parameter.name, value, picture);
      default:
        return value;
    }
  };
  return withArguments(job, index, Object.fromEntries(parameters.map((each) => [each.name, fit(each)])));
}

function isSampler(value: unknown): boolean {
  try {
    return typeof value === 'string' && Boolean(parseSampler(value));
  } catch {
    return false;
  }
}
