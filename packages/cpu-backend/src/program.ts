/** Programs, and the bounded cache of the variants that their launches have needed. */

import {
  type CompiledProgram,
  compileProgram,
  emitWasm,
  formatDiagnostics,
  type KernelReflection,
  type LaunchLayout,
  type LaunchRange,
  launchLayout,
  ScalarPinner,
  type Variant,
  type WasmKernel,
  writeLaunchBlock,
} from '@texelcl/compiler';
import type { BackendProgram, Launch, ProgramRequest } from '@texelcl/runtime';
import { type Binding, bindArguments } from './bind-arguments';
import { checkSilenced } from './checker';
import type { Heap } from './heap';
import type { CpuBuffer, CpuImage } from './objects';
import type { LoadedModule } from './pool';

export type CpuLaunch = Launch<CpuBuffer, CpuImage, CpuKernel>;

export interface CompiledVariant extends LoadedModule {
  readonly wasm: Omit<WasmKernel, 'bytes'>;
  /** An instance on the calling thread, for a kernel without loops. */
  readonly run?: (job: number, scratch: number, x: number, y: number, z: number) => void;
}

/** A launch with its variant, which may still be compiling. */
export interface BoundLaunch {
  readonly binding: Binding;
  readonly range: LaunchRange;
  readonly variant: CompiledVariant | Promise<CompiledVariant>;
}

interface CacheEntry {
  code: CompiledVariant | Promise<CompiledVariant>;
  readonly fast: boolean;
  /** The work-items that it has run. */
  work: number;
}

const VARIANTS_PER_KERNEL = 64;
/** The fast path takes longer to compile, so a variant gets one once it has this many work-items to repay that. */
const FAST_PATH_ITEMS = 1 << 16;
/** What a work-item with a loop counts for. */
const LOOP_WEIGHT = 64;
const LARGE_LAUNCH = 1 << 16;

let nextModuleId = 0;

export function buildProgram(heap: Heap, request: ProgramRequest): BackendProgram<CpuKernel> {
  checkSilenced(request.check?.silence ?? []);
  const { sources, options, headers } = request;
  const program = compileProgram(sources, { options, headers, doubles: true });
  const kernels = program.reflection.kernels.map((reflection) => ({
    reflection,
    handle: new CpuKernel(heap, program, reflection, request),
  }));
  return {
    log: formatDiagnostics(program.warnings),
    kernels,
    dispose() {
      for (const { handle } of kernels) handle.dropVariants();
    },
  };
}

export class CpuKernel {
  readonly layout: LaunchLayout;
  /** In order of last use. */
  private readonly variants = new Map<string, CacheEntry>();
  private readonly settings: Pick<Variant, 'filtering' | 'checked' | 'disabled'>;
  private pinner: ScalarPinner | undefined;

  constructor(
    private readonly heap: Heap,
    readonly program: CompiledProgram,
    readonly reflection: KernelReflection,
    readonly request: ProgramRequest,
  ) {
    const { disableOptimizations, filtering, check } = request;
    this.layout = launchLayout(reflection);
    this.settings = {
      filtering: filtering === 'exact' ? 'exact' : 'fast',
      checked: check !== undefined,
      disabled: disableOptimizations,
    };
  }

  /** `ahead` says that the caller is compiling ahead, and so wants the fast path at once. */
  bind({ args, dimensions, global, offset, local }: CpuLaunch, ahead = false): BoundLaunch {
    const items = global[0] * global[1] * global[2];
    const binding = bindArguments(args, this.pinnedScalars(args, items));
    const range: LaunchRange = { dimensions, global, offset, local: local ?? [1, 1, 1] };
    const localSize = this.reflection.observesGroup ? range.local : undefined;
    const globalOffset = offset.some((start) => start !== 0);
    // A fast path is tuned on the launch that asks for it, so one from a thumbnail does not serve a photograph.
    const key = `${binding.key} ${dimensions} ${localSize} ${globalOffset} ${items >= LARGE_LAUNCH}`;

    const known = this.variants.get(key);
    const loops = known && !(known.code instanceof Promise) && known.code.wasm.loops;
    const work = (known?.work ?? 0) + (ahead ? FAST_PATH_ITEMS : items * (loops ? LOOP_WEIGHT : 1));
    const fast = work >= FAST_PATH_ITEMS && !this.settings.checked;
    let entry = known;
    if (!entry || entry.fast !== fast) {
      const variant = { ...this.settings, args: binding.fixed, dimensions, localSize, globalOffset };
      const compiling = this.compile(variant, fast ? this.sampleLaunch(range, binding) : undefined);
      const added: CacheEntry = { code: compiling, fast, work };
      // A failure reaches the launch, which waits on the same promise.
      compiling.then(
        (code) => Object.assign(added, { code }),
        () => {},
      );
      entry = added;
    }
    entry.work = work;
    this.variants.delete(key);
    this.variants.set(key, entry);
    if (this.variants.size > VARIANTS_PER_KERNEL) this.variants.delete(this.variants.keys().next().value ?? key);
    return { binding, range, variant: entry.code };
  }

  dropVariants(): void {
    this.variants.clear();
  }

  private pinnedScalars(args: CpuLaunch['args'], items: number): readonly number[] {
    if (this.settings.checked || this.settings.disabled?.includes('specialize-scalars')) return [];
    this.pinner ??= new ScalarPinner(this.program.kernel(this.reflection.name));
    return this.pinner.choose(args, items);
  }

  private sampleLaunch(range: LaunchRange, binding: Binding): DataView {
    const sample = new DataView(new ArrayBuffer(this.layout.bytes));
    writeLaunchBlock(sample, 0, this.layout, range, binding.values);
    return sample;
  }

  private async compile(variant: Variant, sample: DataView | undefined): Promise<CompiledVariant> {
    const { memory, shared } = this.heap;
    const source = this.program.kernel(this.reflection.name);
    const { bytes, ...wasm } = emitWasm(source, variant, { sharedMemory: shared, sample });
    const module = await WebAssembly.compile(bytes);
    const instance = wasm.loops ? undefined : await WebAssembly.instantiate(module, { env: { memory } });
    return { id: nextModuleId++, module, wasm, run: instance?.exports.run as CompiledVariant['run'] };
  }
}
