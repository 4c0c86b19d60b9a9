/** `mad`, and `fma`, which must round once whether the device can or not. */

import { FLOATS, floatFormat, type Gentype, gentypes, REALS } from '../gentype';
import { type Definition, define, integer } from '../template';
import { pick } from './alternatives';

export function multiplyAdd(): Definition[] {
  return [
    define(FLOATS, 'T mad(T a, T b, T c)', 'return __mad(a, b, c);'),
    define(gentypes(['half']), 'T fma(T a, T b, T c)', inWiderType('floatn')),
    define(REALS, 'T fma(T a, T b, T c)', (type) =>
      pick(
        type,
        `if (__setting_fast_math()) return __mad(a, b, c);
         if (__setting_fused_mad()) return __fma(a, b, c);
         if (__setting_gpu()) return __exact_fma(a, b, c);
         ${inWiderType('doublen')}`,
        'if (__setting_gpu() || __setting_fused_mad()) return __fma(a, b, c); return __exact_fma(a, b, c);',
      ),
    ),
    // What rounding took from `sum`, which is a + b.
    define(
      REALS,
      'T __sum_error(T a, T b, T sum)',
      `T fromB = __rounded(sum - a);
       return __rounded(a - __rounded(sum - fromB)) + __rounded(b - fromB);`,
    ),
    // a + b, and if that is inexact, the neighbour whose last bit is 1. Rounding it to fewer bits is rounding once.
    define(
      REALS,
      'T __odd_sum(T a, T b)',
      `T sum = __rounded(a + b), error = __sum_error(a, b, sum);
       T odd = as_T((as_I(sum) + ((as_I(sum) ^ as_I(error)) >> (BITS - 1))) | 1), plain = a + b;
       return (error != 0.0) & isfinite(plain) ? odd : plain;`,
    ),
    define(REALS, 'T __exact_fma(T a, T b, T c)', exactFma),
  ];
}

/** There the product is exact. */
function inWiderType(wide: string): string {
  return `return (T)__odd_sum((${wide})a * (${wide})b, (${wide})c);`;
}

/** Boldo and Melquiond's emulation, on operands scaled so that nothing overflows or underflows. */
function exactFma(type: Gentype): string {
  const { mantissa } = floatFormat(type.bits);
  const halfOfDropped = integer(1n << BigInt(pick(type, 11, 26)), { bits: type.bits, kind: 'signed' });
  return `T x = __flip(__significand(a), as_I(a) ^ as_I(b)), y = __significand(b);
    I power = __exponent(a) + __exponent(b), gap = __exponent(c) - power;
    I shift = clamp(gap, (I)${-2 * mantissa - 8}, (I)${mantissa + 4});
    T z = __flip(as_T(as_I(__significand(c)) + (shift << MANTISSA)), as_I(c));
    z = __is_zero(c) ? (T)0.0 : z;

    T xHigh = __upper(as_T(as_I(x) + ${halfOfDropped})), xLow = __rounded(x - xHigh);
    T yHigh = __upper(as_T(as_I(y) + ${halfOfDropped})), yLow = __rounded(y - yHigh);
    T product = __rounded(x * y);
    T lost = __rounded(__rounded(__rounded(xHigh * yHigh - product) + xHigh * yLow) + xLow * yHigh) + xLow * yLow;
    T sum = __rounded(z + product);
    T tail = __rounded(__odd_sum(__rounded(__sum_error(z, product, sum)), __rounded(lost)));
    T total = __rounded(sum + tail);
    T result = ldexp(total, (intn)power);
    ${pick(type, '', SUBNORMAL_TIES)}

    M regular = __is_regular(a) & __is_regular(b);
    T special = regular ? c : a * b + c;
    return regular & isfinite(c) & (__is_zero(c) | (gap < ${mantissa + 4})) ? result : special;`;
}

/** A subnormal result was rounded twice, which errs only where the first rounding made a tie. */
const SUBNORMAL_TIES = `
  if (__some(__abs(result) <= MIN_NORMAL)) {
    T error = __sum_error(sum, tail, total), moved = total - ldexp(result, (intn)-power);
    M tie = __abs(moved) == ldexp((T)1.0, (intn)(-BIAS - MANTISSA - power));
    T other = ldexp(total + moved, (intn)power);
    result = tie & (error * moved > 0.0) ? other : result;
  }`;
