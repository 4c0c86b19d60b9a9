/** Exponentials and logarithms. */

import { type Gentype, REALS, SINGLES } from '../gentype';
import { type Definition, define, defineReal, real } from '../template';
import { pick, relaxed, usually, withFineExp2 } from './alternatives';
import { floatPair, parts, polynomial } from './series';

export const LOG2E = real(Math.LOG2E);
export const LN2 = real(Math.LN2);

export function exponentials(): Definition[] {
  return [
    define(REALS, 'T __expm1_near_zero(T r)', (type) => `return r + r * r * ${polynomial(type, 'expm1', 'r')};`),
    // What is left of x - less after n times ln(2).
    define(REALS, 'T __exp_reduced(T x, T less, T n)', (type) => {
      const [high, low] = parts(type, 'ln2');
      return `return __rounded(x - n * ${high}) - n * ${low} - less;`;
    }),
    // exp(x - less) * 2^shift, for a small `less`. It may lose a NaN.
    define(
      REALS,
      'T __exp(T x, T less, int shift)',
      (type) => `x = __limit(x, ${pick(type, '110.0', '760.0')});
        T n = __rint((x - less) * ${LOG2E});
        return __scale(1.0 + __expm1_near_zero(__exp_reduced(x, less, n)), __whole(n) + shift);`,
    ),
    // 2^(n + r) for a whole n.
    define(
      REALS,
      'T __exp2_parts(T n, T r)',
      (type) => `return __scale(1.0 + r * ${polynomial(type, 'exp2', 'r')}, __whole(n));`,
    ),
    // 2^t * exp(e), where `e` is what rounding t lost, and means nothing once t is out of range.
    define(
      SINGLES,
      'T __corrected_exp2(T t, T e)',
      'T power = __exp2(t), corrected = __mad(power, e, power); return __abs(t) < 128.0 ? corrected : power;',
    ),
    ...defineReal(
      'T exp(T x)',
      (type) => `${relaxed(type, 'native_exp(x)')}
        ${withFineExp2(type, byDeviceExp2(Math.E))}
        ${usually(
          type,
          '__abs(x) < 87.0',
          `T shifted = x * ${LOG2E} + 0x1.8p23;
          T power = 1.0 + __expm1_near_zero(__exp_reduced(x, (T)0.0, shifted - 0x1.8p23));
          return as_T(as_I(power) + (as_I(shifted) << MANTISSA));`,
        )}
        T result = __exp(x, (T)0.0, 0);
        return isnan(x) ? x : result;`,
    ),
    ...defineReal(
      'T exp2(T x)',
      (type) => `${relaxed(type, 'native_exp2(x)')}
        ${withFineExp2(type, 'return __exp2(x);')}
        T inside = __limit(x, ${pick(type, '160.0', '1100.0')}), n = __rint(inside);
        T result = __exp2_parts(n, inside - n);
        return isnan(x) ? x : result;`,
    ),
    ...defineReal('T exp10(T x)', (type) => {
      const [high, low] = parts(type, 'log10Of2');
      return `${relaxed(type, 'native_exp10(x)')}
        ${withFineExp2(type, byDeviceExp2(10))}
        T inside = __limit(x, ${pick(type, '48.0', '330.0')}), n = __rint(inside * ${real(Math.log2(10))});
        T r = (__rounded(inside - n * ${high}) - n * ${low}) * ${real(Math.LN10)};
        T result = __scale(1.0 + __expm1_near_zero(r), __whole(n));
        return isnan(x) ? x : result;`;
    }),
    ...defineReal(
      'T expm1(T x)',
      (type) => `T inside = __min(__max(x, (T)-40.0), (T)${pick(type, '110.0', '760.0')});
        T n = __rint(inside * ${LOG2E});
        T part = __rounded(__expm1_near_zero(__exp_reduced(inside, (T)0.0, n)));
        T power = as_T((__whole(n) + BIAS) << MANTISSA), large = __scale(1.0 + part, __whole(n));
        T result = x > 40.0 ? large : power * part + __rounded(power - 1.0);
        return isnan(x) | (__abs(x) < 0x1p-60) ? x : result;`,
    ),
  ];
}

/** base^x. */
function byDeviceExp2(base: number): string {
  const [high, low] = floatPair(-1 / Math.log2(base));
  return `T t = x * ${real(Math.log2(base))}, kept = __rounded(t);
    return __corrected_exp2(t, __mad(kept, (T)${low}, __mad(kept, (T)${high}, x)) * ${real(Math.log(base))});`;
}

export function logarithms(): Definition[] {
  return [
    // The positive number with these bits is 2^__log_power * (1 + __log_fraction), the factor within sqrt(2) of 1.
    define(REALS, 'I __log_power(I bits)', `return (bits - as_I((T)${real(Math.SQRT1_2)})) >> MANTISSA;`),
    define(REALS, 'T __log_fraction(I bits)', 'return __rounded(as_T(bits - (__log_power(bits) << MANTISSA)) - 1.0);'),
    // log(1 + f) - less. It is 2 atanh(s), arranged so that the division's error reaches only the small terms.
    define(
      REALS,
      'T __log1p_near_zero(T f, T less)',
      (type) => `T s = __quotient(f, 2.0 + f), z = s * s, square = 0.5 * f * f;
        return f - __rounded(square - (s * (square + (z + z) * ${polynomial(type, 'atanh', 'z')}) - less));`,
    ),
    // `result` where x is positive and finite, else what every logarithm gives.
    define(
      REALS,
      'T __log_cases(T x, T result)',
      `result = as_I(x) >= INF_BITS ? x : result;
       result = as_I(x) < 0 ? NAN : result;
       return __is_zero(x) ? -INF : result;`,
    ),
    ...logarithm('log', (type) => {
      const [high, low] = parts(type, 'ln2');
      return `k * ${high} + __rounded(rest + k * ${low})`;
    }),
    ...logarithm('log2', () => 'k + (rest + rest * 0.4426950408889634)'),
    ...logarithm('log10', (type) => {
      const [high, low] = parts(type, 'log10Of2');
      return `k * ${high} + __rounded(rest * ${real(Math.LOG10E)} + k * ${low})`;
    }),
    ...defineReal('T log1p(T x)', (type) => {
      const [high, low] = parts(type, 'ln2');
      return `T sum = 1.0 + x, rounded = __rounded(sum), k = (T)__log_power(as_I(sum));
        T excess = (__rounded(rounded - 1.0) - x) / __min(rounded, (T)0x1p100);
        excess = (k == 0.0) | (k > 60.0) ? (T)0.0 : excess;
        T fraction = __log_fraction(as_I(sum));
        T rest = __log1p_near_zero(k == 0.0 ? x : fraction, excess - k * ${low});
        T result = __log_cases(sum, k * ${high} + __rounded(rest));
        return __abs(x) < 0x1p-60 ? x : result;`;
    }),
  ];
}

/** `combine` gives the logarithm of 2^k * exp(rest). */
function logarithm(name: string, combine: (type: Gentype) => string): Definition[] {
  return [
    define(
      REALS,
      `T __${name}_of_bits(I bits)`,
      (type) => `T k = (T)__log_power(bits), rest = __log1p_near_zero(__log_fraction(bits), (T)0.0);
        return ${combine(type)};`,
    ),
    ...defineReal(
      `T ${name}(T x)`,
      // Scaling a GPU's log2 to base 10 rounds too often for the 3 ulp that relaxed math still asks for.
      (type) => `${name === 'log10' ? '' : relaxed(type, `native_${name}(x)`)}
        ${usually(type, '__is_plain(x)', `return __${name}_of_bits(as_I(x));`)}
        return __log_cases(x, __${name}_of_bits(__unbounded(x)));`,
    ),
  ];
}
