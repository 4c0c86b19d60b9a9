/** The sampler lab's small image, in any format. */
import { convertPixels, formatInfo, generateMipmaps, type ImageFormat, imageDescriptor } from '@texelcl/formats';
import type { HostImage } from '@texelcl/sampler-reference';
import { whiteOf } from '../ui/colors';

export const LAB_SIDE = 8;

/** A sunset that differs along both axes, so that wrapping and mirroring are easy to see. */
const ROWS = ['aaaaabba', 'abbbbccb', 'bbbccsSc', 'cmccdSSd', 'mmmddddm', 'MmmmdmmM', 'MMMwwMMM', 'wwWwWdWw'];
const PALETTE: Readonly<Record<string, readonly number[]>> = {
  a: [64, 62, 160],
  b: [132, 88, 196],
  c: [226, 106, 168],
  d: [255, 148, 112],
  s: [255, 206, 92],
  S: [255, 240, 170],
  m: [92, 52, 122],
  M: [42, 30, 78],
  w: [36, 122, 178],
  W: [84, 194, 222],
};

/** OpenCL has no mip levels for depth, nor for pixels that share bytes. */
function hasMipmaps(format: ImageFormat): boolean {
  const { depth, pixelsPerGroup } = formatInfo(format);
  return !depth && pixelsPerGroup === 1;
}

export function labImage(format: ImageFormat): HostImage {
  const { srgb } = formatInfo(format);
  const bytes = Uint8Array.from([...ROWS.join('')].flatMap((letter) => [...PALETTE[letter], 255]));
  const descriptor = imageDescriptor({
    format,
    width: LAB_SIDE,
    height: LAB_SIDE,
    numMipLevels: hasMipmaps(format) ? Math.log2(LAB_SIDE) + 1 : 1,
  });
  const white = whiteOf(format);
  const floats = new Float32Array(
    convertPixels(bytes, { order: srgb ? 'sRGBA' : 'RGBA', type: 'UNORM_INT8' }, { order: 'RGBA', type: 'FLOAT' })
      .buffer,
  );
  const scaled = new Uint8Array(floats.map((value) => white * value).buffer);
  const data = convertPixels(scaled, { order: 'RGBA', type: 'FLOAT' }, format);
  return { descriptor, data: hasMipmaps(format) ? generateMipmaps(descriptor, data) : data };
}
