/** Programs and kernels: the compiler's front end, and what is known of a kernel before any launch. */
import {
  analyzeKernel,
  type CompiledProgram,
  compileProgram,
  formatDiagnostics,
  type KernelReflection,
  type KernelUsage,
  type LaunchLayout,
  launchLayout,
  OPTIMIZATIONS,
  type Optimization,
  ScalarPinner,
  type SourceKernel,
} from '@texelcl/compiler';
import { OpenClError } from '@texelcl/formats';
import type { BackendProgram, ProgramRequest } from '@texelcl/runtime';
import QuickLru from 'quick-lru';
import type { CompiledVariant } from './compile-variant';
import { RecentLaunches } from './recent-launches';
import type { PreparedLaunch } from './run-launch';

const VARIANTS_PER_KERNEL = 64;

export class GpuKernel {
  readonly layout: LaunchLayout;
  readonly disabled: readonly Optimization[];
  readonly filtering: 'fast' | 'exact';
  /** By a plan's key. A promise stands for a variant that is compiling, or that failed to. */
  readonly variants: QuickLru<string, CompiledVariant | Promise<CompiledVariant>> = new QuickLru({
    maxSize: VARIANTS_PER_KERNEL,
  });
  readonly recent: RecentLaunches<PreparedLaunch> = new RecentLaunches();
  private studied: { source: SourceKernel; usage: KernelUsage; pinner: ScalarPinner } | undefined;

  constructor(
    readonly program: CompiledProgram,
    readonly reflection: KernelReflection,
    { disableOptimizations, filtering }: ProgramRequest,
    /** False where formats, samplers and scalars stay run-time values, as in exported WGSL. */
    readonly specialized: boolean,
  ) {
    this.layout = launchLayout(reflection);
    const names: readonly string[] = [
      ...disableOptimizations,
      ...(specialized ? [] : ['choose-storage', 'specialize-scalars']),
    ];
    this.disabled = OPTIMIZATIONS.filter((name) => names.includes(name) || names.includes('all'));
    this.filtering = filtering;
  }

  /** Worked out on first use: a program may have many kernels that never run. */
  get study(): { source: SourceKernel; usage: KernelUsage; pinner: ScalarPinner } {
    if (!this.studied) {
      const source = this.program.kernel(this.reflection.name);
      this.studied = { source, usage: analyzeKernel(source), pinner: new ScalarPinner(source) };
    }
    return this.studied;
  }

  allows(optimization: Optimization): boolean {
    return !this.disabled.includes(optimization);
  }
}

export function buildProgram(request: ProgramRequest, specialized: boolean): BackendProgram<GpuKernel> {
  if (request.check) {
    throw new OpenClError('CL_INVALID_BUILD_OPTIONS', 'the checker runs on the CPU back end, not on WebGPU');
  }
  const program = compileProgram(request.sources, {
    options: request.options,
    headers: request.headers,
    doubles: false,
  });
  const kernels = program.reflection.kernels.map((reflection) => ({
    reflection,
    handle: new GpuKernel(program, reflection, request, specialized),
  }));
  return {
    log: formatDiagnostics(program.warnings),
    kernels,
    dispose() {
      for (const { handle } of kernels) handle.variants.clear();
    },
  };
}
