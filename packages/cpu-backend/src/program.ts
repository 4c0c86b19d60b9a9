import { buildProgram } from '@texelcl/launch/internal';
import type { BackendProgram, ProgramRequest } from '@texelcl/runtime';
import { checkSilenced } from './checker';
import { CpuKernel } from './kernel';
import type { WasmTarget } from './wasm-target';

export type { CpuLaunch } from './kernel';

export function buildCpuProgram(
  request: ProgramRequest,
  target: WasmTarget,
  sharedMemory: boolean,
): BackendProgram<CpuKernel> {
  checkSilenced(request.check?.silence ?? []);
  const options = { sharedMemory };
  return buildProgram(request, target, (kernel) => new CpuKernel(kernel, request, options));
}
