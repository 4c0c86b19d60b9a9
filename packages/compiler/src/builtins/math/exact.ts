/** The functions whose results are exact: rounding, signs, exponents and remainders. */

import { FLOATS, REALS } from '../gentype';
import { type Definition, define, defineReal, withScalars } from '../template';
import { pick } from './alternatives';

const OPERATORS = { fabs: '__abs', floor: '__floor', ceil: '__ceil', trunc: '__trunc', rint: '__rint' };

export function exactFunctions(): Definition[] {
  return [...rounding(), ...choices(), ...exponents(), ...remainders()];
}

function rounding(): Definition[] {
  const below = (power: number): string => `as_T((I)(as_I((T)0x1p${power}) - (I)1))`;
  return [
    ...Object.entries(OPERATORS).map(([name, operator]) => define(FLOATS, `T ${name}(T x)`, `return ${operator}(x);`)),
    ...defineReal('T round(T x)', `return __trunc(x + copysign(${below(-1)}, x));`),
    // The special results are chosen as bits, since a driver may take one zero for the other.
    define(
      FLOATS,
      'T fract(T x, T *out)',
      `T whole = __floor(x);
       *out = whole;
       T part = __min(x - whole, ${below(0)});
       I size = as_I(x) & MAGNITUDE_MASK;
       I special = size > INF_BITS ? as_I(x) : (I)(as_I(x) & SIGN_MASK);
       return as_T((I)((size < INF_BITS) & (size != (I)0) ? as_I(part) : special));`,
    ),
    ...defineReal(
      'T modf(T x, T *out)',
      `T whole = __trunc(x);
       *out = whole;
       return copysign(isinf(x) ? (T)0.0 : x - whole, x);`,
    ),
  ];
}

function choices(): Definition[] {
  return [
    define(FLOATS, 'T copysign(T x, T y)', 'return as_T((I)((as_I(x) & MAGNITUDE_MASK) | (as_I(y) & SIGN_MASK)));'),
    ...(['min', 'max'] as const).flatMap((which) => [
      define(FLOATS, `T f${which}(T x, T y)`, `return __f${which}(x, y);`),
      withScalars(FLOATS, `T f${which}(T x, S y)`),
      define(FLOATS, `T ${which}mag(T x, T y)`, () => {
        const beats = which === 'min' ? '<' : '>';
        return `I a = as_I(x) & MAGNITUDE_MASK, b = as_I(y) & MAGNITUDE_MASK;
          T tie = __f${which}(x, y);
          return (a == b) | isunordered(x, y) ? tie : a ${beats} b ? x : y;`;
      }),
    ]),
    ...defineReal('T fdim(T x, T y)', 'T gap = x > y ? x - y : (T)0.0; return isunordered(x, y) ? NAN : gap;'),
    define(FLOATS, 'T nan(U code)', 'return as_T((I)(as_I(NAN) | ((I)code & MANTISSA_MASK)));'),
    // Sign and magnitude become two's complement, where neighbours differ by 1.
    define(
      FLOATS,
      'T nextafter(T x, T y)',
      `I from = as_I(x), to = as_I(y);
       I start = from < (I)0 ? (I)(SIGN_MASK - from) : from;
       I goal = to < (I)0 ? (I)(SIGN_MASK - to) : to;
       I next = start < goal ? (I)(start + (I)1) : (I)(start - (I)1);
       I bits = next == (I)0 ? (I)(from & SIGN_MASK) : next < (I)0 ? (I)(SIGN_MASK - next) : next;
       bits = start == goal ? to : bits;
       return as_T((I)(isunordered(x, y) ? as_I(NAN) : bits));`,
    ),
  ];
}

function exponents(): Definition[] {
  return [
    ...defineReal(
      'T ldexp(T x, intn k)',
      `I power = __exponent(x) + (I)clamp(k, -4096, 4096);
       T size = __scale(__significand(x), clamp(power, (I)(-BIAS - MANTISSA - 2), (I)(BIAS + 1)));
       return __is_regular(x) ? __flip(size, as_I(x)) : x;`,
    ),
    withScalars(FLOATS, 'T ldexp(T x, int k)'),
    ...defineReal(
      'T frexp(T x, intn *power)',
      `M regular = __is_regular(x);
       I exponent = __exponent(x) + 1;
       T fraction = __flip(__significand(x) * 0.5, as_I(x));
       *power = (intn)(regular ? exponent : (I)0);
       return regular ? fraction : x;`,
    ),
    ...defineReal(
      'intn ilogb(T x)',
      `I exponent = __exponent(x);
       I special = __is_zero(x) ? (I)(-0x7fffffff - 1) : (I)0x7fffffff;
       return (intn)(__is_regular(x) ? exponent : special);`,
    ),
    ...defineReal(
      'T logb(T x)',
      `T exponent = (T)__exponent(x);
       T special = __is_zero(x) ? -INF : __abs(x);
       return __is_regular(x) ? exponent : special;`,
    ),
  ];
}

function remainders(): Definition[] {
  return [
    // x mod y, to the quotient toward zero or the nearest one, by long division on the significands.
    // A round takes as many bits as keep its products exact.
    // The quotient's digit is never too small, and one too large is put right.
    define(REALS, 'T __modulo(T x, T y, int nearest, I *quotient)', (type) => {
      const [roundBits, surplus] = pick(type, [10, '0x1.00001p0'], [24, '0x1.000000000001p0']);
      return `M divides = __is_regular(x) & __is_regular(y) & (__exponent(x) >= __exponent(y) - 1);
        T rest = __significand(x), divisor = __significand(y);
        T high = __upper(divisor), low = divisor - high, inverse = ${surplus} / divisor;
        I left = __exponent(x) - __exponent(y), digits = (I)0;
        left = divides ? left : (I)0;
        do {
          I count = __min(left, (I)${roundBits});
          rest *= as_T((count + BIAS) << MANTISSA);
          T digit = __floor(rest * inverse);
          rest = __rounded(__rounded(rest - digit * high) - digit * low);
          digits = (digits << count) + (I)digit - (rest < 0.0 ? (I)1 : (I)0);
          rest = rest < 0.0 ? rest + divisor : rest;
          left -= count;
        } while (__some(left > 0));
        if (nearest) {
          M up = (2.0 * rest > divisor) | ((2.0 * rest == divisor) & ((digits & 1) != 0));
          rest = up ? rest - divisor : rest;
          digits = up ? digits + 1 : digits;
        }
        *quotient = divides ? digits : (I)0;
        T scaled = __scale(rest, __exponent(y));
        T result = __flip(rest == 0.0 ? (T)0.0 : scaled, as_I(x));
        result = divides ? result : x;
        return isfinite(x) & !__is_zero(y) & !isnan(y) ? result : NAN;`;
    }),
    ...defineReal('T fmod(T x, T y)', 'I quotient; return __modulo(x, y, 0, &quotient);'),
    ...defineReal('T remainder(T x, T y)', 'I quotient; return __modulo(x, y, 1, &quotient);'),
    ...defineReal(
      'T remquo(T x, T y, intn *quotient)',
      `I digits;
       T rest = __modulo(x, y, 1, &digits);
       digits &= 0x7f;
       *quotient = (intn)((as_I(x) ^ as_I(y)) < 0 ? -digits : digits);
       return rest;`,
    ),
  ];
}
