import type { Code } from './code';

/** A random program with one kernel, and the launch for which it is well defined. */
export interface RandomProgram {
  readonly source: Code;
  readonly launch: GeneralLaunch | StencilLaunch | BufferLaunch | OpenCl3Launch;
}

interface GeneralLaunch {
  readonly kind: 'general';
  /** Whether work-items may return before a barrier: defined on our back ends, but not in OpenCL. */
  readonly returnsEarly: boolean;
}

interface StencilLaunch {
  readonly kind: 'stencil';
}

export interface OpenCl3Launch {
  readonly kind: 'opencl-3';
  /** The local size need not divide the global one. */
  readonly range: BufferLaunch['range'];
}

export interface BufferLaunch {
  readonly kind: 'buffers';
  readonly range: { readonly global: number[]; readonly local?: number[]; readonly offset: number[] };
  /** Small enough to be compiled in, or not. */
  readonly scalars: Readonly<Record<'count' | 'radius' | 'shift' | 'limit', number>>;
  /** Whether `alias` is the same buffer as `columns`. */
  readonly aliased: boolean;
}
