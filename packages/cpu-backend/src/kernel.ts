/** Kernels, and the choice between a variant's general code and its fast path. */

import type { KernelReflection } from '@texelcl/compiler';
import { type LaunchRange, writeLaunchBlock } from '@texelcl/compiler/internal';
import {
  type CachedVariant,
  type CompileRequest,
  type LaunchKernel,
  planVariant,
  RecentLaunches,
  workItemsOf,
  writeValueArguments,
} from '@texelcl/launch/internal';
import type { Launch, ProgramRequest } from '@texelcl/runtime';
import type { Heap } from './heap';
import type { CpuBuffer, CpuImage } from './objects';
import { type Placement, placeArguments } from './place-arguments';
import type { CompiledVariant, WasmTargetOptions } from './wasm-target';

export type CpuLaunch = Launch<CpuBuffer, CpuImage, CpuKernel>;

/** The fast path takes longer to compile, so a variant gets one once it has this many work-items to repay that. */
const FAST_PATH_ITEMS = 1 << 16;
/** What a work-item with a loop counts for. */
const LOOP_WEIGHT = 64;

/** A fast path is tuned on the launch that asks for it, so one from a thumbnail does not serve a photograph. */
interface FastPaths {
  /** The work-items that the general code has run. */
  work: number;
  small?: CachedVariant<CompiledVariant>;
  large?: CachedVariant<CompiledVariant>;
}

/** What is worked out once for launches that differ only in values that are not compiled in. */
export interface PlannedLaunch extends Placement {
  /** The heap's count of compactions, for which its addresses hold. */
  readonly compactions: number;
  readonly range: LaunchRange;
  readonly request: CompileRequest<WasmTargetOptions>;
  readonly general: CachedVariant<CompiledVariant>;
  readonly fastPaths: FastPaths;
}

export class CpuKernel {
  readonly reflection: KernelReflection;
  private readonly recent = new RecentLaunches<PlannedLaunch>();
  /** By the general code that they replace. */
  private readonly fastPaths = new WeakMap<CachedVariant<CompiledVariant>, FastPaths>();

  constructor(
    readonly core: LaunchKernel<WasmTargetOptions, CompiledVariant>,
    readonly request: ProgramRequest,
    private readonly options: WasmTargetOptions,
  ) {
    this.reflection = core.reflection;
  }

  plan(launch: CpuLaunch, { compactions }: Heap): PlannedLaunch {
    const { core } = this;
    const pinned = core.pinScalars(launch);
    const repeated = this.recent.find(launch, pinned);
    if (repeated?.compactions === compactions) return repeated;

    const { args, dimensions, global, offset, local } = launch;
    const { places, values, allocations } = placeArguments(args);
    const request = { variant: planVariant(core, launch, places, pinned), options: this.options };
    const general = core.variant(request);
    const fastPaths = this.fastPaths.get(general) ?? { work: 0 };
    this.fastPaths.set(general, fastPaths);
    const range: LaunchRange = { dimensions, global, offset, local: local ?? [1, 1, 1] };
    const planned = { places, values, allocations, compactions, range, request, general, fastPaths };
    this.recent.add(launch, pinned, planned);
    return planned;
  }

  /** `ahead` says that the caller is compiling ahead, and so wants the fast path at once. */
  codeFor(launch: CpuLaunch, planned: PlannedLaunch, ahead = false): CachedVariant<CompiledVariant> {
    const { general, fastPaths, request } = planned;
    const { checked, forced } = this.core.settings;
    if (checked) return general;
    const items = workItemsOf(launch);
    const size = items >= FAST_PATH_ITEMS ? 'large' : 'small';
    if (size === 'small' && !fastPaths.small && !ahead && !forced) {
      fastPaths.work += general.loaded?.wasm.loops ? items * LOOP_WEIGHT : items;
      if (fastPaths.work < FAST_PATH_ITEMS) return general;
    }
    fastPaths[size] ??= this.core.variant({
      variant: request.variant,
      options: { ...request.options, sample: this.sampleOf(launch, planned) },
    });
    return fastPaths[size];
  }

  /** The launch's block, less the addresses in the heap, which differ from run to run and do not guide the compiler. */
  private sampleOf(launch: CpuLaunch, { range, values }: PlannedLaunch): number[] {
    const { layout } = this.core;
    const { buffer } = new Uint8Array(layout.bytes);
    const unplaced = values.map((value) => ('base' in value ? { ...value, base: 0 } : value));
    writeLaunchBlock(new DataView(buffer), 0, layout, range, unplaced);
    writeValueArguments(new Uint8Array(buffer), 0, layout, launch);
    return [...new Uint32Array(buffer)];
  }
}
