/** The number conversions of one channel (OpenCL C, "Conversion Rules"), apart from where its bits lie. */
import type { Channel } from './format';
import type { Encoding } from './format-table';
import { floatToHalf, halfToFloat, roundToEven } from './half';

const SFIXED14_ONE = 16384;
const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/** From [0, 1] to [0, 1], unrounded. */
export function srgbToLinear(encoded: number): number {
  return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

/** From [0, 1] to [0, 1], unrounded. Other input is clamped, and NaN gives 0. */
export function linearToSrgb(linear: number): number {
  if (!(linear > 0)) return 0;
  if (linear >= 1) return 1;
  return linear < 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
}

/** The value that a read returns for a channel's unsigned bits. */
export function decodeChannel(encoding: Encoding, channel: Channel, bits: number): number {
  const unused = 32 - channel.bits;
  switch (encoding) {
    case 'unorm':
      return Math.fround(channel.srgb ? srgbToLinear(bits / channel.maxCode) : bits / channel.maxCode);
    case 'snorm':
      return Math.max(-1, Math.fround(((bits << unused) >> unused) / channel.maxCode));
    case 'sint':
      return (bits << unused) >> unused;
    case 'uint':
      return bits;
    case 'sfixed14':
      return (bits - SFIXED14_ONE) / SFIXED14_ONE;
    case 'float':
      if (channel.bits === 16) return halfToFloat(bits);
      singleBits[0] = bits;
      return single[0];
  }
}

/** The unsigned bits that a write stores for a value, with the rounding that the specification prefers. */
export function encodeChannel(encoding: Encoding, channel: Channel, value: number): number {
  switch (encoding) {
    case 'unorm':
    case 'snorm':
      if (channel.srgb) return Math.floor(channel.maxCode * linearToSrgb(Math.fround(value)) + 0.5);
      return saturate(channel, Math.fround(Math.fround(value) * channel.maxCode));
    case 'sint':
    case 'uint':
      return saturate(channel, value);
    case 'sfixed14':
      return saturate(channel, roundToEven(Math.fround(value || 0) * SFIXED14_ONE) + SFIXED14_ONE);
    case 'float':
      if (channel.bits === 16) return floatToHalf(Math.fround(value));
      single[0] = value;
      return singleBits[0];
  }
}

function saturate({ minCode, maxCode, bits }: Channel, value: number): number {
  const code = value <= minCode ? minCode : value >= maxCode ? maxCode : roundToEven(value);
  return (code << (32 - bits)) >>> (32 - bits);
}
