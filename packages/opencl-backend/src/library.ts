/** The OpenCL C API, through the system's ICD loader. Only 64-bit hosts are supported: `size_t` is a `BigUint64Array`. */

import { promisify } from 'node:util';
import { errorCodeFromStatus, OpenClError } from '@texelcl/formats';
import { KOFFI_STACK_BYTES, reserveKoffiStacks } from '@texelcl/launch/internal';

/** A `cl_context`, `cl_mem` or the like. */
export type Handle = bigint;

const STATUS_OUT = 'void*';
const QUERY = 'size_t, void*, void*';
const WAIT_LIST = 'uint32_t, void*, void*';

/** Functions that return a status. */
const COMMANDS = {
  clGetPlatformIDs: 'uint32_t, void*, void*',
  clGetPlatformInfo: `void*, uint32_t, ${QUERY}`,
  clGetDeviceIDs: 'void*, uint64_t, uint32_t, void*, void*',
  clGetDeviceInfo: `void*, uint32_t, ${QUERY}`,
  clGetSupportedImageFormats: 'void*, uint64_t, uint32_t, uint32_t, void*, void*',
  clGetImageInfo: `void*, uint32_t, ${QUERY}`,
  clGetSamplerInfo: `void*, uint32_t, ${QUERY}`,
  clGetProgramInfo: `void*, uint32_t, ${QUERY}`,
  clGetProgramBuildInfo: `void*, void*, uint32_t, ${QUERY}`,
  clGetKernelInfo: `void*, uint32_t, ${QUERY}`,
  clGetKernelArgInfo: `void*, uint32_t, uint32_t, ${QUERY}`,
  clGetKernelWorkGroupInfo: `void*, void*, uint32_t, ${QUERY}`,
  clGetEventProfilingInfo: `void*, uint32_t, ${QUERY}`,
  clBuildProgram: 'void*, uint32_t, void*, const char*, void*, void*',
  clCompileProgram: 'void*, uint32_t, void*, const char*, uint32_t, void*, void*, void*, void*',
  clSetKernelArg: 'void*, uint32_t, size_t, void*',
  clEnqueueNDRangeKernel: `void*, void*, uint32_t, void*, void*, void*, ${WAIT_LIST}`,
  clEnqueueReadBuffer: `void*, void*, uint32_t, size_t, size_t, void*, ${WAIT_LIST}`,
  clEnqueueWriteBuffer: `void*, void*, uint32_t, size_t, size_t, void*, ${WAIT_LIST}`,
  clEnqueueFillBuffer: `void*, void*, void*, size_t, size_t, size_t, ${WAIT_LIST}`,
  clEnqueueCopyBuffer: `void*, void*, void*, size_t, size_t, size_t, ${WAIT_LIST}`,
  clEnqueueReadImage: `void*, void*, uint32_t, void*, void*, size_t, size_t, void*, ${WAIT_LIST}`,
  clEnqueueWriteImage: `void*, void*, uint32_t, void*, void*, size_t, size_t, void*, ${WAIT_LIST}`,
  clEnqueueFillImage: `void*, void*, void*, void*, void*, ${WAIT_LIST}`,
  clEnqueueCopyImage: `void*, void*, void*, void*, void*, void*, ${WAIT_LIST}`,
  clEnqueueCopyImageToBuffer: `void*, void*, void*, void*, void*, size_t, ${WAIT_LIST}`,
  clEnqueueCopyBufferToImage: `void*, void*, void*, size_t, void*, void*, ${WAIT_LIST}`,
  clEnqueueUnmapMemObject: `void*, void*, void*, ${WAIT_LIST}`,
  clFinish: 'void*',
  clReleaseEvent: 'void*',
  clReleaseKernel: 'void*',
  clReleaseProgram: 'void*',
  clReleaseSampler: 'void*',
  clReleaseMemObject: 'void*',
  clReleaseCommandQueue: 'void*',
  clReleaseContext: 'void*',
};

/** Functions that return a pointer, and their status through a last parameter that is left out here. */
const CONSTRUCTORS = {
  clCreateContext: 'void*, uint32_t, void*, void*, void*',
  clCreateCommandQueue: 'void*, void*, uint64_t',
  clCreateBuffer: 'void*, uint64_t, size_t, void*',
  clCreateSubBuffer: 'void*, uint64_t, uint32_t, void*',
  clCreateImage: 'void*, uint64_t, void*, void*, void*',
  clCreateSampler: 'void*, uint32_t, uint32_t, uint32_t',
  clCreateSamplerWithProperties: 'void*, void*',
  clCreateProgramWithSource: 'void*, uint32_t, const char**, void*',
  clLinkProgram: 'void*, uint32_t, void*, const char*, uint32_t, void*, void*, void*',
  clCreateKernel: 'void*, const char*',
  clEnqueueMapBuffer: `void*, void*, uint32_t, uint64_t, size_t, size_t, ${WAIT_LIST}`,
  clEnqueueMapImage: `void*, void*, uint32_t, uint64_t, void*, void*, void*, void*, ${WAIT_LIST}`,
};

export type CommandName = keyof typeof COMMANDS;
type ConstructorName = keyof typeof CONSTRUCTORS;
type QueryName = Extract<CommandName, `clGet${string}Info`>;

type Koffi = typeof import('koffi').default;
type NativeFunction = ReturnType<ReturnType<Koffi['load']>['func']>;

const LOADERS: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'OpenCL.dll',
  darwin: '/System/Library/Frameworks/OpenCL.framework/OpenCL',
};

let loading: Promise<Library> | undefined;

export function loadLibrary(): Promise<Library> {
  loading ??= import('koffi').then(({ default: koffi }) => new Library(koffi));
  return loading;
}

export class Library {
  readonly #koffi: Koffi;
  readonly #loader: ReturnType<Koffi['load']>;
  /** Bound on first use, because an OpenCL 1.2 loader lacks the later ones. */
  readonly #functions = new Map<string, NativeFunction>();

  constructor(koffi: Koffi) {
    const path = LOADERS[process.platform] ?? 'libOpenCL.so.1';
    this.#koffi = koffi;
    if (!reserveKoffiStacks(koffi)) {
      const detail = `koffi is already in use with stacks too small for a driver; open this back end first, or configure both to ${KOFFI_STACK_BYTES} bytes`;
      throw new OpenClError('CL_OUT_OF_HOST_MEMORY', detail);
    }
    try {
      this.#loader = koffi.load(path);
    } catch (cause) {
      const detail = `${path} could not be loaded; install an OpenCL driver, such as Debian's pocl-opencl-icd`;
      throw new OpenClError('CL_PLATFORM_NOT_FOUND_KHR', detail, { cause });
    }
  }

  status(name: CommandName, ...args: unknown[]): number {
    return this.#function(name)(...args);
  }

  call(name: CommandName, ...args: unknown[]): void {
    check(name, this.status(name, ...args));
  }

  /** As `call`, on another thread. */
  async callAsync(name: CommandName, ...args: unknown[]): Promise<void> {
    check(name, (await promisify(this.#function(name).async)(...args)) as number);
  }

  create(name: ConstructorName, ...args: unknown[]): Handle {
    const status = new Int32Array(1);
    const handle = this.#function(name)(...args, status);
    check(name, status[0]);
    return handle;
  }

  /** `args` end with the name of the parameter that is asked for. */
  query(name: QueryName, ...args: unknown[]): Buffer {
    const size = new BigUint64Array(1);
    this.call(name, ...args, 0, null, size);
    const value = Buffer.alloc(Number(size[0]));
    if (value.length > 0) this.call(name, ...args, value.length, value, null);
    return value;
  }

  queryText(name: QueryName, ...args: unknown[]): string {
    return this.query(name, ...args)
      .toString()
      .replaceAll('\0', '')
      .trim();
  }

  queryNumber(name: QueryName, ...args: unknown[]): number {
    const value = this.query(name, ...args);
    return value.length === 8 ? Number(value.readBigUInt64LE()) : value.readUInt32LE();
  }

  querySizes(name: QueryName, ...args: unknown[]): [number, number, number] {
    const value = this.query(name, ...args);
    const at = (index: number): number => Number(value.readBigUInt64LE(8 * index));
    return [at(0), at(1), at(2)];
  }

  /** The driver's own memory, not a copy. */
  view(pointer: Handle, size: number): Uint8Array {
    return new Uint8Array(this.#koffi.view(pointer, size));
  }

  #function(name: CommandName | ConstructorName): NativeFunction {
    let bound = this.#functions.get(name);
    if (!bound) {
      const signature =
        name in COMMANDS
          ? `int32_t ${name}(${COMMANDS[name as CommandName]})`
          : `void *${name}(${CONSTRUCTORS[name as ConstructorName]}, ${STATUS_OUT})`;
      bound = this.#loader.func(signature);
      this.#functions.set(name, bound);
    }
    return bound;
  }
}

function check(name: string, status: number): void {
  if (status === 0) return;
  throw new OpenClError(
    errorCodeFromStatus(status) ?? 'CL_OUT_OF_RESOURCES',
    `the driver's ${name} returned ${status}`,
  );
}

/** An array of `size_t`, of handles or of 64-bit properties. */
export function words(...values: (number | bigint)[]): BigUint64Array {
  const array = new BigUint64Array(values.length);
  for (let i = 0; i < values.length; i++) array[i] = BigInt(values[i]);
  return array;
}
