import { launchReflection, readSwitches } from '@texelcl/compiler/internal';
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
  const { disabled, forced } = readSwitches(request.disableOptimizations);
  const settings: BuildSettings = {
    disabled,
    forced: forced || request.forceOptimizations === true,
    filtering: request.filtering,
    checked: request.check !== undefined,
  };
  const source = new ProgramSource(request, target.doubles);
  const { snapshot } = source;
  const kernels = snapshot.kernels.map((each) => new LaunchKernel(launchReflection(each), settings, source, target));
  return {
    log: snapshot.log,
    variables: snapshot.variables,
    snapshot,
    kernels: kernels.map((kernel, index) => ({ reflection: snapshot.kernels[index], handle: wrap(kernel) })),
    dispose() {
      for (const kernel of kernels) kernel.dropVariants();
    },
  };
}
