/** Mip chain generation with a box filter. */
import { convertPixels } from './convert';
import { OpenClError } from './errors';
import { formatInfo, type ImageFormat } from './format';
import { roundToEven } from './half';
import { type ImageDescriptor, imageSizeBytes, type LevelLayout, levelLayout } from './layout';

/** The source texels under one target texel along an axis, and how much of it each covers. */
type Footprint = readonly { readonly index: number; readonly weight: number }[];

/**
 * Returns the canonical storage of `image` with every level computed from the base level, with which `base` starts.
 * A texel is the mean of the area that it covers in the level above, so odd sizes lose nothing. sRGB is averaged in
 * linear light, integers are rounded to nearest, and the layers of an array stay apart.
 */
export function generateMipmaps(image: ImageDescriptor, base: Uint8Array): Uint8Array<ArrayBuffer> {
  const { sizeBytes } = levelLayout(image);
  if (base.length < sizeBytes) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `the base level needs ${sizeBytes} bytes, but the data has ${base.length}`,
    );
  }
  const chain = new Uint8Array(imageSizeBytes(image));
  chain.set(base.subarray(0, sizeBytes));
  for (let level = 1; level < image.numMipLevels; level++) {
    reduce(image.format, chain, levelLayout(image, level - 1), levelLayout(image, level));
  }
  return chain;
}

function reduce(format: ImageFormat, chain: Uint8Array, above: LevelLayout, level: LevelLayout): void {
  const { wide, view } = workingFormat(format);
  const columns = footprints(above.width, level.width);
  const rows = footprints(above.height, level.height);
  const sum = new Float64Array(above.width * 4);
  const result = new Uint8Array(level.width * 16);
  const means = view(result.buffer);
  const round = wide.type === 'FLOAT' ? Math.fround : roundToEven;
  let target = level.offsetBytes;
  for (const slices of footprints(above.slices, level.slices)) {
    for (const lines of rows) {
      sum.fill(0);
      for (const slice of slices) {
        for (const line of lines) {
          const start = above.offsetBytes + slice.index * above.slicePitchBytes + line.index * above.rowPitchBytes;
          const values = view(convertPixels(chain.subarray(start, start + above.rowPitchBytes), format, wide).buffer);
          const weight = slice.weight * line.weight;
          for (let i = 0; i < sum.length; i++) sum[i] += values[i] * weight;
        }
      }
      for (let i = 0; i < means.length; i++) {
        let mean = 0;
        for (const { index, weight } of columns[i >> 2]) mean += sum[index * 4 + (i & 3)] * weight;
        means[i] = round(mean);
      }
      chain.set(convertPixels(result, wide, format), target);
      target += level.rowPitchBytes;
    }
  }
}

/** The four-channel, 32-bit format that holds every value of `format`. */
function workingFormat(format: ImageFormat): {
  wide: ImageFormat;
  view: (buffer: ArrayBuffer) => Float32Array | Int32Array | Uint32Array;
} {
  switch (formatInfo(format).kind) {
    case 'f':
      return { wide: { order: 'RGBA', type: 'FLOAT' }, view: (buffer) => new Float32Array(buffer) };
    case 'i':
      return { wide: { order: 'RGBA', type: 'SIGNED_INT32' }, view: (buffer) => new Int32Array(buffer) };
    case 'ui':
      return { wide: { order: 'RGBA', type: 'UNSIGNED_INT32' }, view: (buffer) => new Uint32Array(buffer) };
  }
}

function footprints(from: number, to: number): Footprint[] {
  // Positions are in units of 1 / (from * to) of the axis, which keeps them whole.
  return Array.from({ length: to }, (_, texel) => {
    const [start, end] = [texel * from, (texel + 1) * from];
    const covered = [];
    for (let index = Math.floor(start / to); index * to < end; index++) {
      covered.push({ index, weight: (Math.min(end, (index + 1) * to) - Math.max(start, index * to)) / from });
    }
    return covered;
  });
}
