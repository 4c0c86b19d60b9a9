/** IEEE 754 binary16. */

/** To nearest even, toward zero, toward +infinity, toward -infinity: the suffixes of `vstore_half`. */
export type RoundingMode = 'rte' | 'rtz' | 'rtp' | 'rtn';

const INFINITY = 0x7c00;
const LARGEST = 0x7bff;
const QUIET_NAN = 0x7e00;

// Indexed by the exponent field: the value of the last place, and its reciprocal.
const STEP = Float64Array.from({ length: 31 }, (_, exponent) => 2 ** (Math.max(exponent, 1) - 25));
const PER_STEP = STEP.map((step) => 1 / step);

/** The exact value of the half with these bits. */
export function halfToFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const special = fraction ? Number.NaN : Infinity;
  const magnitude = exponent === 31 ? special : (exponent ? fraction + 1024 : fraction) * STEP[exponent];
  return bits & 0x8000 ? -magnitude : magnitude;
}

/** The bits of `value` as a half, rounded once from the double that it is. */
export function floatToHalf(value: number, rounding: RoundingMode = 'rte'): number {
  if (Number.isNaN(value)) return QUIET_NAN;
  const sign = value < 0 || (value === 0 && 1 / value < 0) ? 0x8000 : 0;
  const magnitude = Math.abs(value);
  const away = rounding === (sign ? 'rtn' : 'rtp');
  if (magnitude >= 65536) return sign | (magnitude === Infinity || away || rounding === 'rte' ? INFINITY : LARGEST);
  const exponent = Math.max(1, 32 - Math.clz32(magnitude * 16384));
  const steps = magnitude * PER_STEP[exponent];
  const rounded = rounding === 'rte' ? roundToEven(steps) : away ? Math.ceil(steps) : Math.floor(steps);
  // The leading 1 of a normal number carries into the exponent field, and so does rounding up to a power of two.
  return sign | (((exponent - 1) << 10) + rounded);
}

/** C's `rint`. `Math.round` takes ties upward instead. */
export function roundToEven(value: number): number {
  const rounded = Math.floor(value + 0.5);
  const excess = rounded - value;
  return excess > 0.5 || (excess === 0.5 && rounded % 2 !== 0) ? rounded - 1 : rounded;
}
