/** A port is an image or buffer parameter of a step. Two ports are linked when they are given the same object. */
import type { KernelReflection, ParameterReflection, TypeLayout } from '@texelcl/compiler';
import type { Job, Step } from '../project/flat-job';
import { argumentsOf, own } from '../project/project';
import { declaredName } from './references';

export type ImageParameter = Extract<ParameterReflection, { kind: 'image' }>;
export type BufferParameter = Extract<ParameterReflection, { kind: 'buffer' }>;
export type MemoryParameter = ImageParameter | BufferParameter;

/** The kernels of a step's program, as it last built. */
export type KernelsOf = (step: Step) => readonly KernelReflection[];

export type Role = 'input' | 'output' | 'both';

export interface Port {
  /** The index of its step. */
  readonly step: number;
  readonly parameter: MemoryParameter;
  readonly role: Role;
  /** The name of its image or buffer, or of the list that it takes one from. A buffer may be given none. */
  readonly object: string | undefined;
}

export function kernelOf(step: Step, kernelsOf: KernelsOf): KernelReflection | undefined {
  return kernelsOf(step).find(({ name }) => name === step.kernel);
}

export function isMemory(parameter: ParameterReflection): parameter is MemoryParameter {
  return parameter.kind === 'image' || parameter.kind === 'buffer';
}

/** In the order of steps, then of parameters. A step whose kernel is missing has none. */
export function portsOf(job: Job, kernelsOf: KernelsOf): Port[] {
  return job.steps.flatMap((step, index) => {
    const parameters = kernelOf(step, kernelsOf)?.parameters.filter(isMemory) ?? [];
    return parameters.map((parameter) => {
      const value = own(argumentsOf(step), parameter.name);
      const object = typeof value === 'string' ? declaredName(job, value) : undefined;
      return { step: index, parameter, role: roleOf(parameter, parameters), object };
    });
  });
}

export const reads = ({ role }: Port): boolean => role !== 'output';
export const writes = ({ role }: Port): boolean => role !== 'input';

/** Whether the parameter, one of `all` of a kernel's, is an image or buffer that is written. */
export function isOutput(parameter: ParameterReflection, all: readonly ParameterReflection[]): boolean {
  return isMemory(parameter) && roleOf(parameter, all.filter(isMemory)) !== 'input';
}

/** Whether what one parameter writes is what the other would expect to read. */
export function areAlike(a: MemoryParameter, b: MemoryParameter): boolean {
  if (a.kind === 'image') return b.kind === 'image' && a.imageType === b.imageType && a.depth === b.depth;
  return b.kind === 'buffer' && a.element.name === b.element.name;
}

/** Whether the object can be given to the parameter at all. */
export function suits(job: Job, object: string, parameter: MemoryParameter): boolean {
  if (parameter.kind === 'buffer') return own(job.buffers, object) !== undefined;
  const spec = own(job.images, object);
  return spec !== undefined && (spec.type ?? '2d') === parameter.imageType;
}

/** Whether the name is that of one image or buffer, and not of a list of them. */
export function isSingle(job: Job, name: string | undefined): name is string {
  const spec = own(job.images, name ?? '') ?? own(job.buffers, name ?? '');
  return spec !== undefined && spec.count === undefined;
}

/** `dst`, or `dst2` if that is taken. */
export function freeName(job: Job, wanted: string): string {
  let name = wanted;
  for (let copy = 2; own(job.images, name) || own(job.buffers, name); copy++) name = `${wanted}${copy}`;
  return name;
}

const CHANNEL_TYPES = new Map([
  ['uchar', 'UNORM_INT8'],
  ['ushort', 'UNORM_INT16'],
  ['half', 'HALF_FLOAT'],
  ['float', 'FLOAT'],
]);

/** The format of a picture that a buffer of these elements can hold, if there is one. */
export function pixelFormatOf(element: TypeLayout): string | undefined {
  if (element.kind !== 'number' || !CHANNEL_TYPES.has(element.scalar)) return undefined;
  const order = { 1: 'R', 4: 'RGBA' }[element.lanes];
  return order && `${order}/${CHANNEL_TYPES.get(element.scalar)}`;
}

/** Many kernels leave `const` off a buffer that they only read, so its name and its place decide. */
function roleOf(parameter: MemoryParameter, all: readonly MemoryParameter[]): Role {
  const declared = declaredRole(parameter);
  if (declared) return declared;
  const roles = all.map(declaredRole);
  const unknown = all.filter((_, index) => !roles[index]);
  if (roles.includes('output')) return roles.includes('input') ? 'both' : 'input';
  if (parameter !== unknown.at(-1)) return roles.includes('input') ? 'both' : 'input';
  return all.length > 1 ? 'output' : 'both';
}

function declaredRole(parameter: MemoryParameter): Role | undefined {
  if (parameter.kind === 'image')
    return ({ read_only: 'input', write_only: 'output', read_write: 'both' } as const)[parameter.access];
  if (parameter.readOnly) return 'input';
  const words = parameter.name.split(/[_\d]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  if (words.some((word) => /^(out|output|dst|dest|result)$/.test(word))) return 'output';
  return words.some((word) => /^(in|input|src|source)$/.test(word)) ? 'input' : undefined;
}
