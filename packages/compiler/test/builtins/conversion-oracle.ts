/** OpenCL C, "Explicit Conversions", in whole numbers. */

export const INTEGER_BITS = { char: 8, uchar: 8, short: 16, ushort: 16, int: 32, uint: 32, long: 64, ulong: 64 };
/** Width and stored significand bits. */
export const FLOAT_BITS = { half: [16, 10], float: [32, 23], double: [64, 52] };

/** Every finite value is a whole number of these. */
const UNIT_POWER = 1074;

export const widthOf = (type) => INTEGER_BITS[type] ?? FLOAT_BITS[type][0];

function floatFacts(type) {
  const [width, mantissa] = FLOAT_BITS[type];
  const bias = 2 ** (width - mantissa - 2) - 1;
  return {
    mantissa: BigInt(mantissa),
    sign: 1n << BigInt(width - 1),
    infinity: BigInt(2 * bias + 1) << BigInt(mantissa),
    leastPower: BigInt(UNIT_POWER + 1 - bias - mantissa),
  };
}

export function isNanPattern(type, bits) {
  return type in FLOAT_BITS && (bits & ~floatFacts(type).sign) > floatFacts(type).infinity;
}

function decode(type, bits) {
  if (type in INTEGER_BITS) {
    const value = type.startsWith('u') ? bits : BigInt.asIntN(INTEGER_BITS[type], bits);
    return { negative: value < 0n, size: (value < 0n ? -value : value) << BigInt(UNIT_POWER) };
  }
  const { mantissa, sign, infinity, leastPower } = floatFacts(type);
  const magnitude = bits & ~sign;
  const steps = magnitude >> mantissa > 0n ? (magnitude >> mantissa) - 1n : 0n;
  const size = (magnitude - (steps << mantissa)) << (steps + leastPower);
  return { negative: bits >= sign, size, infinite: magnitude === infinity };
}

function shiftRounding(size, count, negative, mode) {
  const kept = size >> count;
  const rest = size - (kept << count);
  if (mode === 'rte') return 2n * rest + (kept & 1n) > 1n << count && rest > 0n ? kept + 1n : kept;
  return rest > 0n && mode === (negative ? 'rtn' : 'rtp') ? kept + 1n : kept;
}

/** The result's bits; 'nan' for any NaN; undefined where the implementation may choose. */
export function converted(from, bits, to, saturate, mode) {
  if (isNanPattern(from, bits)) return to in FLOAT_BITS ? 'nan' : saturate ? 0n : undefined;
  const { negative, size, infinite } = decode(from, bits);
  if (to in INTEGER_BITS) {
    const width = INTEGER_BITS[to];
    const whole = infinite ? 1n << 70n : shiftRounding(size, BigInt(UNIT_POWER), negative, mode ?? 'rtz');
    const value = negative ? -whole : whole;
    const least = to.startsWith('u') ? 0n : -(1n << BigInt(width - 1));
    const greatest = least + (1n << BigInt(width)) - 1n;
    const clamped = value < least ? least : value > greatest ? greatest : value;
    if (!saturate && from in FLOAT_BITS && clamped !== value) return undefined;
    return BigInt.asUintN(width, saturate ? clamped : value);
  }
  const { mantissa, sign, infinity, leastPower } = floatFacts(to);
  const excess = BigInt(size.toString(2).length) - mantissa - 1n - leastPower;
  const steps = excess > 0n ? excess : 0n;
  const magnitude = shiftRounding(size, steps + leastPower, negative, mode ?? 'rte') + (steps << mantissa);
  const overflows = infinite || (mode ?? 'rte') === 'rte' || mode === (negative ? 'rtn' : 'rtp');
  const limit = overflows ? infinity : infinity - 1n;
  return (infinite || magnitude > limit ? limit : magnitude) | (negative ? sign : 0n);
}

/** Patterns at and beside every power of two that bounds a type, ties, and random ones. */
export function awkwardPatterns(type, random) {
  const width = widthOf(type);
  const noise = () => BigInt.asUintN(width, new BigUint64Array(random.bytes(8).buffer)[0]);
  const centres = [0, 1, 7, 8, 11, 15, 16, 24, 25, 31, 32, 53, 54, 63, 64].flatMap((power) =>
    [1n << BigInt(power), (1n << BigInt(power)) - 1n, 3n << BigInt(power)].flatMap((value) => [value, -value]),
  );
  const fractions = [
    0.5,
    1.5,
    2.5,
    0.25,
    254.5,
    65504,
    65520,
    1 + 2 ** -11,
    1 + 2 ** -24,
    2 ** -14,
    2 ** -24,
    2 ** -25,
  ];
  const doubles = [...centres.map(Number), ...fractions, ...fractions.map((value) => -value), 1e300, -Infinity];
  const patterns =
    type in INTEGER_BITS
      ? centres
      : Array.from(new BigUint64Array(Float64Array.from(doubles).buffer), (bits) => converted('double', bits, type));
  const near = patterns.flatMap((bits) => [bits - 1n, bits, bits + 1n]).map((bits) => BigInt.asUintN(width, bits));
  return [...new Set([...near, ...Array.from({ length: 64 }, noise)])];
}
