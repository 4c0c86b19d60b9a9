/** What a KTX2 file's `KTXorientation` and `KTXswizzle` say about the way to read its pixels. */

import { formatInfo, type HostImage, levelLayout } from '@texelcl/formats';
import { convertImage } from '../convert';
import { bytesOf, type ChannelSource, pickChannels, samplesOf } from '../raster';
import { sampleTypeOf } from '../raster-image';

const HALF_ONE = 0x3c00;

/** Each letter is the way that an axis runs. Ours is `rdi`: right, down and in. */
export function oriented(image: HostImage, orientation: string): HostImage {
  const { descriptor } = image;
  const flips = [orientation[0] === 'l', orientation[1] === 'u', orientation[2] === 'o' && descriptor.type === '3d'];
  if (!flips.includes(true)) return image;
  const data = new Uint8Array(image.data.length);
  for (let level = 0, to = 0; level < descriptor.numMipLevels; level++) {
    const { width, height, slices, offsetBytes, pixelBytes, rowPitchBytes, slicePitchBytes } = levelLayout(
      descriptor,
      level,
    );
    for (let z = 0; z < slices; z++) {
      for (let y = 0; y < height; y++) {
        const row =
          offsetBytes +
          (flips[2] ? slices - 1 - z : z) * slicePitchBytes +
          (flips[1] ? height - 1 - y : y) * rowPitchBytes;
        for (let x = 0; x < width; x++) {
          const from = row + (flips[0] ? width - 1 - x : x) * pixelBytes;
          for (let byte = 0; byte < pixelBytes; byte++) data[to++] = image.data[from + byte];
        }
      }
    }
  }
  return { descriptor, data };
}

/** `bgr1` takes red from the blue channel, blue from the red one, and makes the picture opaque. */
export function swizzled(image: HostImage, swizzle: string, warn: (message: string) => void): HostImage {
  const { srgb, type, encoding, kind, channels } = formatInfo(image.descriptor.format);
  if (swizzle === 'rgba' || swizzle === ['', 'r001', 'rg01'][channels.length]) return image;
  if (!/^[rgba01]{4}$/.test(swizzle)) {
    warn(`its KTXswizzle, '${swizzle}', is not valid and was not applied`);
    return image;
  }
  const format = formatInfo({ order: srgb ? 'sRGBA' : 'RGBA', type });
  const { descriptor, data } = convertImage(image, format);
  const sampleType = sampleTypeOf(format);
  const one = sampleType === 'float16' ? HALF_ONE : encoding === 'float' || kind !== 'f' ? 1 : channels[0].maxCode;
  const sources = [...swizzle].map(
    (letter): ChannelSource => ('01'.includes(letter) ? { constant: Number(letter) * one } : 'rgba'.indexOf(letter)),
  );
  const { samples } = pickChannels({ channels: 4, sampleType, samples: samplesOf(data, sampleType) }, sources);
  return { descriptor, data: bytesOf(samples) };
}
