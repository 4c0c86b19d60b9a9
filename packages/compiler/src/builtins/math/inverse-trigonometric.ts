/** Arcs of sines, cosines and tangents. */

import { REALS } from '../gentype';
import { type Definition, define, defineReal, real } from '../template';
import { oddSeries, parts } from './series';

const INVERSE_PI = real(1 / Math.PI);

export function inverseTrigonometric(): Definition[] {
  return [
    // So many quarter turns, and the angle `more`.
    define(REALS, 'T __quarters(T count, T more)', (type) => {
      const [high, low] = parts(type, 'halfPi');
      return `return count * ${high} + __rounded(more + count * ${low});`;
    }),
    // asin(|x|) up to a half; beyond it, half of acos(|x|).
    define(
      REALS,
      'T __asin_core(T x)',
      (type) => `T a = __abs(x), z = a > 0.5 ? 0.5 * (1.0 - a) : a * a, root = __sqrt(z), s = a > 0.5 ? root : a;
        return ${oddSeries(type, 'asin', 's', 'z')};`,
    ),
    ...defineReal(
      'T asin(T x)',
      `T core = __asin_core(x), steep = __quarters((T)1.0, -2.0 * core);
       T result = __flip(__abs(x) > 0.5 ? steep : core, as_I(x));
       return (as_I(x) & MAGNITUDE_MASK) > ONE_BITS ? NAN : result;`,
    ),
    ...defineReal(
      'T acos(T x)',
      `T core = __flip(__asin_core(x), as_I(x));
       M steep = __abs(x) > 0.5;
       T result = __quarters(steep ? (x < 0.0 ? (T)2.0 : (T)0.0) : (T)1.0, steep ? 2.0 * core : -core);
       return (as_I(x) & MAGNITUDE_MASK) > ONE_BITS ? NAN : result;`,
    ),
    define(REALS, 'T __atan_core(T t)', (type) => `T z = t * t; return ${oddSeries(type, 'atan', 't', 'z')};`),
    ...defineReal(
      'T atan(T x)',
      `T a = __abs(x), inverse = 1.0 / __min(a, (T)0x1p100);
       T core = __atan_core(a > 1.0 ? inverse : a), steep = __quarters((T)1.0, -core);
       T result = __flip(a > 1.0 ? steep : core, as_I(x));
       return isnan(x) ? x : result;`,
    ),
    // `steep` compares floats, not bits, so that a device which flushes subnormals does so there as in the ratio.
    ...defineReal(
      'T atan2(T y, T x)',
      `I across = as_I(x) & MAGNITUDE_MASK, up = as_I(y) & MAGNITUDE_MASK;
        T smaller = as_T(__min(across, up)), larger = as_T(__max(across, up));
        T ratio = smaller / larger;
        ratio = across == up ? (T)1.0 : ratio;
        ratio = smaller == 0.0 ? (T)0.0 : ratio;
        T core = __flip(__atan_core(ratio), as_I(x));
        M steep = as_T(up) > as_T(across);
        T count = steep ? (T)1.0 : as_I(x) < 0 ? (T)2.0 : (T)0.0;
        T result = copysign(__quarters(count, steep ? -core : core), y);
        return __max(across, up) > INF_BITS ? NAN : result;`,
    ),
    ...['asin', 'acos', 'atan'].flatMap((name) => defineReal(`T ${name}pi(T x)`, `return ${name}(x) * ${INVERSE_PI};`)),
    ...defineReal('T atan2pi(T y, T x)', `return atan2(y, x) * ${INVERSE_PI};`),
  ];
}
