/** Powers and roots. */

import { FLOATS, floatFormat, type Gentype, REALS, SINGLES } from '../gentype';
import { type Definition, define, defineReal, real, throughFloat } from '../template';
import { pick, relaxed, usually, withFineExp2 } from './alternatives';
import { LN2, LOG2E } from './exponential';
import { leadingBits } from './primitives';
import { floatPair, oddSeries, parts, polynomial } from './series';

/** Known exponents that take a few multiplications. Each is right for zeros, infinities and NaN too. */
const SMALL_POWERS = {
  0: '(T)1.0',
  1: 'x',
  2: 'x * x',
  3: 'x * x * x',
  4: '(x * x) * (x * x)',
  5: '(x * x) * (x * x) * x',
};

export function powers(): Definition[] {
  return [
    define(REALS, 'T __power(T x, T yHigh, T yLow)', positivePower),
    define(SINGLES, 'T __plain_power(T x, T y)', plainPower),
    // |x|^y, for any x and y but NaN.
    define(
      REALS,
      'T __power_of_size(T x, T y)',
      (type) => `T inside = __limit(y, ${pick(type, '0x1p40', '0x1p70')}), high = __upper(inside);
        ${withFineExp2(type, fusedPower(type))}
        return __power_edges(x, y, __power(x, high, inside - high));`,
    ),
    // `result`, or where x is zero or infinite, the limit there.
    define(
      REALS,
      'T __power_edges(T x, T y, T result)',
      `T edge = __is_zero(x) == (as_I(y) < 0) ? INF : (T)0.0;
       return __is_regular(x) ? result : edge;`,
    ),
    // x^y from `size`, which is |x|^y.
    define(
      REALS,
      'T __signed_power(T x, T y, T size)',
      `M whole = __trunc(y) == y, odd = whole & (__trunc(0.5 * y) != 0.5 * y);
       size = __flip(size, odd ? as_I(x) : (I)0);
       return (as_I(x) < 0) & __is_regular(x) & !whole ? NAN : size;`,
    ),
    ...defineReal(
      'T pow(T x, T y)',
      (type) => `${knownPowers('y')}
        if (__is_constant(y) && __every(y == 0.5)) return x == -INF ? INF : __is_zero(x) ? (T)0.0 : __sqrt(x);
        ${relaxed(type, '__signed_power(x, y, native_powr(__abs(x), y))')}
        ${plainCase(type)}
        T result = __signed_power(x, y, __power_of_size(x, y));
        result = isunordered(x, y) ? NAN : result;
        return __is_zero(y) | (as_I(x) == ONE_BITS) ? (T)1.0 : result;`,
    ),
    ...defineReal(
      'T powr(T x, T y)',
      (type) => `${relaxed(type, 'native_powr(x, y)')}
        ${plainCase(type)}
        T result = __power_of_size(x, y);
        M negative = (as_I(x) < 0) & !__is_zero(x);
        M undefined = (__is_zero(y) & !__is_regular(x)) | ((x == 1.0) & isinf(y));
        return negative | undefined | isunordered(x, y) ? NAN : result;`,
    ),
    ...defineReal(
      'T pown(T x, intn n)',
      `${knownPowers('n')}
       T high = __upper((T)__min(n, (intn)0x7fffff00));
       T size = __power_edges(x, (T)n, __power(x, high, (T)(n - (intn)high)));
       T result = isnan(x) ? x : __flip(size, as_I(x) & ((I)n << (BITS - 1)));
       return (I)n == 0 ? (T)1.0 : result;`,
    ),
    ...defineReal(
      'T rootn(T x, intn n)',
      `T degree = (T)n, high = __upper(1.0 / degree);
       T size = __power_edges(x, degree, __power(x, high, __rounded(1.0 - high * degree) / degree));
       I odd = (I)n << (BITS - 1);
       M undefined = ((I)n == 0) | isnan(x) | ((as_I(x) < 0) & !__is_zero(x) & (odd == 0));
       T result = __flip(size, as_I(x) & odd);
       return undefined ? NAN : result;`,
    ),
    ...roots(),
  ];
}

function knownPowers(exponent: string): string {
  const cases = Object.entries(SMALL_POWERS).map(
    ([power, value]) => `if (__every(${exponent} == ${power})) return ${value};`,
  );
  return `if (__is_constant(${exponent})) { ${cases.join('\n')} }`;
}

/**
 * |x|^(yHigh + yLow) for a regular x and a short `yHigh`. The exponent's range multiplies the logarithm's error, so
 * that is worked out to more bits than the type has, as a sum whose leading term is short enough to multiply exactly.
 */
function positivePower(type: Gentype): string {
  const [factorHigh, factorLow] = parts(type, 'twoThirdsLog2e');
  return `I bits = __unbounded(x);
    T k = (T)__log_power(bits), f = __log_fraction(bits);

    T inverse = 1.0 / (2.0 + f), s = f * inverse, z = s * s;
    T sHigh = as_T(as_I(s) & ${leadingBits(type.bits, pick(type, 8, 17))}), fHigh = __upper(f);
    T sLow = (__rounded(__rounded(f - 2.0 * sHigh) - sHigh * fHigh) - sHigh * __rounded(f - fHigh)) * inverse;

    T square = sHigh * sHigh, cube = square * sHigh, triple = 3.0 * sHigh;
    T head = __upper(triple + cube);
    T tail = __rounded(__rounded(triple - head) + cube)
      + (sLow * (3.0 + (z + s * sHigh + square)) + s * z * z * ${polynomial(type, 'longAtanh', 'z')});

    T lead = head * ${factorHigh};
    T rest = __rounded(head * ${factorLow} + tail * (${LOG2E} * 2.0 / 3.0));
    T logHigh = __upper(k + (lead + rest));
    T logLow = __rounded(__rounded(__rounded(k - logHigh) + lead) + rest);

    T high = __rounded(yHigh * logHigh), low = __rounded(yLow * logHigh + (yHigh + yLow) * logLow);
    T n = __rint(__limit(high + low, ${pick(type, '160.0', '1100.0')}));
    return __exp2_parts(n, __limit(__rounded(high - n) + low, 0.75));`;
}

/**
 * The same for the exponent `inside`, where a fused `mad` gives each product's error.
 * Near either end of the range `t` stays inside, so that the correction decides whether the result does.
 */
function fusedPower(type: Gentype): string {
  const [factorHigh, factorLow] = floatPair(2 * Math.LOG2E);
  return `I bits = __unbounded(x);
    T k = (T)__log_power(bits), f = __log_fraction(bits);
    T inverse = native_recip(2.0 + f), s = __rounded(f * inverse), z = s * s;
    T sLow = __mad(-s, f, __mad(s, (T)-2.0, f)) * inverse;
    T tail = __mad(z, __mad(s, ${polynomial(type, 'atanh', 'z')}, sLow), sLow);
    T logHigh = __rounded(__mad(s, (T)${factorHigh}, k));
    T logLow = __mad(tail, (T)${factorHigh}, __mad(s, (T)${factorLow}, __mad(s, (T)${factorHigh}, __rounded(k - logHigh))));
    T t = __min(inside * (logHigh + logLow), (T)0x1.fffffep6);
    t = __abs(t + 126.0) < 0x1p-12 ? (T)-126.0 : t;
    return __power_edges(x, y, __corrected_exp2(t, __mad(inside, logLow, __mad(inside, logHigh, -t)) * ${LN2}));`;
}

/** Whole powers take the longer way, since kernels expect pow(10, 2) to be 100. Zero does not, since pictures are full of it. */
function plainCase(type: Gentype): string {
  return usually(
    type,
    '(__is_plain(x) | (x == 0.0)) & (__abs(y) < 8.0) & (__trunc(y) != y)',
    'T power = __plain_power(x, y), ofZero = y > 0.0 ? (T)0.0 : INF; return x == 0.0 ? ofZero : power;',
  );
}

/** For a small y, whose product with the logarithm of x's significand is too small to need more bits. */
function plainPower(type: Gentype): string {
  return `T k = (T)__log_power(as_I(x)), f = __log_fraction(as_I(x)), s = f / (2.0 + f), z = s * s;
    T rest = y * (${oddSeries(type, 'atanh', 's', 'z')} * ${real(2 * Math.LOG2E)});
    T yHigh = __upper(y), high = yHigh * k, low = (y - yHigh) * k + rest;
    T n = __rint(high + low);
    return __exp2_parts(__limit(n, 160.0), (high - n) + low);`;
}

function roots(): Definition[] {
  return [
    define(FLOATS, 'T sqrt(T x)', ({ element }) =>
      element === 'half' ? 'return (T)__sqrt((floatn)x);' : 'return __sqrt(x);',
    ),
    define(
      REALS,
      'T rsqrt(T x)',
      (type) => `${pick(type, 'if (__setting_gpu()) return __rsqrt(x);', '')} return 1.0 / __sqrt(x);`,
    ),
    throughFloat('T rsqrt(T x)'),
    ...defineReal(
      'T cbrt(T x)',
      (type) => `I exponent = __exponent(x), third = __whole(__floor(((T)exponent + 0.5) * ${real(1 / 3)}));
        T m = as_T(as_I(__significand(x)) + ((exponent - 3 * third) << MANTISSA));
        T root = ${polynomial(type, 'cbrt', 'm')};
        ${'root -= __rounded(__rounded(root * root * root - m) / (3.0 * root * root));'.repeat(pick(type, 2, 3))}
        T result = __flip(as_T(as_I(root) + (third << MANTISSA)), as_I(x));
        return __is_regular(x) ? result : x;`,
    ),
    ...defineReal('T hypot(T x, T y)', (type) => {
      const { bias } = floatFormat(type.bits);
      const [edge, shift] = [Math.floor(bias * 0.4), Math.floor(bias * 0.7)];
      return `if (__setting_fast_math()) return __sqrt(x * x + y * y);
        T larger = __max(__abs(x), __abs(y));
        T scale = larger > 0x1p${edge} ? (T)0x1p-${shift} : larger < 0x1p-${edge} ? (T)0x1p${shift} : (T)1.0;
        T a = __rounded(__abs(x) * scale), b = __rounded(__abs(y) * scale);
        T result = __sqrt(a * a + b * b) * as_T((ONE_BITS - as_I(scale)) + ONE_BITS);
        result = isunordered(x, y) ? NAN : result;
        return isinf(x) | isinf(y) ? INF : result;`;
    }),
  ];
}
