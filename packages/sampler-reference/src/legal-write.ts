/** What a write or a fill must store (OpenCL C, "Conversion Rules"). */
import {
  type Channel,
  type FormatInfo,
  floatToHalf,
  formatInfo,
  halfToFloat,
  type ImageFormat,
  linearToSrgb,
  packPixel,
  pixelCodes,
  unpackPixel,
} from '@texelcl/formats';
import { clamp } from './addressing';
import { isSubnormal, WRITE_ERROR_CODES } from './precision';

export interface WriteVerdict {
  readonly legal: boolean;
  /** The bytes with the preferred rounding, to nearest even. */
  readonly expected: Uint8Array;
  /**
   * For each of the format's `channels`, the stored code less the unrounded, saturated value. For a floating-point
   * type it is the count of steps from the preferred code.
   */
  readonly errorCodes: readonly number[];
}

/**
 * Judges the pixel at the start of `got` as the result of writing `color`. Padding and stencil bits are ignored.
 * A half may be rounded to nearest even or toward zero, unless `halfRounding` says which the device uses.
 */
export function judgeWrite(
  format: ImageFormat,
  color: ArrayLike<number>,
  got: Uint8Array,
  { halfRounding }: { readonly halfRounding?: 'rte' | 'rtz' } = {},
): WriteVerdict {
  const info = formatInfo(format);
  const expected = packPixel(format, color);
  const codes = pixelCodes(format, got);
  const preferred = pixelCodes(format, expected);
  const stored = unpackPixel(format, got);
  const verdicts = info.channels.map((channel, i): { legal: boolean; error: number } => {
    const value = color[channel.component] ?? 0;
    if (info.encoding === 'float') {
      const roundings = halfRounding ? [halfRounding] : (['rte', 'rtz'] as const);
      const single = Math.fround(value);
      const allowed = channel.bits === 32 ? [single] : roundings.map((mode) => halfToFloat(floatToHalf(single, mode)));
      const actual = stored[channel.component];
      const flushed = actual === 0 && allowed.some((x) => isSubnormal(x, channel.bits === 16 ? 16 : 32));
      const legal = flushed || allowed.some((x) => Object.is(x, actual));
      return { legal, error: legal && Number.isNaN(actual) ? 0 : codes[i] - preferred[i] };
    }
    // Both of the lowest codes of a signed normalised channel mean -1.
    const code = info.encoding === 'snorm' ? Math.max(codes[i], -channel.maxCode) : codes[i];
    const error = code - unroundedCode(info, channel, value);
    return { legal: codes[i] === preferred[i] || (info.kind === 'f' && Math.abs(error) <= WRITE_ERROR_CODES), error };
  });
  return { legal: verdicts.every(({ legal }) => legal), expected, errorCodes: verdicts.map(({ error }) => error) };
}

function unroundedCode({ encoding, kind }: FormatInfo, { minCode, maxCode, srgb }: Channel, value: number): number {
  if (kind !== 'f') return clamp(value, minCode, maxCode);
  const single = Math.fround(value) || 0;
  if (srgb) return maxCode * linearToSrgb(single);
  if (encoding === 'sfixed14') return clamp((single + 1) * 2 ** 14, minCode, maxCode);
  return clamp(single, encoding === 'snorm' ? -1 : 0, 1) * maxCode;
}
