/**
 * Where an image should live, as far as speed decides. What WebGPU forbids is settled in `launch/plan.ts`, which may
 * overrule these choices. docs/webgpu.md has the reasons.
 */
import { formatInfo, type ImageDescriptor } from '@texelcl/formats';
import type { TextureForm } from './memory/texture-forms';

/** `texture` holds the image's exact bits. `filterable` is a second, read-only texture for the hardware's sampler. */
export type Place = 'buffer' | 'texture' | 'filterable';

/** What the choices depend on. */
export interface PlacedImage {
  readonly descriptor: ImageDescriptor;
  readonly sizeBytes: number;
  readonly filterable: TextureForm | undefined;
  readonly store: { readonly exact: TextureForm | undefined; readonly writtenByKernel: boolean };
}

const LARGEST_FILTERABLE_COPY_BYTES = 2 ** 30;

/** Where an image goes when it is first given contents. It stays there until a launch cannot use it there. */
export function firstPlace(image: PlacedImage, bindingBytes: number): 'buffer' | 'texture' {
  if (!image.store.exact) return 'buffer';
  // A texture unit's conversion may differ from ours in the last bit, and a 1D image must read as one over a buffer does.
  if (image.descriptor.type === '1d') return 'buffer';
  // A texture earns its place by unpacking narrow channels for free. Whole words come faster from a buffer.
  const wholeWords = formatInfo(image.descriptor.format).channels.every(({ bits }) => bits === 32);
  return wholeWords && image.sizeBytes <= bindingBytes ? 'buffer' : 'texture';
}

/** Where a launch that may use the hardware's linear filter reads an image that now lies in `home`. */
export function placeToFilter(image: PlacedImage, home: Place): Place {
  const { filterable, store } = image;
  if (!filterable) return home;
  if (home === 'texture' && filterable === store.exact) return 'texture';
  if (image.sizeBytes * (filterable.widened ? 2 : 1) > LARGEST_FILTERABLE_COPY_BYTES) return home;
  // A kernel's output is usually read once, and then four loads cost less than a copy. Eight loads do not.
  return store.writtenByKernel && image.descriptor.type !== '3d' ? home : 'filterable';
}
