/** The WebAssembly target: from a kernel and a variant to a module, and what a back end must know to run it. */

import { InternalError } from '../ir/internal-error';
import type { SourceKernel } from '../ir/kernel';
import { someNode } from '../ir/walk';
import { lowerKernel } from '../passes/pipeline';
import { runPipeline } from '../passes/runner';
import { isEnabled, type Variant } from '../variant';
import { type FindingSite, FindingTable, type ValueUse } from './check/findings';
import { type AllocationShadow, LaunchShadows } from './check/shadows';
import { costOf } from './cost';
import { writeModule } from './emit/module';
import type { SampleLaunch } from './interior/samples';
import { MemoryLayout } from './memory-layout';
import { KERNEL_PASSES, MODULE_PASSES, SOURCE_PASSES } from './pipeline';

export interface WasmOptions {
  /** Whether the memory that the module imports is shared. */
  readonly sharedMemory: boolean;
  /** The engine has the relaxed SIMD instructions, and its `relaxed_madd` rounds once. No result depends on this. */
  readonly relaxedSimd?: boolean;
  /**
   * The launch block of a typical launch, which asks for a fast path as well, tuned for launches like it. The module is
   * right for any launch of its variant.
   */
  readonly sample?: SampleLaunch;
  /** For a checked variant: the optional kinds of finding to look for. */
  readonly enable?: readonly string[];
  /** For a checked variant: the back end will provide `WasmKernel.shadows`, and run the launch on one thread. */
  readonly shadows?: boolean;
}

export interface WasmKernel {
  /**
   * A module that imports `env.memory` and exports `run(job, scratch, x, y, z)`, which does one work-group or, if the
   * kernel cannot observe its group, one tile. See `WASM_JOB`.
   */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Constant data, to be put in the heap. */
  readonly data: Uint8Array;
  /** What each thread needs for itself. The findings lie at its start, and the caller zeroes those. */
  readonly scratchBytes: number;
  readonly findings: readonly FindingSite[];
  readonly findingBytes: number;
  /** What `WASM_FINDING.use` counts in. */
  readonly uses: readonly ValueUse[];
  /** Their records follow the launch block. */
  readonly shadows: readonly AllocationShadow[];
  /** A guess at the instructions that one work-item runs. */
  readonly itemCost: number;
  /** Whether a work-item may run for any length of time. */
  readonly loops: boolean;
  /** Whether work-items of one row use pixels that are not in one row, as a rotation does. */
  readonly scattered: boolean;
  /** The allocation numbers of what it may write. */
  readonly written: readonly number[];
}

/**
 * A kernel that observes its group needs `localSize` in the variant, and a size for each `local` argument. Equal
 * arguments give equal results, which are plain data.
 */
export function emitWasm(source: SourceKernel, variant: Variant, options: WasmOptions): WasmKernel {
  const { enable: enabled = [], sample } = options;
  const probed = variant.checked ? runPipeline(SOURCE_PASSES, source, enabled) : source;
  const relaxedSimd = options.relaxedSimd === true && isEnabled(variant, 'relaxed-simd');
  const lowered = lowerKernel(probed, { ...variant, fusedMad: relaxedSimd }, 'wasm');
  const shadows = new LaunchShadows(lowered, Boolean(variant.checked && options.shadows));
  const { kernel } = shadows;
  const layout = new MemoryLayout(kernel);
  const findings = new FindingTable();
  const localSize = kernel.reflection.observesGroup ? variant.localSize : undefined;
  const context = { kernel, localSize, layout, findings, shadows, enabled, sample };

  const body = runPipeline(KERNEL_PASSES, kernel.body, context);
  const { entry, phases } = runPipeline(MODULE_PASSES, { phases: [{ body }] }, context);
  if (!entry) throw new InternalError('no pass made the entry point');
  const bytes = writeModule(entry, layout.data, { sharedMemory: options.sharedMemory, relaxedSimd });
  return {
    bytes,
    data: layout.data.bytes(),
    scratchBytes: layout.scratchBytes,
    findings: findings.sites,
    uses: findings.uses,
    shadows: shadows.all,
    findingBytes: findings.root.bytes,
    itemCost: costOf(body),
    loops: [body, ...kernel.functions.map((fn) => fn.body)].some((each) =>
      someNode(each, (node) => node.op === 'loop' && !node.bounded),
    ),
    scattered: phases.some(({ fast }) => fast?.scattered),
    written: [...kernel.roots].flatMap(([root, use]) =>
      root.kind === 'allocation' && use.written ? [root.allocation] : [],
    ),
  };
}
