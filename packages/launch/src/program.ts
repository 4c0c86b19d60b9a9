import { readSwitches } from '@texelcl/compiler/internal';
import type { BackendProgram, ProgramRequest } from '@texelcl/runtime';
import { type BuildSettings, LaunchKernel } from './kernel';
import { ProgramSource } from './program-source';
import type { Target } from './target';

/**
 * Builds a program for a back end, whose own object for each kernel `wrap` makes. Throws `CompileError`, or
 * `CL_INVALID_BUILD_OPTIONS` for an unknown optimisation.
 */
export function buildProgram<Options, Code, Loaded, Handle>(
  request: ProgramRequest,
  target: Target<Options, Code, Loaded>,
  wrap: (kernel: LaunchKernel<Options, Loaded>) => Handle,
): BackendProgram<Handle> {
  const settings: BuildSettings = {
    ...readSwitches(request.disableOptimizations),
    filtering: request.filtering,
    checked: request.check !== undefined,
  };
  const source = new ProgramSource(request, target.doubles);
  const kernels = source.description.kernels.map(
    (reflection) => new LaunchKernel(reflection, settings, source, target),
  );
  return {
    log: source.description.log,
    kernels: kernels.map((kernel) => ({ reflection: kernel.reflection, handle: wrap(kernel) })),
    dispose() {
      for (const kernel of kernels) kernel.dropVariants();
    },
  };
}
