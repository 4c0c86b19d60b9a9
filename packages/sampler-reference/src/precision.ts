/**
 * Every tolerance, in one place. The specification bounds conversions and demands the exact texel of an unnormalised
 * nearest read. It bounds nothing else, so filtering and normalised coordinates are judged by a `Precision`.
 */
import { type FormatInfo, linearToSrgb, srgbToLinear } from '@texelcl/formats';

const FLT_EPSILON = 2 ** -23;
export const FLT_MIN = 2 ** -126;
const HALF_MIN = 2 ** -14;

/** How far a stored code may lie from the unrounded value (OpenCL C, "Conversion Rules"). */
export const WRITE_ERROR_CODES = 0.6;

export interface Precision {
  /** How far, in texels, a normalised coordinate may land from its place before the nearest texel is chosen. */
  readonly coordinateTexels: number;
  /** The error of a linear filter's weight along each axis: 2^-8 for 8-bit weights. */
  readonly weight: number;
  /** The error of a level of detail that is not a whole number, or that comes from gradients. */
  readonly lod: number;
  /** The error of a read that is neither filtered nor normalised, relative to its value. */
  readonly conversion: number;
  /** The error of any other read, relative to the largest magnitude among its texels. */
  readonly filtering: number;
  /** The error that a linear read of a normalised type may always have, in codes. */
  readonly filteringCodes: number;
  /** The error of an sRGB colour, in codes once it is encoded again. */
  readonly srgbCodes: number;
}

const KHRONOS: Precision = {
  coordinateTexels: 0.1,
  weight: 0,
  lod: 2 ** -6,
  conversion: 4 * FLT_EPSILON,
  filtering: 2 ** -7 + 2 * FLT_EPSILON,
  filteringCodes: 1,
  srgbCodes: 0.6,
};

export const PRECISION: {
  /** The formulas in binary32: the exact texels, 1.5 ulp for a conversion, and a few roundings for a blend. */
  readonly exact: Precision;
  /** The verdict of the Khronos conformance suite. It does not test fractional levels; their bound is ours. */
  readonly khronos: Precision;
  /** What GPUs do: the suite's bounds, with 8-bit weights on top. Past this a device is wrong by any reading. */
  readonly hardware: Precision;
} = {
  exact: {
    coordinateTexels: 0,
    weight: 0,
    lod: 2 ** -18,
    conversion: 1.5 * FLT_EPSILON,
    filtering: 8 * FLT_EPSILON,
    filteringCodes: 0,
    srgbCodes: 0.5,
  },
  khronos: KHRONOS,
  // NVIDIA rounds the weight of each of a volume's eight texels to 1/256, which can add up to 2^-6.
  hardware: { ...KHRONOS, weight: 2 ** -8, filtering: 2 ** -6, lod: 0.5 },
};

/** Whether a value is too small to be normal in binary32 or, with `bits` of 16, in binary16. Devices may flush those. */
export function isSubnormal(value: number, bits: 16 | 32 = 32): boolean {
  return value !== 0 && Math.abs(value) < (bits === 16 ? HALF_MIN : FLT_MIN);
}

/** The step between two codes of a normalised channel, as the suite counts it; 0 where it grants none. */
export function codeStep({ type, encoding, channels }: FormatInfo): number {
  if (encoding === 'sfixed14') return 2 ** -14;
  return (encoding === 'unorm' || encoding === 'snorm') && !type.includes('101010') ? 1 / channels[0].maxCode : 0;
}

/** The linear value that lies `codes` away from `linear` on the sRGB scale of 0 to 255. */
export function offsetSrgb(linear: number, codes: number): number {
  return srgbToLinear(linearToSrgb(linear) + codes / 255);
}
