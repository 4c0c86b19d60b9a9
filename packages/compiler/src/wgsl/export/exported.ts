/** The reflection that goes with exported WGSL. It is plain JSON; docs/exported-wgsl.md describes it for users. */

import type { ImageFormat, SamplerState } from '@texelcl/formats';
import type { ParameterReflection } from '../../reflection';
import type { Size3 } from '../../variant';
import type { WgslBinding } from '../shader';

/** What to fix about a kernel, by parameter name. Whatever is left open is a run-time value or an `override`. */
export interface ExportOptions {
  readonly localSize?: Size3;
  /** The launch's count of dimensions. With 2 or 3, an invocation may do several rows, and no axis may exceed 2²⁰. */
  readonly dimensions?: number;
  readonly formats?: Readonly<Record<string, ImageFormat>>;
  /** Images to bind as textures, with their `GPUTextureFormat`. The others are storage buffers in OpenCL's layout. */
  readonly textures?: Readonly<Record<string, string>>;
  readonly samplers?: Readonly<Record<string, SamplerState>>;
  /** The sizes of `local` arguments. */
  readonly localBytes?: Readonly<Record<string, number>>;
  /** With `exact`, linear reads never use a hardware sampler. */
  readonly filtering?: 'fast' | 'exact';
}

/** Where a value lies in the launch block. */
export interface LaunchField {
  readonly offset: number;
  readonly type: 'u32' | 'i32' | 'f32' | 'vec3u';
}

export type ExportedParameter = ParameterReflection & {
  /** Where its bytes, or its record, start in the launch block. */
  readonly offset: number;
  /** The record of anything but a value. */
  readonly fields?: Readonly<Record<string, LaunchField>>;
  /** For a sampler, the images that it may read. */
  readonly images?: readonly string[];
  /** For an image, the sampler parameters that may read it, and the samplers in the source that may. */
  readonly samplers?: readonly string[];
  readonly literalSamplers?: readonly SamplerState[];
  /** What the options fixed. */
  readonly pinned?: ImageFormat | SamplerState | number;
  /** For a `local` argument of open size, the override that must give its bytes. */
  readonly override?: string;
};

export interface ExportedReflection {
  readonly version: 1;
  readonly kernel: string;
  readonly entryPoint: string;
  readonly workgroupSize: Size3;
  /** The overrides that change the work-group size, unless it is fixed. */
  readonly workgroupSizeOverrides?: readonly string[];
  /** Whether the work-group size is the kernel's local size, which then has to divide the global size. */
  readonly observesGroup: boolean;
  readonly dimensions?: number;
  readonly itemsPerInvocation: Size3;
  readonly bindings: readonly WgslBinding[];
  readonly launchBlock: { readonly bytes: number; readonly fields: Readonly<Record<string, LaunchField>> };
  readonly parameters: readonly ExportedParameter[];
}

export interface ExportedKernel {
  readonly wgsl: string;
  readonly reflection: ExportedReflection;
}
