/** Matches a launch's arguments to the kernel's parameters, by the rules of `clSetKernelArg`. */
import type { KernelReflection, ParameterReflection } from '@texelcl/compiler';
import { didYouMean, formatInfo, type ImageType, OpenClError } from '@texelcl/formats';
import type { LaunchArgument } from './backend';
import { describeValue, wholeNumber } from './checks';
import { type Buffer, type Image, MemoryObject } from './memory';
import { Sampler } from './sampler';
import type { Session } from './session';
import { packValue, type Value } from './values';

/** A `global` or `constant` pointer takes a buffer or null, and a `local` pointer a count of bytes. */
export type KernelArgument = Value | Buffer | Image | Sampler | null;

/** By name or by position. */
export type KernelArguments = Readonly<Record<string, KernelArgument>> | readonly KernelArgument[];

const NULL_POINTER: LaunchArgument = { kind: 'null' };

export function signatureOf({ name, parameters }: KernelReflection): string {
  return `kernel void ${name}(${parameters.map((parameter) => parameter.declaration).join(', ')})`;
}

export function bindArguments(session: Session, kernel: KernelReflection, given: KernelArguments): LaunchArgument[] {
  try {
    const values = inOrder(kernel.parameters, given);
    const args = kernel.parameters.map((parameter, index) => bindArgument(session, parameter, values[index]));
    if (session.validates) checkLocalMemory(kernel, args, session.backend.limits.localMemoryBytes);
    return args;
  } catch (error) {
    if (!(error instanceof OpenClError)) throw error;
    throw new OpenClError(error.code, `${kernel.name}: ${error.detail}\n  ${signatureOf(kernel)}`);
  }
}

function inOrder(parameters: readonly ParameterReflection[], given: KernelArguments): readonly unknown[] {
  if (typeof given !== 'object' || given === null) {
    throw new OpenClError('CL_INVALID_KERNEL_ARGS', `arguments are an object or an array, not ${describeValue(given)}`);
  }
  const positional = Array.isArray(given);
  const named = given as Record<string, unknown>;
  const values = positional
    ? given
    : parameters.map(({ name }) => (Object.hasOwn(named, name) ? named[name] : undefined));
  const count = positional ? given.length : Object.keys(named).length;
  if (count === parameters.length && !values.includes(undefined)) return values;

  const names = parameters.map(({ name }) => name);
  if (positional && count > names.length) {
    throw new OpenClError('CL_INVALID_ARG_INDEX', `${count} arguments were given for ${names.length} parameters`);
  }
  const surplus = positional ? undefined : Object.keys(named).find((name) => !names.includes(name));
  if (surplus !== undefined) {
    throw new OpenClError('CL_INVALID_ARG_INDEX', `there is no parameter '${surplus}'${didYouMean(surplus, names)}`);
  }
  const missing = names.filter((_, index) => values[index] === undefined);
  throw new OpenClError('CL_INVALID_KERNEL_ARGS', `no argument was given for ${missing.join(', ')}`);
}

export function bindArgument(session: Session, parameter: ParameterReflection, value: unknown): LaunchArgument {
  const { name } = parameter;
  switch (parameter.kind) {
    case 'value':
      return { kind: 'value', bytes: packValue(parameter.type, value, name) };
    case 'local':
      return {
        kind: 'local',
        size: wholeNumber(
          `the byte count for ${name}`,
          value as number,
          'CL_INVALID_ARG_SIZE',
          session.validates ? 1 : 0,
        ),
      };
    case 'sampler':
      Sampler.assertUsable(session, name, value);
      return { kind: 'sampler', sampler: value.state };
    case 'buffer':
      if (value === null) return NULL_POINTER;
      MemoryObject.assertUsable(session, name, value as Buffer, 'buffer');
      return { kind: 'buffer', buffer: (value as Buffer).handle };
    case 'image':
      MemoryObject.assertUsable(session, name, value as Image, 'image');
      if (session.validates) checkImage(parameter, value as Image);
      return { kind: 'image', image: (value as Image).handle };
  }
}

function checkImage(parameter: Extract<ParameterReflection, { kind: 'image' }>, image: Image): void {
  const { name, imageType, access } = parameter;
  const { depth } = formatInfo(image.format);
  const multisample = image.numSamples > 1;
  if (image.type !== imageType || depth !== parameter.depth || multisample !== parameter.multisample) {
    const wanted = typeName(imageType, parameter.multisample, parameter.depth);
    throw new OpenClError(
      'CL_INVALID_MEM_OBJECT',
      `${name} must be an ${wanted}, not an ${typeName(image.type, multisample, depth)}`,
    );
  }
  if (image.access !== 'read_write' && image.access !== access) {
    throw new OpenClError('CL_INVALID_ARG_VALUE', `${name} is ${access}, and its image was created ${image.access}`);
  }
}

function typeName(type: ImageType, multisample: boolean, depth: boolean): string {
  return `image${type}${multisample ? '_msaa' : ''}${depth ? '_depth' : ''}_t`;
}

export function checkLocalMemory(kernel: KernelReflection, args: readonly LaunchArgument[], limit: number): void {
  let bytes = kernel.localMemoryBytes;
  for (const argument of args) if (argument.kind === 'local') bytes += argument.size;
  if (bytes <= limit) return;
  throw new OpenClError('CL_OUT_OF_RESOURCES', `${bytes} bytes of local memory exceed the device limit of ${limit}`);
}
