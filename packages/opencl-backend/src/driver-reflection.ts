/** What the driver can tell of a kernel that our own compiler refuses, or reads differently. Structs are then raw bytes. */
import type { KernelReflection, ParameterReflection, ScalarTypeName, TypeLayout } from '@texelcl/compiler';
import type { ImageType } from '@texelcl/formats';
import { KERNEL, KERNEL_ARG } from './constants';
import type { Device } from './devices';
import type { Handle, Library } from './library';

const SCALAR_BYTES: Partial<Record<string, number>> = {
  char: 1,
  short: 2,
  int: 4,
  long: 8,
  half: 2,
  float: 4,
  double: 8,
};
const SPACES = ['global', 'local', 'constant', 'private'] as const;
const ACCESSES = ['read_only', 'write_only', 'read_write'] as const;

/** `source` is the whole program, so what is guessed from it errs towards "yes". */
export function reflectByDriver(
  { cl, id }: Device,
  kernel: Handle,
  name: string,
  file: string,
  source: string,
): KernelReflection {
  const required = cl.querySizes('clGetKernelWorkGroupInfo', kernel, id, KERNEL.COMPILE_WORK_GROUP_SIZE);
  const count = cl.queryNumber('clGetKernelInfo', kernel, KERNEL.NUM_ARGS);
  return {
    name,
    place: { file, line: 1, column: 1 },
    parameters: Array.from({ length: count }, (_, index) => reflectParameter(cl, kernel, index)),
    requiredLocalSize: required[0] > 0 ? required : undefined,
    observesGroup: /local|group|barrier/.test(source),
    localMemoryBytes: cl.queryNumber('clGetKernelWorkGroupInfo', kernel, id, KERNEL.LOCAL_MEM_SIZE),
    usesDouble: /\bdouble/.test(source),
    usesPrintf: /\bprintf\b/.test(source),
  };
}

function reflectParameter(cl: Library, kernel: Handle, index: number): ParameterReflection {
  const number = (what: number): number => cl.queryNumber('clGetKernelArgInfo', kernel, index, what);
  const name = cl.queryText('clGetKernelArgInfo', kernel, index, KERNEL_ARG.NAME);
  const typeName = cl.queryText('clGetKernelArgInfo', kernel, index, KERNEL_ARG.TYPE_NAME);

  const image = /\bimage(\dd(?:_array|_buffer)?)(_msaa)?(_depth)?_t$/.exec(typeName);
  if (image) {
    const access = ACCESSES[number(KERNEL_ARG.ACCESS_QUALIFIER) - KERNEL_ARG.ACCESS_READ_ONLY];
    const shape = { imageType: image[1] as ImageType, multisample: Boolean(image[2]), depth: Boolean(image[3]) };
    return {
      kind: 'image',
      name,
      declaration: `${access} ${image[0]} ${name}`,
      ...shape,
      access,
      channels: ['float', 'int', 'uint'],
    };
  }
  if (typeName === 'sampler_t') return { kind: 'sampler', name, declaration: `sampler_t ${name}` };

  const space = SPACES[number(KERNEL_ARG.ADDRESS_QUALIFIER) - KERNEL_ARG.ADDRESS_GLOBAL];
  const type = layoutOf(typeName.replace(/\s*\*$/, ''));
  if (space === 'private') return { kind: 'value', name, declaration: `${type.name} ${name}`, type };
  const declaration = `${space} ${type.name} *${name}`;
  if (space === 'local') return { kind: 'local', name, declaration, element: type };
  const readOnly = space === 'constant' || (number(KERNEL_ARG.TYPE_QUALIFIER) & KERNEL_ARG.TYPE_CONST) !== 0;
  return { kind: 'buffer', name, declaration, space, readOnly, element: type };
}

function layoutOf(name: string): TypeLayout {
  const [, unsigned = '', base = '', width] =
    /^(u?)([a-z]+)(\d*)$/.exec(name.replace('unsigned ', 'u').replace(/^enum .*/, 'int')) ?? [];
  const bytes = SCALAR_BYTES[base];
  if (!bytes) return { kind: 'opaque', name, size: 0, align: 1 };
  const lanes = Number(width || 1);
  const size = bytes * (lanes === 3 ? 4 : lanes);
  return { kind: 'number', name, size, align: size, scalar: `${unsigned}${base}` as ScalarTypeName, lanes };
}
