import type { ImageSpec } from '@texelcl/jobs';
import type { Scene } from './case';

export const FLOAT = 'RGBA/FLOAT';
export const BYTES = 'RGBA/UNORM_INT8';

/** Noise from 0 to 1, at the scene's size. */
export function picture({ width, height, noise, image }: Scene, format: typeof FLOAT | typeof BYTES): ImageSpec {
  return image(format, format === FLOAT ? noise.floats(4 * width * height) : noise.bytes(4 * width * height));
}

/** A cube of noise, a sixteenth of the scene's width on each side. */
export function volume({ width, noise, file }: Scene, format: string, pixelBytes: number): ImageSpec {
  const side = Math.max(2, Math.floor(width / 16));
  return { format, size: [side, side, side], file: file(noise.bytes(pixelBytes * side ** 3)) };
}
