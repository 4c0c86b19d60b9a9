import type { LaunchLayout } from '../launch-block';
import type { KernelReflection } from '../reflection';
import type { Size3, Variant } from '../variant';
import type { Body, IrFunction, Root } from './nodes';

/** A kernel as the front end gives it, to be handed to `emitWgsl`, `emitWasm` or `analyzeKernel`. Its IR is private. */
export interface SourceKernel {
  readonly reflection: KernelReflection;
  /**
   * Its parameters are the reflection's. A struct or union by value arrives as a pointer to read-only memory.
   * @internal
   */
  readonly entry: IrFunction;
  /**
   * The same, lowered again for the checker, with the operations of `frontend/lower/annotations.ts`.
   * @internal
   */
  annotatedEntry?(): IrFunction;
  /**
   * None, where it is absent. `fastMath` implies all.
   * @internal
   */
  readonly relaxations?: MathRelaxations;
  /** Whether the program was built with `-cl-fast-relaxed-math`. */
  readonly fastMath: boolean;
}

/** What the build options allow float arithmetic to get wrong. Spec: OpenCL API, "Optimization Options". */
export interface MathRelaxations {
  /** `-cl-finite-math-only`: no operand or result is a NaN or an infinity. */
  readonly finiteOnly: boolean;
  /** `-cl-no-signed-zeros`: the sign of a zero does not matter. */
  readonly noSignedZeros: boolean;
  /** `-cl-unsafe-math-optimizations`: arithmetic may be reassociated. */
  readonly unsafe: boolean;
}

export type Target = 'wgsl' | 'wasm';

/** One variant of a kernel, optimised, as the emitters take it. */
export interface LoweredKernel {
  readonly reflection: KernelReflection;
  /** Where an invocation does several work-items of one group, `localSize` counts the group's invocations. */
  readonly variant: Variant;
  readonly layout: LaunchLayout;
  readonly fastMath: boolean;
  /** What one work-item does or, on the GPU, one invocation. */
  readonly body: Body;
  /** The pure functions that were not inlined, callees first. They touch no roots but `data` and their own `private`. */
  readonly functions: readonly IrFunction[];
  /** Every root that the body or a function touches. */
  readonly roots: ReadonlyMap<Root, RootUse>;
  /**
   * WGSL only: the block of work-items that one invocation does. The body's ids count invocations and their groups, and
   * it skips what lies beyond the launch, so a dispatch may round up.
   */
  readonly itemsPerInvocation: Size3;
}

export interface RootUse {
  readonly read: boolean;
  readonly written: boolean;
  readonly atomic: boolean;
}
