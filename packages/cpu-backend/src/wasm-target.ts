/** The launch layer's target on the CPU: kernels become WebAssembly modules over the heap. */
import type { PrintfSite } from '@texelcl/compiler';
import { emitWasm, type WasmKernel } from '@texelcl/compiler/internal';
import type { Target } from '@texelcl/launch/internal';
import type { Heap } from './heap';
import type { KernelEntry } from './worker/job-runner';
import type { LoadedModule } from './worker/protocol';

export interface EngineFeatures {
  readonly sharedMemory: boolean;
  readonly relaxedSimd: boolean;
}

export interface WasmTargetOptions extends EngineFeatures {
  /** The words of a typical launch's block, which ask for a fast path that is tuned on it. */
  readonly sample?: readonly number[];
  /** For a checked kernel: see `WasmOptions`. */
  readonly enable?: readonly string[];
  readonly shadows?: boolean;
}

export interface CompiledVariant extends LoadedModule {
  readonly wasm: Omit<WasmKernel, 'bytes'>;
  readonly printfSites: readonly PrintfSite[];
  /** An instance on the calling thread, for a kernel without loops. */
  readonly run?: KernelEntry;
}

export type WasmTarget = Target<WasmTargetOptions, WasmKernel, CompiledVariant>;

export function wasmTarget({ memory }: Heap): WasmTarget {
  let nextModuleId = 0;
  return {
    name: 'wasm',
    doubles: true,
    emit: (source, variant, { sample, ...options }) =>
      emitWasm(source, variant, { ...options, sample: sample && new DataView(Uint32Array.from(sample).buffer) }),
    async load({ code: { bytes, ...wasm }, printfSites }) {
      const module = await WebAssembly.compile(bytes);
      const instance = wasm.loops ? undefined : await WebAssembly.instantiate(module, { env: { memory } });
      return { id: nextModuleId++, module, wasm, printfSites, run: instance?.exports.run as KernelEntry | undefined };
    },
  };
}
