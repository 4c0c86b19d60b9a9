/** Hyperbolic functions and their inverses. */

import { type Definition, defineReal } from '../template';
import { LN2 } from './exponential';
import { oddSeries } from './series';

/** Beyond this, 1 is lost beside the number in either precision, and its square is still a float. */
const LARGE = '0x1p60';

export function hyperbolic(): Definition[] {
  const halves = 'T a = __abs(x), rising = __exp(a, (T)0.0, -1), falling = 0.25 / __min(rising, (T)0x1p100);';
  return [
    ...defineReal(
      'T sinh(T x)',
      (type) => `${halves}
        T z = a * a, small = ${oddSeries(type, 'sinh', 'a', 'z')};
        T result = __flip(a < 1.0 ? small : rising - falling, as_I(x));
        return isnan(x) ? x : result;`,
    ),
    ...defineReal('T cosh(T x)', `${halves} return isnan(x) ? x : rising + falling;`),
    ...defineReal(
      'T tanh(T x)',
      (type) => `T a = __abs(x), z = a * a, small = ${oddSeries(type, 'tanh', 'a', 'z')};
        T large = 1.0 - 2.0 / (__exp(2.0 * __min(a, (T)30.0), (T)0.0, 0) + 1.0);
        T result = __flip(a < 0.625 ? small : large, as_I(x));
        return isnan(x) ? x : result;`,
    ),
    ...defineReal(
      'T asinh(T x)',
      `T a = __abs(x), z = a * a, moderate = a + z / (1.0 + __sqrt(1.0 + z));
       T size = log1p(a < ${LARGE} ? moderate : a) + (a < ${LARGE} ? (T)0.0 : (T)${LN2});
       return __flip(size, as_I(x));`,
    ),
    ...defineReal(
      'T acosh(T x)',
      `T t = __rounded(x - 1.0), moderate = t + __sqrt(t * t + 2.0 * t);
       T result = log1p(x < ${LARGE} ? moderate : x) + (x < ${LARGE} ? (T)0.0 : (T)${LN2});
       return as_I(x) < ONE_BITS ? NAN : result;`,
    ),
    ...defineReal(
      'T atanh(T x)',
      `T a = __abs(x), twice = a + a, ratio = twice / (1.0 - a);
       T size = 0.5 * log1p(a < 0.5 ? twice + a * ratio : ratio);
       I bits = as_I(a);
       return __flip(bits > ONE_BITS ? NAN : bits == ONE_BITS ? INF : size, as_I(x));`,
    ),
  ];
}
