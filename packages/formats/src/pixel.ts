/** One pixel between bytes and a colour. */
import { decodeChannel, encodeChannel } from './channel-codec';
import { type BitField, type FormatInfo, formatInfo, type ImageFormat } from './format';
import { packRaw, readRawCode, writeRawCode } from './raw';

/** Red, green, blue and alpha, whatever the channel order. A depth is red. */
export type Color = [red: number, green: number, blue: number, alpha: number];

/** The colour that a read of the pixel at byte `offset` returns. Floats are rounded to binary32. */
export function unpackPixel(format: ImageFormat, bytes: Uint8Array, offset = 0): Color {
  const info = formatInfo(format);
  const { encoding, channels, swizzle } = info;
  return swizzle.map((source) => {
    if (typeof source !== 'number') return source === 'one' ? 1 : 0;
    return decodeChannel(encoding, channels[source], readField(info, bytes, offset, channels[source]));
  }) as Color;
}

/**
 * The bytes that a write or a fill of `color` stores. Components that are left out are 0, and so is a stencil. For a RAW
 * type they are a whole group of such pixels.
 */
export function packPixel(format: ImageFormat, color: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const info = formatInfo(format);
  const { elementSize, pixelsPerGroup, encoding, channels, ones } = info;
  if (pixelsPerGroup > 1) return groupOf(info, encodeChannel(encoding, channels[0], color[0] ?? 0));
  const bytes = new Uint8Array(elementSize);
  for (const channel of channels) {
    mergeField(bytes, channel, encodeChannel(encoding, channel, color[channel.component] ?? 0));
  }
  if (ones) mergeField(bytes, ones, 2 ** ones.bits - 1);
  return bytes;
}

/** The pixel at byte `offset`, in the form that `packPixel` gives. */
export function loadPixel(format: ImageFormat, bytes: Uint8Array, offset: number): Uint8Array {
  const info = formatInfo(format);
  if (info.pixelsPerGroup > 1) return groupOf(info, readRawCode(info, bytes, offset));
  return bytes.subarray(offset, offset + info.elementSize);
}

/** Puts what `packPixel` or `loadPixel` gave at byte `offset`, and changes no other pixel. */
export function storePixel(format: ImageFormat, pixel: Uint8Array, bytes: Uint8Array, offset: number): void {
  const info = formatInfo(format);
  if (info.pixelsPerGroup > 1) writeRawCode(info, bytes, offset, readRawCode(info, pixel, 0));
  else bytes.set(pixel, offset);
}

function groupOf(info: FormatInfo, code: number): Uint8Array<ArrayBuffer> {
  return packRaw(info, new Array<number>(info.pixelsPerGroup).fill(code));
}

/** The stored integer of each of the format's `channels`, signed where the type is; the bits, for a float type. */
export function pixelCodes(format: ImageFormat, bytes: Uint8Array, offset = 0): number[] {
  const info = formatInfo(format);
  return info.channels.map((channel) => {
    const bits = readField(info, bytes, offset, channel);
    return bits > channel.maxCode ? bits - 2 ** channel.bits : bits;
  });
}

/** What `clamp` addressing reads outside the image (OpenCL C, "Determining the Border Color or Value"). */
export function borderColor(format: ImageFormat): Color {
  return [0, 0, 0, formatInfo(format).borderAlpha];
}

function readField(info: FormatInfo, bytes: Uint8Array, pixelOffset: number, { offsetBits, bits }: BitField): number {
  if (info.pixelsPerGroup > 1) return readRawCode(info, bytes, pixelOffset);
  const first = pixelOffset + (offsetBits >> 3);
  const shift = offsetBits & 7;
  let word = 0;
  for (let at = 0; at * 8 < shift + bits; at++) word |= bytes[first + at] << (at * 8);
  return (word << (32 - shift - bits)) >>> (32 - bits);
}

/** Sets bits of a field that is all zeros. */
function mergeField(bytes: Uint8Array, { offsetBits, bits }: BitField, value: number): void {
  const first = offsetBits >> 3;
  const shift = offsetBits & 7;
  for (let at = 0; at * 8 < shift + bits; at++) bytes[first + at] |= (value << shift) >>> (at * 8);
}
