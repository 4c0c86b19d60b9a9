/** Making kernels, setting their arguments, and asking about them. */
import type { ParameterReflection } from '@texelcl/compiler';
import { didYouMean, OpenClError } from '@texelcl/formats';
import { bindArgument } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { workGroupLimit, workGroupMultiple } from '../device-info';
import { assertPointer, integerAt, readText, writeArray } from '../host-values';
import { answer, type Queries, type QueryArguments, size, text, uint, ulong } from '../info';
import { ClKernel, type KernelArgument } from '../objects/kernel';
import { memoryAt } from '../objects/memory';
import { ClProgram } from '../objects/program';
import { ClSampler } from '../objects/sampler';
import type { Platform } from '../platform';
import { type Calls, type ListArguments, queryCall, releaseCall, retainCall } from './implementation';

const QUERIES: Queries<ClKernel> = {
  [CL.KERNEL_FUNCTION_NAME]: ({ reflection }) => text(reflection.name),
  [CL.KERNEL_NUM_ARGS]: ({ args }) => uint(args.length),
  [CL.KERNEL_REFERENCE_COUNT]: ({ references }) => uint(references),
  [CL.KERNEL_CONTEXT]: ({ context }) => size(context.handle),
  [CL.KERNEL_PROGRAM]: ({ program }) => size(program.handle),
  [CL.KERNEL_ATTRIBUTES]: ({ reflection, program }) =>
    text(program.origin === 'binary' ? '' : (reflection.attributes ?? '')),
};

const WORK_GROUP_QUERIES: Queries<ClKernel> = {
  [CL.KERNEL_WORK_GROUP_SIZE]({ context, reflection }) {
    const required = reflection.requiredLocalSize?.reduce((items, side) => items * side);
    return size(Math.min(required ?? Number.POSITIVE_INFINITY, workGroupLimit(context.platform.device)));
  },
  [CL.KERNEL_COMPILE_WORK_GROUP_SIZE]: ({ reflection }) => size(...(reflection.requiredLocalSize ?? [0, 0, 0])),
  [CL.KERNEL_LOCAL_MEM_SIZE]: ({ reflection, args }) =>
    ulong(
      args.reduce(
        (bytes, arg) => bytes + (arg?.bound.kind === 'local' ? arg.bound.size : 0),
        reflection.localMemoryBytes,
      ),
    ),
  [CL.KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE]: ({ context }) => size(workGroupMultiple(context.platform.device)),
  // It is known only once a launch has been compiled.
  [CL.KERNEL_PRIVATE_MEM_SIZE]: () => ulong(0),
};

const ACCESS_QUALIFIERS = {
  read_only: CL.KERNEL_ARG_ACCESS_READ_ONLY,
  write_only: CL.KERNEL_ARG_ACCESS_WRITE_ONLY,
  read_write: CL.KERNEL_ARG_ACCESS_READ_WRITE,
};

const TYPE_QUALIFIERS = {
  const: CL.KERNEL_ARG_TYPE_CONST,
  restrict: CL.KERNEL_ARG_TYPE_RESTRICT,
  volatile: CL.KERNEL_ARG_TYPE_VOLATILE,
};

const ARGUMENT_QUERIES: Queries<ParameterReflection> = {
  [CL.KERNEL_ARG_NAME]: ({ name }) => text(name),
  [CL.KERNEL_ARG_TYPE_NAME]: ({ typeName = '' }) => text(typeName),
  [CL.KERNEL_ARG_ADDRESS_QUALIFIER]: (parameter) => uint(addressQualifier(parameter)),
  [CL.KERNEL_ARG_ACCESS_QUALIFIER]: (parameter) =>
    uint(parameter.kind === 'image' ? ACCESS_QUALIFIERS[parameter.access] : CL.KERNEL_ARG_ACCESS_NONE),
  [CL.KERNEL_ARG_TYPE_QUALIFIER]: ({ typeQualifiers = [] }) =>
    ulong(typeQualifiers.reduce((bits, name) => bits | TYPE_QUALIFIERS[name], 0)),
};

const NULL_POINTER: KernelArgument = { bound: { kind: 'null' } };

export const KERNEL_CALLS = {
  clCreateKernel({ host, objects }, handle: number, nameAddress: number) {
    const program = objects.get(ClProgram, handle);
    const { kernels } = program.executable.built;
    assertPointer(nameAddress, 'the name');
    const name = readText(host, nameAddress);
    const index = kernels.findIndex(({ reflection }) => reflection.name === name);
    if (index >= 0) return new ClKernel(program, index).handle;
    const hint = didYouMean(
      name,
      kernels.map(({ reflection }) => reflection.name),
    );
    throw new OpenClError('CL_INVALID_KERNEL_NAME', `the program has no kernel '${name}'${hint}`);
  },
  clCreateKernelsInProgram({ host, objects }, handle: number, ...[room, entries, countReturned]: ListArguments) {
    const program = objects.get(ClProgram, handle);
    const { kernels } = program.executable.built;
    if (entries !== 0) {
      if (room < kernels.length)
        throw new OpenClError('CL_INVALID_VALUE', `there is room for ${room} of the ${kernels.length} kernels`);
      writeArray(
        host,
        entries,
        kernels.map((_, index) => new ClKernel(program, index).handle),
      );
    }
    writeArray(host, countReturned, [kernels.length], 4);
  },
  clCloneKernel({ objects }, handle: number) {
    const original = objects.get(ClKernel, handle);
    const clone = new ClKernel(original.program, original.index);
    clone.args.splice(0, clone.args.length, ...original.args);
    return clone.handle;
  },
  clRetainKernel: retainCall(ClKernel),
  clReleaseKernel: releaseCall(ClKernel),
  clSetKernelArg(platform, handle: number, index: number, bytes: number, value: number) {
    const kernel = platform.objects.get(ClKernel, handle);
    kernel.args[index] = readArgument(platform, parameterOf(kernel, index), bytes, value);
  },
  clGetKernelInfo: queryCall(ClKernel, QUERIES),
  clGetKernelArgInfo({ host, objects }, handle: number, index: number, ...query: QueryArguments) {
    const kernel = objects.get(ClKernel, handle);
    const parameter = parameterOf(kernel, index);
    const allOptions = [kernel.program, ...kernel.executable.binary.units].map(({ options }) => options);
    if (!allOptions.some((options) => options.includes('-cl-kernel-arg-info'))) {
      throw new OpenClError('CL_KERNEL_ARG_INFO_NOT_AVAILABLE', 'the program was built without -cl-kernel-arg-info');
    }
    answer(host, ARGUMENT_QUERIES, parameter, query);
  },
  clGetKernelWorkGroupInfo(platform, handle: number, device: number, ...query: QueryArguments) {
    const kernel = platform.objects.get(ClKernel, handle);
    if (device !== 0) platform.assertDevice(device);
    answer(platform.host, WORK_GROUP_QUERIES, kernel, query);
  },
} satisfies Calls;

function parameterOf({ reflection: { name, parameters } }: ClKernel, index: number): ParameterReflection {
  if (index < parameters.length) return parameters[index];
  throw new OpenClError('CL_INVALID_ARG_INDEX', `${name} has ${parameters.length} parameters, so no index ${index}`);
}

/** This must accept whatever `argumentRule` does. */
function readArgument(
  platform: Platform,
  parameter: ParameterReflection,
  bytes: number,
  value: number,
): KernelArgument {
  const { host, objects, session } = platform;
  const { declaration } = parameter;
  if (parameter.kind === 'local') {
    if (value !== 0) throw new OpenClError('CL_INVALID_ARG_VALUE', `'${declaration}' takes a size and a null value`);
    if (bytes === 0) throw new OpenClError('CL_INVALID_ARG_SIZE', `'${declaration}' needs more than 0 bytes`);
    return { bound: { kind: 'local', size: bytes } };
  }
  const wanted = parameter.kind === 'value' ? parameter.type.size : host.pointerBytes;
  if (bytes !== wanted)
    throw new OpenClError('CL_INVALID_ARG_SIZE', `'${declaration}' has ${wanted} bytes, not ${bytes}`);
  if (value === 0) {
    if (parameter.kind === 'buffer') return NULL_POINTER;
    const code = parameter.kind === 'sampler' ? 'CL_INVALID_SAMPLER' : 'CL_INVALID_ARG_VALUE';
    throw new OpenClError(code, `the value for '${declaration}' is null`);
  }
  const given = host.read(value, bytes);
  if (parameter.kind === 'value') return { bound: { kind: 'value', bytes: new Uint8Array(given) } };

  const handle = integerAt(given, 0, host.pointerBytes);
  if (parameter.kind === 'sampler')
    return { bound: { kind: 'sampler', sampler: objects.get(ClSampler, handle).state } };
  if (parameter.kind === 'buffer' && handle === 0) return NULL_POINTER;
  const object = memoryAt(platform, handle);
  return { bound: bindArgument(session, parameter, object.stored), memory: object.stored, object };
}

function addressQualifier(parameter: ParameterReflection): number {
  if (parameter.kind === 'local') return CL.KERNEL_ARG_ADDRESS_LOCAL;
  if (parameter.kind === 'buffer' && parameter.space === 'constant') return CL.KERNEL_ARG_ADDRESS_CONSTANT;
  const isGlobal = parameter.kind === 'buffer' || parameter.kind === 'image';
  return isGlobal ? CL.KERNEL_ARG_ADDRESS_GLOBAL : CL.KERNEL_ARG_ADDRESS_PRIVATE;
}
