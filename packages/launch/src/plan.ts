/** From a launch, and the places that a back end has given its memory, to the variant that it needs. */
import type { ImageStorage, Variant, VariantArgument } from '@texelcl/compiler/internal';
import type { ImageDescriptor } from '@texelcl/formats';
import type { Launch, LaunchArgument, Resource } from '@texelcl/runtime';
import type { BuildSettings } from './kernel';

/** Where a buffer or an image argument lies. */
export interface ArgumentPlace {
  /** A buffer's is never a texture. Allocations are numbered in the order of the arguments. */
  readonly storage: ImageStorage;
  /** Whether it may start after the first byte of its allocation. */
  readonly offset: boolean;
}

interface DescribedImage extends Resource {
  readonly descriptor: ImageDescriptor;
}

const LARGEST_FLOAT = 2 ** 128 - 2 ** 104;

/** `places` is by parameter index, and `pinned` comes from `LaunchKernel.pinScalars`. */
export function planVariant(
  {
    reflection,
    settings,
  }: { readonly reflection: { readonly observesGroup: boolean }; readonly settings: BuildSettings },
  { args, dimensions, global, local, offset }: Launch<Resource, DescribedImage>,
  places: readonly (ArgumentPlace | undefined)[],
  pinned: readonly number[],
): Variant {
  const localSize = reflection.observesGroup ? local : undefined;
  return {
    args: args.map((arg, index) => planArgument(arg, places[index], pinned.includes(index))),
    localSize,
    partialGroups: localSize?.some((side, axis) => global[axis] % side !== 0),
    dimensions,
    globalOffset: offset.some((start) => start !== 0),
    ...settings,
  };
}

export function workItemsOf({ global }: Pick<Launch, 'global'>): number {
  return global[0] * global[1] * global[2];
}

function planArgument(
  arg: LaunchArgument<Resource, DescribedImage>,
  place: ArgumentPlace | undefined,
  pinned: boolean,
): VariantArgument {
  switch (arg.kind) {
    case 'value':
      return pinned ? { kind: 'value', bytes: new Uint8Array(arg.bytes) } : { kind: 'value' };
    case 'null':
      return { kind: 'buffer', allocation: null };
    case 'local':
      return { kind: 'local', bytes: arg.size };
    case 'sampler': {
      const { lodMin, lodMax } = arg.sampler;
      return { kind: 'sampler', state: { ...arg.sampler, lodMin: finite(lodMin), lodMax: finite(lodMax) } };
    }
    case 'buffer': {
      const { storage, offset } = place as ArgumentPlace;
      return { kind: 'buffer', allocation: storage.kind === 'buffer' ? storage.allocation : null, offset };
    }
    case 'image': {
      const { storage, offset } = place as ArgumentPlace;
      const { format, numMipLevels, numSamples } = arg.image.descriptor;
      return { kind: 'image', storage, offset, format, numMipLevels, numSamples };
    }
  }
}

/** JSON writes both infinities as `null`. As limits on the level of detail, the largest floats mean the same. */
function finite(limit: number): number {
  return Math.min(Math.max(limit, -LARGEST_FLOAT), LARGEST_FLOAT);
}
