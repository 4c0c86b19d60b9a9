/** What a back end tells the launch layer about itself, and what passes between them. */
import type { PrintfSite, SourceKernel } from '@texelcl/compiler';
import type { Variant } from '@texelcl/compiler/internal';

/**
 * With a program and a kernel's name, everything that decides the code. It is JSON data, and its text is the key of every
 * cache, so a new field cannot be left out of one.
 */
export interface CompileRequest<Options> {
  readonly variant: Variant;
  /** Facts about the device, and about how memory is bound. */
  readonly options: Options;
}

/** A compiled request. It is plain data, which `structuredClone` copies whole. */
export interface Artefact<Code> {
  readonly code: Code;
  readonly printfSites: readonly PrintfSite[];
}

/** `Code` is what the compiler emits, and `Loaded` what the back end dispatches. */
export interface Target<Options, Code, Loaded> {
  readonly name: 'wgsl' | 'wasm';
  /** Whether the device reports `cl_khr_fp64`. */
  readonly doubles: boolean;
  /** A pure function of its arguments. */
  emit(source: SourceKernel, variant: Variant, options: Options): Code;
  load(artefact: Artefact<Code>, request: CompileRequest<Options>, kernelName: string): Promise<Loaded>;
}
