import { isLegalFormat, OpenClError } from '@texelcl/formats';
import { deviceExtensions } from '@texelcl/launch/internal';
import type { Backend, Limits } from '@texelcl/runtime';
import { WrittenBytes } from './checker/written-bytes';
import { Heap } from './heap';
import type { CpuKernel } from './kernel';
import { MirrorPool } from './mirror-pool';
import { type CpuBuffer, type CpuImage, createBuffer, createImage, viewOf } from './objects';
import type { Pool } from './pool';
import { buildCpuProgram } from './program';
import { hasFusingRelaxedSimd } from './relaxed-simd';
import { Scheduler } from './scheduler';
import { SharedPool } from './shared-pool';
import { availableThreads, canShareMemory, hostName } from './threads';
import { wasmTarget } from './wasm-target';

export interface CpuBackendOptions {
  /** The most worker threads to use; by default, one for each processor. A page that is not cross-origin isolated has one. */
  readonly threads?: number;
}

const MAX_THREADS = 256;

const LIMITS: Limits = {
  image2dMaxWidth: 65536,
  image2dMaxHeight: 65536,
  image3dMaxWidth: 4096,
  image3dMaxHeight: 4096,
  image3dMaxDepth: 4096,
  imageMaxArraySize: 4096,
  imageMaxBufferSize: 2 ** 27,
  imagePitchAlignment: 1,
  subBufferAlignmentBytes: 128,
  maxWorkGroupSize: 1024,
  maxWorkItemSizes: [1024, 1024, 1024],
  localMemoryBytes: 256 * 1024,
  maxObjectBytes: 2 ** 31,
};

/**
 * A back end that compiles kernels to WebAssembly and runs them on worker threads, for `createContext`. All its objects
 * together have 4 GiB. Threads start when a launch needs them, and do not keep a Node process alive while idle.
 */
export async function createCpuBackend(options: CpuBackendOptions = {}): Promise<Backend> {
  const wanted = options.threads ?? Math.min(MAX_THREADS, availableThreads());
  if (!Number.isInteger(wanted) || wanted < 1 || wanted > MAX_THREADS)
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `threads is ${wanted}; it must be a whole number from 1 to ${MAX_THREADS}`,
    );
  const heap = new Heap(canShareMemory());
  const threads = heap.shared ? wanted : 1;

  let lose = (_cause: string): void => {};
  const lost = new Promise<string>((resolve) => {
    lose = resolve;
  });
  const pool: Pool = new (heap.shared ? SharedPool : MirrorPool)(heap, {
    progress: () => scheduler.collect(),
    crash(cause) {
      pool.dispose();
      lose(`a worker thread failed: ${cause}`);
    },
  });
  const writtenBytes = new WrittenBytes(heap);
  const scheduler = new Scheduler(heap, writtenBytes, pool, threads);
  const target = wasmTarget(heap);
  const engine = { sharedMemory: heap.shared, relaxedSimd: hasFusingRelaxedSimd() };

  const backend: Backend<CpuBuffer, CpuImage, CpuKernel> = {
    device: {
      backend: 'cpu',
      name: `WebAssembly SIMD, ${threads} ${threads === 1 ? 'thread' : 'threads'}`,
      vendor: 'texelcl',
      driver: hostName(),
      type: 'cpu',
      version: '3.0',
      extensions: deviceExtensions('cpu'),
    },
    limits: LIMITS,
    lost,
    runsPartialGroups: true,
    supportsFormat: (format) => isLegalFormat(format),
    createBuffer: (request) => writtenBytes.created(createBuffer(heap, request), request.data),
    createSubBuffer: viewOf,
    createImage(request) {
      const image = createImage(heap, request);
      return request.buffer || request.image ? image : writtenBytes.created(image, request.data);
    },
    async buildProgram(request) {
      if (request.check) writtenBytes.becomeExact();
      return buildCpuProgram(request, target, engine);
    },
    async prepare(launch) {
      const { kernel } = launch;
      await kernel.codeFor(launch, kernel.plan(launch, heap), true).load();
    },
    submit(command, outcome) {
      if (command.kind === 'launch') return scheduler.launch(command, outcome);
      return command.kind === 'marker' ? scheduler.marker(outcome) : scheduler.transfer(command, outcome);
    },
    copyBufferRect: (copy, outcome) => scheduler.transfer({ ...copy, kind: 'copyBufferRect' }, outcome),
    dispose: () => pool.dispose(),
  };
  return backend;
}
