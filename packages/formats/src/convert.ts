/**
 * Bulk conversion between formats. It works on one channel of a block of pixels at a time, so that each inner loop is a
 * strided copy through a table or one formula, and the block stays in the cache.
 */
import { decodeChannel, encodeChannel, linearToSrgb, srgbToLinear } from './channel-codec';
import { OpenClError } from './errors';
import { type BitField, type Channel, type FormatInfo, formatInfo, type ImageFormat } from './format';
import { floatToHalf } from './half';
import { packRaw, unpackRaw } from './raw';

const BLOCK_PIXELS = 4096;

/** RAW pixels are converted by way of this. */
const RAW_CODES: ImageFormat = { order: 'R', type: 'UNSIGNED_INT16' };

/** Adding and subtracting this rounds a double to the nearest whole number, ties to even. */
const ROUNDER = 1.5 * 2 ** 52;

type Words = Uint8Array | Uint16Array | Uint32Array;

/** Turns the first `count` codes of a block into those of another channel, in place. */
type Recode = (codes: Uint32Array, count: number) => void;

/**
 * Converts tightly packed pixels as a kernel would that read one format and wrote the other: values are kept, so sRGB
 * is decoded and encoded, and integer formats hold the values themselves (rounded and saturated), not a scaled range.
 */
export function convertPixels(bytes: Uint8Array, from: ImageFormat, to: ImageFormat): Uint8Array<ArrayBuffer> {
  const source = formatInfo(from);
  const target = formatInfo(to);
  const pixels = bytes.length / source.elementSize;
  if (!Number.isInteger(pixels)) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `${bytes.length} bytes are not a whole number of ${source.name} pixels, which have ${source.elementSize} each`,
    );
  }
  if (source === target) return new Uint8Array(bytes);
  if (source.pixelsPerGroup > 1) return convertPixels(new Uint8Array(unpackRaw(source, bytes).buffer), RAW_CODES, to);
  if (target.pixelsPerGroup > 1) return packRaw(target, new Uint16Array(convertPixels(bytes, from, RAW_CODES).buffer));
  if (from.order === to.order && isUniform(source) && isUniform(target)) {
    return convertPixels(bytes, { order: 'R', type: from.type }, { order: 'R', type: to.type });
  }
  const result = new Uint8Array(pixels * target.elementSize);
  const input = wordsOf(source, bytes);
  const output = wordsOf(target, result);
  const codes = new Uint32Array(BLOCK_PIXELS);
  const steps = target.channels.map((channel) => {
    const origin = source.swizzle[channel.component];
    if (typeof origin !== 'number') {
      return constantStep(channel, encodeChannel(target.encoding, channel, origin === 'one' ? 1 : 0));
    }
    const from = source.channels[origin];
    return { from, to: channel as BitField, recode: recoder(source, from, target, channel, pixels) };
  });
  if (target.ones) steps.push(constantStep(target.ones, 2 ** target.ones.bits - 1));
  for (let first = 0; first < pixels; first += BLOCK_PIXELS) {
    const count = Math.min(BLOCK_PIXELS, pixels - first);
    for (const { from, to, recode } of steps) {
      if (from) gather(input, source.elementSize, from, first, count, codes);
      recode(codes, count);
      scatter(output, target.elementSize, to, first, count, codes);
    }
  }
  return result;
}

/** Whether a pixel is several channels of one kind and nothing else, so that the image is one long run of them. */
function isUniform({ channels, elementSize, packed, srgb }: FormatInfo): boolean {
  const whole = channels.length * channels[0].bits === elementSize * 8;
  return channels.length > 1 && whole && !packed && !srgb;
}

function constantStep(to: BitField, code: number): { from: Channel | undefined; to: BitField; recode: Recode } {
  return { from: undefined, to, recode: (codes) => codes.fill(code) };
}

/** A view in which every channel lies within one element. */
function wordsOf(info: FormatInfo, bytes: Uint8Array): Words {
  const wordBytes = info.packed ? Math.min(info.elementSize, 4) : info.channels[0].bits / 8;
  if (wordBytes === 1) return bytes;
  const { buffer, byteOffset, length } = bytes.byteOffset % wordBytes ? new Uint8Array(bytes) : bytes;
  return wordBytes === 2
    ? new Uint16Array(buffer, byteOffset, length / 2)
    : new Uint32Array(buffer, byteOffset, length / 4);
}

function gather(
  words: Words,
  pixelBytes: number,
  field: BitField,
  first: number,
  count: number,
  codes: Uint32Array,
): void {
  const wordBits = words.BYTES_PER_ELEMENT * 8;
  const stride = (pixelBytes / words.BYTES_PER_ELEMENT) | 0;
  const shift = field.offsetBits % wordBits;
  const mask = -1 >>> (32 - field.bits);
  const block = words.subarray(first * stride + Math.floor(field.offsetBits / wordBits));
  if (field.bits === pixelBytes * 8) codes.set(block.subarray(0, count));
  else for (let i = 0, at = 0; i < count; i++, at += stride) codes[i] = (block[at] >>> shift) & mask;
}

function scatter(
  words: Words,
  pixelBytes: number,
  field: BitField,
  first: number,
  count: number,
  codes: Uint32Array,
): void {
  const wordBits = words.BYTES_PER_ELEMENT * 8;
  const stride = (pixelBytes / words.BYTES_PER_ELEMENT) | 0;
  const shift = field.offsetBits % wordBits;
  const block = words.subarray(first * stride + Math.floor(field.offsetBits / wordBits));
  if (field.bits === pixelBytes * 8) block.set(codes.subarray(0, count));
  else if (field.bits === wordBits) for (let i = 0, at = 0; i < count; i++, at += stride) block[at] = codes[i];
  else for (let i = 0, at = 0; i < count; i++, at += stride) block[at] |= codes[i] << shift;
}

function recoder(source: FormatInfo, from: Channel, target: FormatInfo, to: Channel, pixels: number): Recode {
  if (source.encoding === target.encoding && from.bits === to.bits && from.srgb === to.srgb) return () => {};
  const convert = (bits: number): number =>
    encodeChannel(target.encoding, to, decodeChannel(source.encoding, from, bits));
  if (from.bits <= 16 && pixels > 2 ** from.bits) {
    const table = new Uint32Array(2 ** from.bits).map((_, bits) => convert(bits));
    return (codes, count) => {
      for (let i = 0; i < count; i++) codes[i] = table[codes[i]];
    };
  }
  if (source.type === 'FLOAT') {
    if (to.srgb) return floatToSrgb;
    if (target.encoding === 'unorm') return (codes, count) => floatToUnorm(codes, count, to.maxCode);
    if (target.type === 'HALF_FLOAT') return floatToHalves;
  }
  return (codes, count) => {
    for (let i = 0; i < count; i++) codes[i] = convert(codes[i]);
  };
}

function floatToUnorm(codes: Uint32Array, count: number, maxCode: number): void {
  const values = new Float32Array(codes.buffer);
  for (let i = 0; i < count; i++) {
    const value = values[i];
    codes[i] = value >= 1 ? maxCode : value > 0 ? Math.fround(value * maxCode) + ROUNDER - ROUNDER : 0;
  }
}

function floatToHalves(codes: Uint32Array, count: number): void {
  const values = new Float32Array(codes.buffer);
  for (let i = 0; i < count; i++) {
    const magnitude = codes[i] & 0x7fffffff;
    // Between 2^-14 and 2^16 a half is the float with its exponent rebiased and 13 bits rounded off.
    codes[i] =
      magnitude >= 0x38800000 && magnitude < 0x47800000
        ? ((codes[i] >>> 16) & 0x8000) | ((magnitude - 0x38000000 + 0xfff + ((magnitude >> 13) & 1)) >> 13)
        : floatToHalf(values[i]);
  }
}

/** Finer than the steepest step of the sRGB curve, so that a cell holds at most one change of code. */
const SRGB_CELLS = 4096;
let srgbTables: { readonly codeAtCell: Uint8Array; readonly endOfCode: Float64Array } | undefined;

function floatToSrgb(codes: Uint32Array, count: number): void {
  srgbTables ??= {
    codeAtCell: Uint8Array.from({ length: SRGB_CELLS }, (_, cell) => Math.round(255 * linearToSrgb(cell / SRGB_CELLS))),
    endOfCode: Float64Array.from({ length: 256 }, (_, code) => srgbToLinear((code + 0.5) / 255)),
  };
  const { codeAtCell, endOfCode } = srgbTables;
  const values = new Float32Array(codes.buffer);
  for (let i = 0; i < count; i++) {
    const value = values[i];
    if (value > 0 && value < 1) {
      const code = codeAtCell[(value * SRGB_CELLS) | 0];
      codes[i] = code + Number(value >= endOfCode[code]);
    } else codes[i] = value >= 1 ? 255 : 0;
  }
}
