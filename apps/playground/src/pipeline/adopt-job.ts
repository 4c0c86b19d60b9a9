/**
 * Brings a job from outside (a job file, an example, or work saved before it built) into the one form that the
 * playground edits: each step names its kernel, its arguments go by name, each image and buffer has a name, and
 * an image has a type unless it is 2D.
 */
import type { ParameterReflection } from '@texelcl/compiler';
import type { BufferSpec, ImageSpec } from '@texelcl/jobs';
import type { Job, Step } from '../project/flat-job';
import { argumentsOf, filterValues, mapValues, own } from '../project/project';
import { withArguments } from './fit-job';
import { numbersOfHex } from './hex-value';
import { freeName, isSingle, type KernelsOf, kernelOf } from './ports';
import { declaredName } from './references';

export function adoptJob(given: Job, kernelsOf: KernelsOf): Job {
  let job = { ...given, steps: namedSteps(given.steps, kernelsOf) };
  const typed = new Set<string>();
  for (const [index, step] of job.steps.entries()) {
    for (const parameter of kernelOf(step, kernelsOf)?.parameters ?? []) {
      job = adoptArgument(job, index, parameter);
      // A job file may leave an image's type to the first parameter that it is given to.
      const name = declaredName(job, String(own(argumentsOf(job.steps[index]), parameter.name)));
      const spec = own(job.images, name);
      if (parameter.kind !== 'image' || !spec || typed.has(name)) continue;
      typed.add(name);
      const type = spec.type ?? parameter.imageType;
      job = { ...job, images: { ...job.images, [name]: { ...spec, type: type === '2d' ? undefined : type } } };
    }
  }
  return withDefaultModels(job);
}

/** In a job file, an image with no size of its own is like the first input, whatever the types of the two. */
function withDefaultModels(job: Job): Job {
  const [firstInput] = Object.keys(filterValues(job.images, ({ file }) => file !== undefined));
  const like = firstInput === undefined || isSingle(job, firstInput) ? firstInput : `${firstInput}[0]`;
  const images = mapValues(job.images, (spec) => {
    const hasSize =
      spec.file !== undefined || spec.size !== undefined || spec.like !== undefined || spec.over !== undefined;
    return hasSize ? spec : { ...spec, like };
  });
  return { ...job, images };
}

/** If none of the kernels is there, the source was replaced after the settings were made, and the last step stays. */
function namedSteps(steps: readonly Step[], kernelsOf: KernelsOf): Step[] {
  const named = steps.map((step) => ({ ...step, kernel: step.kernel ?? kernelsOf(step)[0]?.name }));
  const last = named.findLast((step) => kernelsOf(step).length > 0);
  const kept =
    !last || named.some((step) => kernelOf(step, kernelsOf)) ? named : [{ ...last, kernel: kernelsOf(last)[0].name }];
  return kept.map((step) => {
    const { args } = step;
    const parameters = kernelOf(step, kernelsOf)?.parameters;
    if (!Array.isArray(args) || !parameters) return step;
    return { ...step, args: Object.fromEntries(parameters.map(({ name }, index) => [name, args[index]])) };
  });
}

function adoptArgument(job: Job, index: number, parameter: ParameterReflection): Job {
  const value = own(argumentsOf(job.steps[index]), parameter.name);
  const set = (next: unknown, declared: Partial<Job> = {}): Job =>
    withArguments({ ...job, ...declared }, index, { [parameter.name]: next });
  if (parameter.kind === 'value') {
    const numbers =
      typeof value === 'string' && parameter.type.kind === 'number' && numbersOfHex(parameter.type, value);
    return numbers ? set(numbers) : job;
  }
  if (parameter.kind === 'local') {
    const count = (value as { size?: unknown } | null | undefined)?.size;
    return typeof count === 'number' ? set(count * parameter.element.size) : job;
  }
  if (parameter.kind !== 'image' && parameter.kind !== 'buffer') return job;
  if (value === 'NULL') return set(null);
  if (value === undefined)
    return parameter.kind === 'buffer' && own(job.buffers, parameter.name) ? set(parameter.name) : job;
  const spec = describedBy(job, value);
  if (!spec) return job;
  const name = freeName(job, parameter.name);
  const table = parameter.kind === 'image' ? 'images' : 'buffers';
  return set(name, { [table]: { ...job[table], [name]: spec } });
}

/** The object that an argument describes in place, if it does: by a file, a list of values, or in full. */
function describedBy(job: Job, value: unknown): (ImageSpec & BufferSpec) | undefined {
  if (Array.isArray(value)) return { values: value };
  if (typeof value === 'object') return value ?? undefined;
  if (typeof value !== 'string') return undefined;
  const name = declaredName(job, value);
  if (own(job.images, name) || own(job.buffers, name)) return undefined;
  if (/\.[a-z]\w+$/i.test(value)) return { file: value };
  return /^[[\s+-]*\.?\d/.test(value) ? { values: value.replace(/[[\]]/g, '').split(',') } : undefined;
}
