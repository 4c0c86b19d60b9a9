/**
 * Where an image should live, as far as speed decides. What WebGPU forbids is settled in `launch/plan.ts`, which may
 * overrule these choices. docs/webgpu.md has the reasons.
 */
import type { GpuImage } from './memory/image';

/** `texture` holds the image's exact bits. `filterable` is a second, read-only texture for the hardware's sampler. */
export type Place = 'buffer' | 'texture' | 'filterable';

/** Pixels this wide are read faster from a buffer than through the texture cache. */
const BUFFER_PIXEL_BYTES = 16;
const LARGEST_FILTERABLE_COPY_BYTES = 2 ** 30;

/** Where an image goes when it is first given contents. It stays there until a launch cannot use it there. */
export function firstPlace(image: GpuImage, bindingBytes: number): 'buffer' | 'texture' {
  if (!image.store.exact) return 'buffer';
  return image.pixelBytes < BUFFER_PIXEL_BYTES || image.sizeBytes > bindingBytes ? 'texture' : 'buffer';
}

/** Where a launch that may use the hardware's linear filter reads an image that now lies in `home`. */
export function placeToFilter(image: GpuImage, home: Place): Place {
  const { filterable, store } = image;
  if (!filterable) return home;
  if (home === 'texture' && filterable === store.exact) return 'texture';
  if (image.sizeBytes * (filterable.widened ? 2 : 1) > LARGEST_FILTERABLE_COPY_BYTES) return home;
  // A kernel's output is usually read once, and then four loads cost less than a copy. Eight loads do not.
  return store.writtenByKernel && image.descriptor.type !== '3d' ? home : 'filterable';
}
