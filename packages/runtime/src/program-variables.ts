/** The buffer in which a program's variables last from launch to launch. The application never sees it. */
import type { KernelReflection } from '@texelcl/compiler';
import type { Backend, BackendProgram, LaunchArgument } from './backend';
import type { KernelFacts } from './work';

export interface BuiltProgram extends BackendProgram {
  /** The buffer of its variables, if it has any. It is disposed with the program. */
  readonly variablesArgument?: LaunchArgument;
}

export function allocateVariables(backend: Backend, program: BackendProgram): BuiltProgram {
  const { variables } = program;
  if (!variables) return program;
  try {
    const data = new Uint8Array(variables.bytes);
    data.set(variables.initial);
    const label = 'the program-scope variables';
    const buffer = backend.createBuffer({ label, access: 'read_write', hostAccess: 'none', size: data.length, data });
    const dispose = (): void => {
      buffer.dispose();
      program.dispose();
    };
    return { ...program, variablesArgument: { kind: 'buffer', buffer }, dispose };
  } catch (error) {
    program.dispose();
    throw error;
  }
}

export function kernelFacts(
  program: BuiltProgram,
  { parameters, usesProgramVariables }: KernelReflection,
): KernelFacts {
  return { parameters, program, variables: usesProgramVariables && program.variablesArgument };
}

/** A launch's `args`, from one argument for each of the kernel's own parameters. */
export function launchArguments({ variables }: KernelFacts, own: readonly LaunchArgument[]): readonly LaunchArgument[] {
  return variables ? [variables, ...own] : own;
}
