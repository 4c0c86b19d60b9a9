/** What `emitWgsl` is told about the device, and what it gives back. */

import type { SourcePlace } from '../ir/nodes';
import type { Size3 } from '../variant';

export interface WgslOptions {
  /**
   * The device's limit; 8 by default. Constant tables take a storage buffer only where one is left over, and otherwise
   * a uniform buffer.
   */
  readonly maxStorageBuffersPerShaderStage?: number;
  /**
   * Sets of allocation numbers that lie in one binding, for a kernel with more buffers than the device binds. Each
   * allocation starts at a multiple of 16, and its `base` and `size` in the launch block say where.
   */
  readonly sharedBindings?: readonly (readonly number[])[];
  /** Allocations larger than one binding. Piece `k` is bound from byte `k * pieceBytes`, which is a power of two. */
  readonly splitAllocations?: readonly {
    readonly allocation: number;
    readonly pieces: number;
    readonly pieceBytes: number;
  }[];
  /** Whether the device's `min` and `max` return the other operand for a NaN, so that `fmin` and `fmax` need no test. */
  readonly minMaxIgnoreNan?: boolean;
  /** Whether the device drops a store beyond a binding, so that the shader need not test for one. */
  readonly dropsStrayStores?: boolean;
  /** The device's limit. With it, the local arrays that do not fit go to a `spill` binding. */
  readonly maxComputeWorkgroupStorageSize?: number;
  /**
   * The most that one function may declare; WGSL guarantees 8192. With it, the private arrays that do not fit go to a
   * `spill` binding.
   */
  readonly maxPrivateBytes?: number;
  /**
   * With it, a kernel that has loops gets a `stop` binding, and ends once one invocation has made this many trips. A
   * trip of more than 64 instructions counts as several.
   */
  readonly stopAfterTrips?: number;
  /** What a barrier adds to a trip's count; 64 by default. On a software adapter it costs a trip for each invocation. */
  readonly tripsPerBarrier?: number;
}

type TextureDimension = '2d' | '2d-array' | '3d';

export interface BufferLayout {
  readonly buffer: { readonly type: 'uniform' | 'storage' | 'read-only-storage' };
}

export interface TextureLayout {
  readonly texture: {
    readonly sampleType: 'float' | 'unfilterable-float' | 'sint' | 'uint';
    readonly viewDimension: TextureDimension;
    readonly multisampled: boolean;
  };
}

export interface StorageTextureLayout {
  readonly storageTexture: {
    readonly access: 'write-only' | 'read-write';
    readonly format: string;
    readonly viewDimension: TextureDimension;
  };
}

/** A `GPUSamplerDescriptor`. */
export interface HardwareSampler {
  readonly addressModeU: AddressMode;
  readonly addressModeV: AddressMode;
  readonly addressModeW: AddressMode;
  readonly magFilter: FilterMode;
  readonly minFilter: FilterMode;
  readonly mipmapFilter: FilterMode;
}
type AddressMode = 'clamp-to-edge' | 'repeat' | 'mirror-repeat';
type FilterMode = 'nearest' | 'linear';

export type BindingResource =
  /** The launch block. */
  | { readonly kind: 'launch'; readonly layout: BufferLayout }
  | {
      /** Buffer arguments, and images that lie in buffers. */
      readonly kind: 'buffer';
      readonly layout: BufferLayout;
      /** One, unless `sharedBindings` says otherwise. Allocations that the kernel never touches are left out. */
      readonly allocations: readonly number[];
      /** Those of `allocations` that the kernel may change. */
      readonly written: readonly number[];
      readonly parameters: readonly number[];
      /** The bound size must be a multiple of this: 4, 8 or 16. */
      readonly elementBytes: number;
      /** For one of `splitAllocations`. */
      readonly piece?: number;
    }
  /** The program's constant tables. Their size is a multiple of 16 bytes. */
  | { readonly kind: 'constants'; readonly layout: BufferLayout; readonly words: readonly number[] }
  | { readonly kind: 'printf'; readonly layout: BufferLayout }
  /**
   * One word, zero before the launch. If it is `k` afterwards, the kernel was stopped in the loop at `places[k - 1]`,
   * and its results mean nothing.
   */
  | { readonly kind: 'stop'; readonly layout: BufferLayout; readonly places: readonly (SourcePlace | null)[] }
  /** Scratch memory, with any contents: `bytes` for each invocation or each group of one dispatch. */
  | {
      readonly kind: 'spill';
      readonly layout: BufferLayout;
      readonly per: 'invocation' | 'group';
      readonly bytes: number;
    }
  /** A view of all levels. */
  | { readonly kind: 'texture'; readonly layout: TextureLayout; readonly parameter: number }
  /** A view of one level. */
  | {
      readonly kind: 'storage-texture';
      readonly layout: StorageTextureLayout;
      readonly parameter: number;
      readonly level: number;
    }
  | {
      readonly kind: 'sampler';
      readonly layout: { readonly sampler: { readonly type: 'filtering' } };
      readonly descriptor: HardwareSampler;
    };

/** An entry of bind group 0. `{ binding, visibility, ...layout }` is its `GPUBindGroupLayoutEntry`. */
export type WgslBinding = BindingResource & { readonly binding: number; readonly name: string };

export interface WgslShader {
  readonly code: string;
  readonly entryPoint: string;
  /** Numbered from 0, which is the launch block. The code uses every one of them. */
  readonly bindings: readonly WgslBinding[];
  /**
   * The variant's local size. Where it has none, a default for the overrides `group_size_x`, `group_size_y` and
   * `group_size_z`.
   */
  readonly workgroupSize: Size3;
  /** Dispatch `ceil(global / (workgroupSize * itemsPerInvocation))` groups on each axis. */
  readonly itemsPerInvocation: Size3;
  /** Whether its reads choose their rows by what it computes, as a warp does, so that a squarer group reads less. */
  readonly gathers?: boolean;
  /** As WebGPU counts it against `maxComputeWorkgroupStorageSize`, without the arguments in `localOverrides`. */
  readonly workgroupBytes: number;
  /** Roughly the most operations that one invocation runs. Absent if a loop's length is not a constant. */
  readonly operations?: number;
  /** For each `local` argument whose size the variant leaves open, the override that takes it, in bytes. */
  readonly localOverrides: readonly { readonly parameter: number; readonly name: string }[];
}
