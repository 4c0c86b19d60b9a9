/** Making programs, and asking about them. */
import { OpenClError } from '@texelcl/formats';
import { CL } from '../constants';
import type { Host } from '../host';
import { assertPointer, readArray, writeArray } from '../host-values';
import { answer, assertRoom, bool, NO_BYTES, type Queries, type QueryArguments, size, text, uint } from '../info';
import { ClContext } from '../objects/context';
import { ClProgram } from '../objects/program';
import { decodeBinary, type ProgramBinary } from '../program-binary';
import { type Calls, releaseCall, retainCall } from './implementation';

const BINARY_TYPES: Readonly<Record<ProgramBinary['type'], number>> = {
  object: CL.PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
  library: CL.PROGRAM_BINARY_TYPE_LIBRARY,
  executable: CL.PROGRAM_BINARY_TYPE_EXECUTABLE,
};

const QUERIES: Queries<ClProgram> = {
  [CL.PROGRAM_REFERENCE_COUNT]: ({ references }) => uint(references),
  [CL.PROGRAM_CONTEXT]: ({ context }) => size(context.handle),
  [CL.PROGRAM_NUM_DEVICES]: () => uint(1),
  [CL.PROGRAM_DEVICES]: ({ context }) => size(context.platform.host.handles.device),
  [CL.PROGRAM_SOURCE]:
    ({ source }) =>
    () =>
      joinBytes([source, Uint8Array.of(0)]),
  [CL.PROGRAM_IL]: () => NO_BYTES,
  [CL.PROGRAM_BINARY_SIZES]: ({ binaryBytes }) => size(binaryBytes.length),
  [CL.PROGRAM_NUM_KERNELS]: ({ executable }) => size(executable.built.kernels.length),
  [CL.PROGRAM_KERNEL_NAMES]: ({ executable }) =>
    text(executable.built.kernels.map(({ reflection }) => reflection.name).join(';')),
  [CL.PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT]: () => bool(false),
  [CL.PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT]: () => bool(false),
};

const BUILD_QUERIES: Queries<ClProgram> = {
  [CL.PROGRAM_BUILD_STATUS]: ({ status }) => uint(status),
  [CL.PROGRAM_BUILD_OPTIONS]: ({ options }) => text(options),
  [CL.PROGRAM_BUILD_LOG]: ({ log }) => text(log),
  [CL.PROGRAM_BINARY_TYPE]: ({ binary }) => uint(binary ? BINARY_TYPES[binary.type] : CL.PROGRAM_BINARY_TYPE_NONE),
  [CL.PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE]: ({ variableBytes }) => size(variableBytes),
};

export const PROGRAM_CALLS = {
  clCreateProgramWithSource({ host, objects }, handle: number, count: number, strings: number, lengths: number) {
    const context = objects.get(ClContext, handle);
    if (count === 0 || strings === 0) throw new OpenClError('CL_INVALID_VALUE', 'no strings are given');
    const sizes = lengths === 0 ? [] : readArray(host, lengths, count);
    const parts = readArray(host, strings, count).map((address, index) => {
      assertPointer(address, `string ${index}`);
      return sizes[index] ? host.read(address, sizes[index]) : host.readString(address);
    });
    return new ClProgram(context, 'source', joinBytes(parts)).handle;
  },
  clCreateProgramWithBinary(
    platform,
    handle: number,
    count: number,
    devices: number,
    lengths: number,
    binaries: number,
    statuses: number,
  ) {
    const { host } = platform;
    const context = platform.objects.get(ClContext, handle);
    platform.assertDevices(count, devices, 'required');
    assertPointer(lengths, 'lengths');
    assertPointer(binaries, 'binaries');
    const setStatus = (status: number): void => writeArray(host, statuses, new Array(count).fill(status), 4);
    let binary: ProgramBinary;
    try {
      binary = readBinary(host, lengths, binaries);
    } catch (error) {
      if (error instanceof OpenClError) setStatus(error.status);
      throw error;
    }
    setStatus(CL.SUCCESS);
    const program = new ClProgram(context, 'binary');
    program.replaceContents({ binary });
    return program.handle;
  },
  clCreateProgramWithBuiltInKernels(platform, context: number, count: number, devices: number) {
    platform.objects.get(ClContext, context);
    platform.assertDevices(count, devices, 'required');
    throw new OpenClError('CL_INVALID_VALUE', 'the device has no built-in kernels');
  },
  clRetainProgram: retainCall(ClProgram),
  clReleaseProgram: releaseCall(ClProgram),
  clGetProgramInfo({ host, objects }, handle: number, ...query: QueryArguments) {
    const program = objects.get(ClProgram, handle);
    if (query[0] === CL.PROGRAM_BINARIES) giveBinary(host, program, query);
    else answer(host, QUERIES, program, query);
  },
  clGetProgramBuildInfo(platform, handle: number, device: number, ...query: QueryArguments) {
    const program = platform.objects.get(ClProgram, handle);
    platform.assertDevice(device);
    answer(platform.host, BUILD_QUERIES, program, query);
  },
} satisfies Calls;

function readBinary(host: Host, lengths: number, binaries: number): ProgramBinary {
  const [length] = readArray(host, lengths, 1);
  const [address] = readArray(host, binaries, 1);
  if (length === 0 || address === 0) throw new OpenClError('CL_INVALID_VALUE', 'the binary is null or empty');
  return decodeBinary(host.read(address, length));
}

/** Unlike any other query, this one is given a list of places, and writes to those. */
function giveBinary(host: Host, { binaryBytes }: ClProgram, query: QueryArguments): void {
  const [, , places, sizeReturned] = query;
  assertRoom(query, host.pointerBytes);
  const [place] = places === 0 ? [0] : readArray(host, places, 1);
  if (place !== 0) host.write(place, binaryBytes);
  writeArray(host, sizeReturned, [host.pointerBytes]);
}

function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
