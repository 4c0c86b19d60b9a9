import { checkKindNames } from '@texelcl/compiler/internal';
import { buildProgram } from '@texelcl/launch/internal';
import type { BackendProgram, ProgramRequest } from '@texelcl/runtime';
import { CpuKernel } from './kernel';
import type { EngineFeatures, WasmTarget } from './wasm-target';

export function buildCpuProgram(
  request: ProgramRequest,
  target: WasmTarget,
  engine: EngineFeatures,
): BackendProgram<CpuKernel> {
  const { silence = [], enable = [] } = request.check ?? {};
  checkKindNames([...silence, ...enable]);
  const options = request.check ? { ...engine, enable, shadows: true } : engine;
  return buildProgram(request, target, (kernel) => new CpuKernel(kernel, request, options));
}
