/** The error and gamma functions. */

import { REALS } from '../gentype';
import { type Definition, define, defineReal, real } from '../template';
import { pick } from './alternatives';
import { polynomial } from './series';
import { PI } from './trigonometric';

/** Stirling's series holds from here on. Below, the recurrence steps down to [1, 2). */
const STIRLING_FROM = 8;

export function special(): Definition[] {
  return [...errorFunctions(), ...gammaFunctions()];
}

function errorFunctions(): Definition[] {
  return [
    define(
      REALS,
      'T __erfc_of_size(T x)',
      (type) => `T a = __min(__abs(x), (T)${pick(type, '10.4', '27.4')}), t = (a - 3.0) / (a + 3.0), high = __upper(a);
        T factor = ${polynomial(type, 'erfc', 't')} / (1.0 + 2.0 * a);
        return __exp(-high * high, __rounded(a - high) * (a + high), 0) * factor;`,
    ),
    ...defineReal(
      'T erf(T x)',
      (type) => `T z = x * x, small = x * ${polynomial(type, 'erf', 'z')};
        T large = __flip(1.0 - __erfc_of_size(x), as_I(x));
        return isnan(x) ? x : z < 1.0 ? small : large;`,
    ),
    ...defineReal(
      'T erfc(T x)',
      'T tail = __erfc_of_size(x); return isnan(x) ? x : x < 0.0 ? 2.0 - tail : x == 0.0 ? (T)1.0 : tail;',
    ),
  ];
}

function gammaFunctions(): Definition[] {
  const steps = Array.from({ length: STIRLING_FROM - 1 }, (_, index) => `__max(a - ${index + 1}.0, (T)1.0)`);
  return [
    // Below STIRLING_FROM, gamma(a) is __gamma_steps(a) / (1 + __gamma_excess(a)), and over a if a is below 1.
    define(REALS, 'T __gamma_steps(T a)', `return ${steps.join(' * ')};`),
    define(
      REALS,
      'T __gamma_excess(T a)',
      (type) => `T f = __rounded(a - __floor(a)); return f * (f - 1.0) * ${polynomial(type, 'gamma', 'f')};`,
    ),
    define(
      REALS,
      'T __stirling(T a)',
      (type) => `T inverse = 1.0 / a, w = inverse * inverse; return inverse * ${polynomial(type, 'stirling', 'w')};`,
    ),
    // gamma(|x|) is kept as the two factors `first` and `second`, so that its reflection does not overflow.
    ...defineReal(
      'T tgamma(T x)',
      (type) => `T a = __min(__abs(x), (T)${pick(type, '44.0', '190.0')});
        M stepped = a < ${STIRLING_FROM}.0;
        T root = __power_of_size(a, 0.5 * (a - 0.5));
        T small = __gamma_steps(a) / (1.0 + __gamma_excess(a));
        T large = root * __exp(-a, -__stirling(a), 0) * ${real(Math.sqrt(2 * Math.PI))};
        T first = __rounded(stepped ? small : large), second = stepped ? (T)1.0 : root;
        T direct = first * second, tiny = first / a, sine = sinpi(x);
        T reflected = __rounded(${PI} / ((a < 1.0 ? sine : a * sine) * first)) / second;
        T result = as_I(x) < 0 ? reflected : a < 1.0 ? tiny : direct;
        result = a < 0x1p-60 ? 1.0 / x : result;
        return isnan(x) | ((x < 0.0) & (__floor(x) == x)) ? NAN : result;`,
    ),
    ...defineReal(
      'T lgamma_r(T x, intn *sign)',
      `T a = __abs(x), sine = sinpi(x), logarithm = log(a);
       T small = log(__gamma_steps(a)) - log1p(__gamma_excess(a)) - (a < 1.0 ? logarithm : (T)0.0);
       T large = (a - 0.5) * (logarithm - 1.0) + (__stirling(a) + ${real(Math.log(2 * Math.PI) / 2 - 0.5)});
       T direct = a < ${STIRLING_FROM}.0 ? small : large;
       T reflected = -log(__abs(sine) * ${real(1 / Math.PI)}) - logarithm - direct;
       M pole = isinf(x) | ((x <= 0.0) & (__floor(x) == x));
       I negative = (as_I(x) < 0) & (as_I(sine) < 0) ? (I)-1 : (I)1;
       *sign = (intn)(isnan(x) | (pole & (x != INF)) ? (I)0 : negative);
       T result = x < -0x1p-60 ? reflected : direct;
       return isnan(x) ? x : pole ? INF : result;`,
    ),
    ...defineReal('T lgamma(T x)', 'intn sign; return lgamma_r(x, &sign);'),
  ];
}
