/**
 * The steps that the math functions are built from.
 *
 * A GPU's driver may fuse, reassociate and flush subnormals, and need not fuse when asked. So numbers are split by
 * masks, subnormals are read by their bits, and a step that must be rounded where it stands goes through `__rounded`.
 */

import { floatFormat, REALS } from '../gentype';
import { type Definition, define, integer } from '../template';
import { pick } from './alternatives';

export function primitives(): Definition[] {
  return [
    // The identity on finite numbers above -2^127, which no algebra can see through. It may lose a NaN.
    define(REALS, 'T __rounded(T x)', (type) =>
      pick(type, 'return __setting_gpu() ? __max(x, (T)-0x1.fp127) : x;', 'return x;'),
    ),
    // The leading bits of x, toward zero: few enough that the product of two such numbers is exact.
    define(REALS, 'T __upper(T x)', (type) => `return as_T(as_I(x) & ${leadingBits(type.bits, pick(type, 12, 26))});`),
    define(REALS, 'T __limit(T x, S bound)', 'return __min(__max(x, (T)-bound), (T)bound);'),
    // x / y within 3 ulp, for a y below 2^126. On a GPU a reciprocal needs no guard against larger ones.
    define(REALS, 'T __quotient(T x, T y)', (type) =>
      pick(type, 'return __setting_gpu() ? x * (1.0 / y) : x / y;', 'return x / y;'),
    ),
    // x, with its sign flipped where the top bit of `sign` is set.
    define(REALS, 'T __flip(T x, I sign)', 'return as_T(as_I(x) ^ (sign & SIGN_MASK));'),
    // A whole number below 2^22 as an integer. On both targets this is quicker than a conversion.
    define(REALS, 'I __whole(T n)', ({ bits }) => {
      const magic = `0x1.8p${floatFormat(bits).mantissa}`;
      return `return as_I(n + ${magic}) - as_I((T)${magic});`;
    }),
    // x * 2^k, rounded once, for x near 1 and k up to almost twice the exponent's range.
    define(
      REALS,
      'T __scale(T x, I k)',
      `I first = k >> 1;
       return as_T(as_I(x) + (first << MANTISSA)) * as_T((k - first + BIAS) << MANTISSA);`,
    ),
    // The bits of |x| with a subnormal normalised: its exponent field then goes below 1.
    define(
      REALS,
      'I __unbounded(T x)',
      `I size = as_I(x) & MAGNITUDE_MASK;
       I lifted = as_I(as_T(size | ONE_BITS) - 1.0) - (ONE_BITS - MIN_NORMAL_BITS);
       return size < MIN_NORMAL_BITS ? lifted : size;`,
    ),
    // A finite x that is not zero has the size __significand(x) * 2^__exponent(x), the first in [1, 2).
    define(REALS, 'I __exponent(T x)', 'return (__unbounded(x) >> MANTISSA) - BIAS;'),
    define(REALS, 'T __significand(T x)', 'return as_T((__unbounded(x) & MANTISSA_MASK) | ONE_BITS);'),
    define(REALS, 'M __is_zero(T x)', 'return (as_I(x) & MAGNITUDE_MASK) == 0;'),
    // Positive, finite and not subnormal. Adding to the exponent makes that one signed comparison.
    define(REALS, 'M __is_plain(T x)', 'return as_I(x) + MIN_NORMAL_BITS >= 2 * MIN_NORMAL_BITS;'),
    // Neither zero, infinite nor NaN.
    define(REALS, 'M __is_regular(T x)', 'return !__is_zero(x) & isfinite(x);'),
  ];
}

/** The mask that keeps a float's sign, its exponent and so many significant bits. */
export function leadingBits(bits: 8 | 16 | 32 | 64, count: number): string {
  return integer(-1n << BigInt(floatFormat(bits).mantissa + 1 - count), { bits, kind: 'signed' });
}
