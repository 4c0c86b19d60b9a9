/** Sine, cosine and tangent. An angle is reduced to a count of quarter turns and a rest within an eighth of a turn. */

import { type Gentype, laneSelectors, REALS } from '../gentype';
import type { DataTable } from '../overload';
import { type Definition, define, defineReal, integer, real } from '../template';
import { pick, relaxed } from './alternatives';
import { TWO_OVER_PI } from './coefficients';
import { oddSeries, parts, polynomial } from './series';

export const PI = real(Math.PI);
const QUARTER_PI_FRACTION = 0xc90fdaa22168c235n;

/** The words of 2 / pi, after one of zeros. */
function twoOverPiWords(bits: number): string[] {
  const digits = TWO_OVER_PI.match(new RegExp(`.{${bits / 4}}`, 'g')) ?? [];
  return ['0', ...digits].map((word) => `0x${word}${bits === 64 ? 'UL' : 'U'}`);
}

export const TRIGONOMETRIC_DATA: DataTable = {
  __two_over_pi: () => `constant ulong __two_over_pi[] = {${twoOverPiWords(64).join(', ')}};`,
};

export function trigonometric(): Definition[] {
  const reduce = 'I turns; T r = __reduce(__abs(x), &turns);';
  const reducePi = 'I turns; T r = __reduce_pi(__abs(x), &turns);';
  return [
    define(REALS, 'T __reduce_huge(T x, I *turns)', payneHanek),
    // Cody and Waite's reduction of a size. What is not finite gives NaN.
    define(REALS, 'T __reduce(T x, I *turns)', (type) => {
      const steps = parts(type, 'halfPiParts').map((part) => `r = __rounded(r - n * ${part});`);
      return `T n = __rint(x * ${real(2 / Math.PI)}), r = x;
        ${steps.join('\n')}
        I count = __whole(n);
        M huge = as_I(x) > as_I((T)${pick(type, '6400.0', '0x1p20')});
        if (__some(huge)) {
          I hugeCount;
          T hugeRest = __reduce_huge(x, &hugeCount);
          count = huge ? hugeCount : count;
          r = huge ? hugeRest : r;
          r = isfinite(x) ? r : NAN;
        }
        *turns = count;
        return r;`;
    }),
    // The same for a count of half turns, where all but the last product is exact.
    define(
      REALS,
      'T __reduce_pi(T x, I *turns)',
      `T inside = __rounded(x - 2.0 * __floor(0.5 * x)), n = __rint(2.0 * inside);
       *turns = __whole(n);
       T r = __rounded(inside - 0.5 * n) * ${PI};
       return isfinite(x) ? r : NAN;`,
    ),
    define(
      REALS,
      'T __sine(T r, I turns)',
      (type) => `T z = r * r;
        T sine = ${oddSeries(type, 'sin', 'r', 'z')};
        T cosine = 1.0 + z * (z * ${polynomial(type, 'cos', 'z')} - 0.5);
        return __flip((turns & 1) == 0 ? sine : cosine, turns << (BITS - 2));`,
    ),
    define(
      REALS,
      'T __tangent(T r, I turns)',
      (type) => `T z = r * r, tangent = ${oddSeries(type, 'tan', 'r', 'z')}, inverse = -1.0 / tangent;
        return (turns & 1) == 0 ? tangent : inverse;`,
    ),
    ...defineReal(
      'T sin(T x)',
      (type) => `${relaxed(type, 'native_sin(x)')} ${reduce} return __flip(__sine(r, turns), as_I(x));`,
    ),
    ...defineReal('T cos(T x)', (type) => `${relaxed(type, 'native_cos(x)')} ${reduce} return __sine(r, turns + 1);`),
    ...defineReal(
      'T sincos(T x, T *out)',
      (type) => `${pick(type, 'if (__setting_fast_math()) { *out = native_cos(x); return native_sin(x); }', '')}
        ${reduce}
        *out = __sine(r, turns + 1);
        return __flip(__sine(r, turns), as_I(x));`,
    ),
    ...defineReal(
      'T tan(T x)',
      (type) => `${relaxed(type, 'native_tan(x)')} ${reduce} return __flip(__tangent(r, turns), as_I(x));`,
    ),
    // The specification fixes the signs of the zeros and poles.
    ...defineReal(
      'T sinpi(T x)',
      `${reducePi} T sine = __sine(r, turns); return __flip(__is_zero(sine) ? (T)0.0 : sine, as_I(x));`,
    ),
    ...defineReal(
      'T cospi(T x)',
      `${reducePi} T cosine = __sine(r, turns + 1); return __is_zero(cosine) ? (T)0.0 : cosine;`,
    ),
    ...defineReal(
      'T tanpi(T x)',
      `${reducePi}
       T tangent = __tangent(r, turns), edge = __flip((turns & 1) == 0 ? (T)0.0 : INF, turns << (BITS - 2));
       return __flip(__is_zero(r) ? edge : tangent, as_I(x));`,
    ),
  ];
}

/**
 * Payne and Hanek's reduction, in integers: the significand times the three words of 2 / pi that matter at this
 * exponent. The top two bits of the product count quarter turns, and the rest is the fraction of one.
 */
function payneHanek(type: Gentype): string {
  const word = (offset: number): string => {
    if (type.bits === 64) {
      return `(U)(${laneSelectors(type.lanes).map((lane) => `__two_over_pi[index${lane} + ${offset}]`)})`;
    }
    // A few selects, since a table would put every shader that has a sine through memory.
    const words = twoOverPiWords(32).slice(offset, offset + 5);
    return words.map((value, at) => `${at < 4 ? `index == ${at} ? ` : ''}(U)${value}`).join(' : ');
  };
  const window = (at: number): string => `(word${at} << shift) | ((word${at + 1} >> 1) >> (BITS - 1 - shift))`;
  const quarterPi = integer(QUARTER_PI_FRACTION >> BigInt(64 - type.bits), { bits: type.bits, kind: 'unsigned' });
  return `U skipped = (U)__max((as_I(x) >> MANTISSA) - (BIAS + MANTISSA + 2 - BITS), (I)0);
    U index = skipped >> ${Math.log2(type.bits)}, shift = skipped & (BITS - 1);
    ${[0, 1, 2, 3].map((offset) => `U word${offset} = ${word(offset)};`).join('\n')}
    U first = ${window(0)}, second = ${window(1)}, third = ${window(2)};
    U m = (U)((as_I(x) & MANTISSA_MASK) | MIN_NORMAL_BITS);
    U carried = mul_hi(m, third), middle = m * second + carried;
    U top = m * first + mul_hi(m, second) + (middle < carried ? (U)1 : (U)0);

    U high = (top << 2) | (middle >> (BITS - 2)), low = (middle << 2) | ((m * third) >> (BITS - 2));
    I negative = (I)high >> (BITS - 1);
    *turns = (I)(top >> (BITS - 2)) - negative;
    high ^= (U)negative;
    low ^= (U)negative;
    U zeros = clz(high);
    U size = mul_hi((high << zeros) | ((low >> 1) >> (BITS - 1 - zeros)), (U)${quarterPi});
    return __flip((T)size * as_T(((BIAS + 1 - BITS) - (I)zeros) << MANTISSA), negative);`;
}
