/** A variant is a kernel with what a launch fixes about it. Whatever it leaves open is read from the launch block. */

import { didYouMean, type ImageFormat, OpenClError, type SamplerState } from '@texelcl/formats';

export type Size3 = readonly [number, number, number];

/** The optimisations that can be switched off. Results stay within the specification's tolerance either way. */
export const OPTIMIZATIONS = [
  /** Unrolling loops of constant length. */
  'unroll',
  /** Also those whose bounds follow the work-item, at a fixed distance apart or less. */
  'unroll-windows',
  /** Also those that may leave early, where a private array then becomes variables. */
  'unroll-for-arrays',
  /** Turning private arrays of constants into constant data. */
  'constant-tables',
  /** Turning early exits into `else` arms, and cheap branches into selects. */
  'flatten-control',
  /** Replacing a read by the value that was just written there. */
  'forward-stores',
  /** Compiling in the scalar arguments that bound loops or choose branches. */
  'specialize-scalars',
  /** On the GPU, compiling in that the `int` arguments of a kernel over bytes or shorts are multiples of 4. */
  'aligned-scalars',
  /** Joining the arms of a branch that do the same arithmetic on different elements. */
  'fuse-branches',
  /** One GPU invocation doing the work of several work-items. */
  'merge-work-items',
  /** The same in a launch of one dimension. */
  'merge-lines',
  /** The same among the work-items of one work-group, which then needs fewer invocations. */
  'merge-within-groups',
  /** On the GPU, leaving out of local memory the lanes of its vectors that nothing needs. */
  'shrink-tiles',
  /** On the GPU, giving each byte or short in local memory a word. */
  'widen-tiles',
  /** On the GPU, accessing neighbouring bytes and shorts as words, and merging work-items for that. */
  'whole-words',
  /** On the GPU, reading several trips ahead in the loops of a launch with few work-items. */
  'read-ahead',
  /** On the GPU, finding the variables that stay multiples of 4, for `whole-words`. */
  'align-variables',
  /** On the GPU, reading before the tests that keep a work-item's further rows inside the picture. */
  'lift-edge-tests',
  /** On the GPU, having the reads of neighbouring stores in flight together. */
  'group-stores',
  /** On the GPU, binding a small constant table as a buffer where work-items read it at different places. */
  'bind-tables',
  /** On the GPU, compiling in that an axis has a single work-group. */
  'single-group',
  /** On the GPU, leaving stores beyond a buffer to a device that drops them. */
  'skip-store-tests',
  /** On the GPU, not clearing a private array that WGSL has cleared. */
  'skip-clearing',
  /** On the GPU, rounding a small float to an integer with one addition. */
  'round-by-adding',
  /** Choosing texture or buffer for each image by its use. Without it, images live in buffers where they fit. */
  'choose-storage',
  /** Linear reads by the GPU's sampler. */
  'hardware-sampling',
  /** Binding buffers as arrays of their widest element, and not of words. */
  'typed-buffers',
  /** Choosing the work-group shape for a kernel that cannot observe it. */
  'choose-work-group',
  /** Dropping clamps and bounds checks that cannot matter. */
  'drop-clamps',
  /** On the CPU, vectors across work-items. */
  'vectorize',
  /** On the CPU, WebAssembly's relaxed instructions, where they give the very same result sooner. */
  'relaxed-simd',
] as const;
export type Optimization = (typeof OPTIMIZATIONS)[number];

/** Not an optimisation, but the rules that keep optimisations from launches too small to repay them. */
const SIZE_THRESHOLDS = 'size-thresholds';

/** For tests: build options with which every optimisation applies wherever it is legal, however small the launch. */
export const FORCE_OPTIMIZATIONS: { readonly disableOptimizations: readonly Optimization[] } = {
  disableOptimizations: [SIZE_THRESHOLDS as Optimization],
};

export interface OptimizationSwitches {
  /** In the order of `OPTIMIZATIONS`, so that equal sets are equal lists. */
  readonly disabled: readonly Optimization[];
  /** See `FORCE_OPTIMIZATIONS`. */
  readonly forced: boolean;
}

/** Reads a build's `disableOptimizations`, in which `all` stands for every one. Throws for an unknown name. */
export function readSwitches(names: readonly string[]): OptimizationSwitches {
  const known: readonly string[] = [...OPTIMIZATIONS, 'all', SIZE_THRESHOLDS];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const hint = didYouMean(String(unknown), OPTIMIZATIONS) || `; they are ${OPTIMIZATIONS.join(', ')}`;
    throw new OpenClError('CL_INVALID_BUILD_OPTIONS', `there is no optimization '${unknown}'${hint}`);
  }
  return {
    disabled: OPTIMIZATIONS.filter((name) => names.includes(name) || names.includes('all')),
    forced: names.includes(SIZE_THRESHOLDS),
  };
}

export function isEnabled(variant: Variant, optimization: Optimization): boolean {
  return !variant.disabled?.includes(optimization);
}

export type ImageStorage =
  /** In OpenCL's own bytes, laid out as `@texelcl/formats` says. */
  | { readonly kind: 'buffer'; readonly allocation: number }
  | {
      readonly kind: 'texture';
      /** The `GPUTextureFormat` of the view that is bound. */
      readonly format: string;
      /** The 1D types are one row high. */
      readonly dimension: '2d' | '2d-array' | '3d';
      /**
       * What a texel's lanes hold. `bits`: the pixel's bytes as unsigned integers, in a one-channel format of the pixel's
       * size, or as two or four 32-bit words. `channels`: the stored channels in memory order, as the numbers that a read
       * gives (sRGB decoded). `color`: the result of a read, in RGBA order.
       */
      readonly texels: 'bits' | 'channels' | 'color';
      /** Whether linear reads may use the hardware's sampler. */
      readonly filterable: boolean;
      readonly multisampled?: boolean;
    };

/** The values of an image's `storage` field. */
export const STORAGE_CODES = { buffer: 0, bits: 1, channels: 2, color: 3 } as const;

export type VariantArgument =
  /** With `bytes`, the value is compiled in. */
  | {
      readonly kind: 'value';
      readonly bytes?: Uint8Array;
      /** @internal For an `int` or a `uint`: it is a multiple of 4. */
      readonly aligned?: boolean;
    }
  /**
   * Arguments that may overlap have the same allocation number; `null` is a null pointer. With `offset`, the argument
   * starts at the launch block's offset for it; without, at the start of the allocation.
   */
  | { readonly kind: 'buffer'; readonly allocation: number | null; readonly offset?: boolean }
  | { readonly kind: 'local'; readonly bytes?: number }
  | {
      readonly kind: 'image';
      readonly storage: ImageStorage;
      /** As for a buffer. */
      readonly offset?: boolean;
      readonly format?: ImageFormat;
      readonly numMipLevels?: number;
      readonly numSamples?: number;
    }
  | { readonly kind: 'sampler'; readonly state?: SamplerState };

export interface Variant {
  /** One for each parameter. */
  readonly args: readonly VariantArgument[];
  /** A back end fixes it for a kernel that observes its group. Other kernels run in whatever shape suits the device. */
  readonly localSize?: Size3;
  /**
   * For a kernel that observes its group: the last group of an axis may be cut short by the global size. It is run at
   * full size, and the work-items beyond return at once.
   */
  readonly partialGroups?: boolean;
  /** The launch's count of dimensions; ids beyond it are then known to be 0. */
  readonly dimensions?: number;
  /** False where the global offset is known to be zero. */
  readonly globalOffset?: boolean;
  /** @internal The global size's first axis is a multiple of 4. */
  readonly alignedWidth?: boolean;
  /** @internal For a kernel that observes its group: the axes along which the launch has a single one. */
  readonly singleGroupAxes?: readonly number[];
  /** See `launchShape`. */
  readonly shape?: LaunchShape;
  readonly filtering?: 'fast' | 'exact';
  /** CPU only: keep every access and emit the checker's reports. */
  readonly checked?: boolean;
  /** The device's `fma` is known to round once. */
  readonly fusedMad?: boolean;
  /** GPU only: besides, its `exp2` is known to be within 2 ulp, and right for infinities and NaN. */
  readonly fineExp2?: boolean;
  readonly disabled?: readonly Optimization[];
  /** @internal For tests: a pass applies wherever it is legal, and not only where it expects to gain. */
  readonly forced?: boolean;
}

/**
 * - `wide`: so many rows that several can share an invocation.
 * - `long`: so many work-items in a row that several can.
 * - `narrow`: too few work-items to hide memory's latency.
 */
export type LaunchShape = 'wide' | 'long' | 'narrow';

/** No axis of a wide or narrow launch is longer, so sums of its ids cannot overflow. */
const LARGEST_SHAPED_SIZE = 1 << 20;

/** A bound on the ids of a variant's launches, where its shape gives one. */
export function largestId({ shape }: Variant): number | undefined {
  return shape === 'wide' || shape === 'narrow' ? LARGEST_SHAPED_SIZE : undefined;
}

/**
 * What the GPU optimisations need to know of a launch's size. One that is too small to repay them has no shape, unless
 * optimisations are `forced`.
 */
export function launchShape([x, y, z]: Size3, forced = false): LaunchShape | undefined {
  const workItems = x * y * z;
  if (x >= LARGEST_SHAPED_SIZE) return 'long';
  if (Math.max(y, z) > LARGEST_SHAPED_SIZE) return undefined;
  if (forced) return y > 1 ? 'wide' : 'narrow';
  if (workItems >= 1 << 16 && y >= 32) return 'wide';
  return workItems >= 256 && workItems <= 1 << 17 ? 'narrow' : undefined;
}
