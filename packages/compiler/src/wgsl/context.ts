import type { LoweredKernel, MathRelaxations } from '../ir/kernel';
import type { ModuleScope } from './module-scope';
import type { WgslOptions } from './shader';

/** What the WGSL passes are given besides the program. */
export interface ShaderContext {
  readonly kernel: LoweredKernel;
  readonly options: WgslOptions;
  readonly relaxations: MathRelaxations;
  /** Whether the kernel uses a type or an alignment that WGSL lacks. */
  readonly needsEmulation: boolean;
  /** Where the passes declare what the functions refer to. */
  readonly scope: ModuleScope;
}
