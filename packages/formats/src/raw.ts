/**
 * The RAW types of `cl_ext_image_raw10_raw12`. A group of pixels has a byte for the top 8 bits of each, and then one
 * byte for the low bits of all, the first pixel's lowest. Four RAW10 pixels a, b, c and d are:
 *
 *     aaaaaaaa bbbbbbbb cccccccc dddddddd ddccbbaa
 *
 * A pixel's offset is its index times 1.25 or 1.5, as for any other format. The whole part of that is the byte with its
 * top bits, and the fraction tells its place in the group.
 */
import { OpenClError } from './errors';
import type { FormatInfo } from './format';

interface RawPlace {
  readonly topByte: number;
  readonly sharedByte: number;
  /** Where its low bits start in the shared byte. */
  readonly shift: number;
  readonly lowBits: number;
}

function locate({ pixelsPerGroup }: FormatInfo, offset: number): RawPlace {
  const topByte = Math.floor(offset);
  const indexInGroup = (offset - topByte) * pixelsPerGroup;
  const lowBits = 8 / pixelsPerGroup;
  return { topByte, sharedByte: topByte - indexInGroup + pixelsPerGroup, shift: indexInGroup * lowBits, lowBits };
}

export function readRawCode(info: FormatInfo, bytes: Uint8Array, offset: number): number {
  const { topByte, sharedByte, shift, lowBits } = locate(info, offset);
  const lowMask = (1 << lowBits) - 1;
  return (bytes[topByte] << lowBits) | ((bytes[sharedByte] >> shift) & lowMask);
}

/** Leaves the other pixels of the group as they are. */
export function writeRawCode(info: FormatInfo, bytes: Uint8Array, offset: number, code: number): void {
  const { topByte, sharedByte, shift, lowBits } = locate(info, offset);
  const ownBits = ((1 << lowBits) - 1) << shift;
  bytes[topByte] = code >> lowBits;
  bytes[sharedByte] = (bytes[sharedByte] & ~ownBits) | ((code << shift) & ownBits);
}

/** The codes of tightly packed pixels. */
export function unpackRaw(info: FormatInfo, bytes: Uint8Array): Uint16Array<ArrayBuffer> {
  const codes = new Uint16Array(wholeGroups(info, bytes.length / info.elementSize));
  for (let pixel = 0; pixel < codes.length; pixel++) codes[pixel] = readRawCode(info, bytes, pixel * info.elementSize);
  return codes;
}

/** Codes that are too large saturate. */
export function packRaw(info: FormatInfo, codes: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(wholeGroups(info, codes.length) * info.elementSize);
  const [{ maxCode }] = info.channels;
  for (let pixel = 0; pixel < codes.length; pixel++) {
    writeRawCode(info, bytes, pixel * info.elementSize, Math.min(codes[pixel], maxCode));
  }
  return bytes;
}

function wholeGroups({ name, pixelsPerGroup }: FormatInfo, pixels: number): number {
  if (pixels % pixelsPerGroup === 0) return pixels;
  throw new OpenClError(
    'CL_INVALID_VALUE',
    `${name} holds pixels in groups of ${pixelsPerGroup}, and there are ${pixels}`,
  );
}
