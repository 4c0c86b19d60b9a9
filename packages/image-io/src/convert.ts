/**
 * Changing the format of an image that came from a file or goes to one. A file does not say how its whole numbers are
 * meant, so they are kept: the code 200 stays 200 between UNORM_INT8, UNSIGNED_INT8 and sRGBA. All else goes by value.
 */

import {
  type ChannelType,
  convertPixels,
  type FormatInfo,
  formatInfo,
  type HostImage,
  type ImageFormat,
  imageDescriptor,
  sameFormat,
} from '@texelcl/formats';
import { type FileImage, metadataOf } from './file-image';
import { samplesOf } from './raster';
import { sampleTypeOf } from './raster-image';

const RGBA8: ImageFormat = { order: 'RGBA', type: 'UNORM_INT8' };
const SRGBA8: ImageFormat = { order: 'sRGBA', type: 'UNORM_INT8' };
const MAX_HALF = 65504;
const BLOCK_PIXELS = 1 << 18;

/** Returns `image` itself if it has the format already. `onWarning` hears of values that are out of the new range. */
export function convertImage(image: FileImage, format: ImageFormat, onWarning?: (message: string) => void): FileImage {
  const from = formatInfo(image.descriptor.format);
  const to = formatInfo(format);
  if (from === to) return image;
  // Throws for a width that a RAW image cannot have.
  if (to.pixelsPerGroup > 1) imageDescriptor({ ...image.descriptor, format });
  const clipping = onWarning && describeClipping(image.data, from, to);
  if (clipping) onWarning(clipping);
  return {
    ...metadataOf(image),
    descriptor: { ...image.descriptor, format: { order: to.order, type: to.type } },
    data: convert(image.data, from, to),
  };
}

/** Whether converting back gives the original. */
export function isExact(original: HostImage, converted: HostImage): boolean {
  const from = formatInfo(original.descriptor.format);
  const to = formatInfo(converted.descriptor.format);
  if (from.type === to.type || (from.encoding === 'unorm' && widestChannel(from) <= widestChannel(to))) return true;
  for (let first = 0; first * from.elementSize < original.data.length; first += BLOCK_PIXELS) {
    const block = ({ data }: HostImage, { elementSize }: FormatInfo): Uint8Array =>
      data.subarray(first * elementSize, (first + BLOCK_PIXELS) * elementSize);
    const before = block(original, from);
    const after = convert(block(converted, to), to, from);
    for (let i = 0; i < before.length; i++) if (before[i] !== after[i]) return false;
  }
  return true;
}

export function widestChannel({ channels }: FormatInfo): number {
  return Math.max(...channels.map(({ bits }) => bits));
}

function convert(data: Uint8Array, from: FormatInfo, to: FormatInfo): Uint8Array {
  const step = (bytes: Uint8Array, source: ImageFormat, target: ImageFormat): Uint8Array =>
    sameFormat(source, target) ? bytes : convertPixels(bytes, source, target);
  // One channel stays one channel, be it called red or alpha.
  const single = from.channels.length === 1 && to.channels.length === 1 && !from.stencil && !to.stencil;
  const [source, target] = [from, to].map((info): ImageFormat => (single ? { order: 'R', type: info.type } : info));
  const relabelled = (before: ImageFormat, after: ImageFormat): Uint8Array =>
    step(step(data, source, before), after, target);

  if (from.srgb !== to.srgb && from.encoding !== 'float' && to.encoding !== 'float') {
    const plain = formatInfo(RGBA8);
    return to.srgb ? step(convert(data, from, plain), SRGBA8, to) : convert(step(data, from, SRGBA8), plain, to);
  }
  const order = single ? 'R' : 'RGBA';
  if (isNormalized(from) && to.kind !== 'f') return relabelled(...normalizedAndInteger(from, order));
  if (from.kind !== 'f' && isNormalized(to)) {
    const [normalized, integer] = normalizedAndInteger(to, order);
    return relabelled(integer, normalized);
  }
  return step(data, source, target);
}

function isNormalized({ encoding }: FormatInfo): boolean {
  return encoding === 'unorm' || encoding === 'snorm';
}

/** Two formats with the same bits, wide enough for `info`. */
function normalizedAndInteger(info: FormatInfo, order: 'R' | 'RGBA'): [ImageFormat, ImageFormat] {
  const bits = widestChannel(info) <= 8 ? 8 : 16;
  const types: [ChannelType, ChannelType] = info.signed
    ? [`SNORM_INT${bits}`, `SIGNED_INT${bits}`]
    : [`UNORM_INT${bits}`, `UNSIGNED_INT${bits}`];
  return [
    { order, type: types[0] },
    { order, type: types[1] },
  ];
}

function describeClipping(data: Uint8Array, from: FormatInfo, to: FormatInfo): string | undefined {
  if (to.type === 'FLOAT' || to.type === from.type || from.packed || from.stencil) return undefined;
  const byCode = from.encoding !== 'float' && (from.kind !== 'f' || to.kind !== 'f');
  if (from.encoding === 'unorm' && !byCode) return undefined;
  const [low, high] = rangeOf(to, byCode);
  const values =
    byCode || from.type === 'FLOAT'
      ? samplesOf(data, sampleTypeOf(from))
      : samplesOf(convertPixels(data, { order: 'R', type: from.type }, { order: 'R', type: 'FLOAT' }), 'float32');
  let [count, least, most] = [0, Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < least) least = value;
    if (value > most) most = value;
    if (!(value >= low && value <= high) && (to.encoding !== 'float' || Number.isFinite(value))) count++;
  }
  if (count === 0) return undefined;
  const span = [least, most].map((value) => Number(value.toPrecision(7))).join(' to ');
  const nan = values.includes(Number.NaN) ? ', with NaN among them' : '';
  return `${count} of ${values.length} values were clipped to ${low}..${high} (they run from ${span}${nan})`;
}

function rangeOf(info: FormatInfo, byCode: boolean): [number, number] {
  if (info.encoding === 'float') return [-MAX_HALF, MAX_HALF];
  if (byCode || info.kind !== 'f') return [info.channels[0].minCode, info.channels[0].maxCode];
  return [info.signed ? -1 : 0, info.encoding === 'sfixed14' ? 3 : 1];
}
