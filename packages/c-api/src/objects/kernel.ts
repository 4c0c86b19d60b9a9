import type { KernelReflection } from '@texelcl/compiler';
import { type KernelFacts, kernelFacts } from '@texelcl/runtime/internal';
import { argumentRule } from '../argument-rules';
import type { Executable } from '../executable';
import { ClObject } from '../handles';
import type { ObservedArgument } from '../observer';
import type { ClContext } from './context';
import type { ClMemory } from './memory';
import type { ClProgram } from './program';

export interface KernelArgument extends ObservedArgument {
  /** Setting an argument does not keep its object alive, so a launch checks that it still is. */
  readonly object?: ClMemory;
}

export class ClKernel extends ClObject {
  static readonly cType = 'cl_kernel';
  static readonly invalid = 'CL_INVALID_KERNEL';
  readonly context: ClContext;
  readonly executable: Executable;
  readonly reflection: KernelReflection;
  /** The back end's own object. */
  readonly onDevice: unknown;
  readonly facts: KernelFacts;
  readonly args: (KernelArgument | undefined)[];

  /** `index` is its place among the program's kernels. */
  constructor(
    readonly program: ClProgram,
    readonly index: number,
  ) {
    super(program.context.platform.objects, [program]);
    this.context = program.context;
    this.executable = program.executable;
    const { reflection, handle } = this.executable.built.kernels[index];
    this.reflection = reflection;
    this.onDevice = handle;
    this.facts = kernelFacts(this.executable.built, reflection);
    this.args = this.reflection.parameters.map(() => undefined);
    this.describe(0, this.reflection.parameters.map(argumentRule));
    program.kernelCount++;
  }

  protected override destroy(): void {
    this.program.kernelCount--;
  }
}
