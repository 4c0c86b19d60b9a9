import type { Optimization } from '@texelcl/compiler';
import { OpenClError } from '@texelcl/formats';
import { buildProgram, type LaunchKernel } from '@texelcl/launch/internal';
import type { BackendProgram, Launch, ProgramRequest } from '@texelcl/runtime';
import type { GpuBuffer } from '../memory/buffer';
import type { GpuImage } from '../memory/image';
import { AlignedScalars } from './aligned-scalars';
import { tripLimit } from './endless-loops';
import type { LoadedVariant, WgslTarget, WgslTargetOptions } from './wgsl-target';

export interface GpuKernel {
  readonly core: LaunchKernel<WgslTargetOptions, LoadedVariant>;
  /** False where formats, samplers and scalars stay run-time values, as in exported WGSL. */
  readonly specialized: boolean;
  /** For a `stoppable` program, the most loop trips that one work-item may make. */
  readonly stopAfterTrips: number | undefined;
  readonly aligned: AlignedScalars;
}

export type GpuLaunch = Launch<GpuBuffer, GpuImage, GpuKernel>;

const NEED_SPECIALIZATION: readonly Optimization[] = ['choose-storage', 'specialize-scalars', 'aligned-scalars'];

export function buildGpuProgram(
  request: ProgramRequest,
  target: WgslTarget,
  specialized: boolean,
): BackendProgram<GpuKernel> {
  if (request.check) {
    throw new OpenClError('CL_INVALID_BUILD_OPTIONS', 'the checker runs on the CPU back end, not on WebGPU');
  }
  const disableOptimizations = [...request.disableOptimizations, ...(specialized ? [] : NEED_SPECIALIZATION)];
  const stopAfterTrips = tripLimit(request.stoppable);
  return buildProgram({ ...request, disableOptimizations }, target, (core) => ({
    core,
    specialized,
    stopAfterTrips,
    aligned: new AlignedScalars(core.reflection, core.allows('aligned-scalars')),
  }));
}
