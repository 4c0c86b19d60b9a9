/**
 * `native_` functions, which are WGSL's on the GPU and short polynomials on the CPU, and `half_` functions, which are
 * the quickest that stay within 8192 ulp. Zeros and negative numbers give what the full functions give, as they do on
 * vendors' drivers, because real kernels take `native_powr` of black. Subnormal arguments and results may count as zero.
 */

import { SINGLES } from '../gentype';
import { type Definition, define, real } from '../template';
import { LN2, LOG2E } from './exponential';
import { oddSeries, parts, polynomial } from './series';
import { PI } from './trigonometric';

const LOG10_OF_2 = real(Math.log10(2));
const LOG2_OF_10 = real(Math.log2(10));

export function nativeFunctions(): Definition[] {
  const same = (signature: string, expression: string): Definition[] =>
    ['native', 'half'].map((prefix) => define(SINGLES, `T ${prefix}_${signature}`, `return ${expression};`));
  const one = (signature: string, expression: string): Definition =>
    define(SINGLES, `T ${signature}`, `return ${expression};`);
  return [
    one('native_divide(T x, T y)', '__quotient(x, y)'),
    one('half_divide(T x, T y)', 'x / y'),
    ...same('recip(T x)', '1.0 / x'),
    ...same('sqrt(T x)', '__sqrt(x)'),
    ...same('rsqrt(T x)', 'rsqrt(x)'),

    define(
      SINGLES,
      'T __quick_exp2(T x)',
      (type) => `if (__setting_gpu()) return __exp2(x);
        T inside = __min(x, (T)128.0), n = __rint(inside), r = inside - n;
        T fraction = 1.0 + r * ${polynomial(type, 'quickExp2', 'r')};
        T result = as_T(as_I(fraction) + (as_I(n + 0x1.8p23) << MANTISSA));
        return x < -126.0 ? (T)0.0 : result;`,
    ),
    define(
      SINGLES,
      'T native_exp2(T x)',
      'T result = __quick_exp2(x); if (__setting_fast_math() || __setting_fine_exp2()) return result; return isnan(x) ? x : result;',
    ),
    one('native_exp(T x)', `native_exp2(x * ${LOG2E})`),
    one('native_exp10(T x)', `native_exp2(x * ${LOG2_OF_10})`),

    define(
      SINGLES,
      'T __series_log2(T x)',
      (type) => `T f = __log_fraction(as_I(x)), s = f / (2.0 + f), z = s * s;
        return (T)__log_power(as_I(x)) + s * ${polynomial(type, 'quickLog2', 'z')};`,
    ),
    one('__quick_log2(T x)', '__setting_gpu() ? __log2(x) : __series_log2(x)'),
    // As `__log_cases`, but a subnormal number counts as zero.
    define(
      SINGLES,
      'T __quick_log_cases(T x, T result)',
      `result = as_I(x) >= INF_BITS ? x : result;
       result = as_I(x) < 0 ? NAN : result;
       return (as_I(x) & MAGNITUDE_MASK) < MIN_NORMAL_BITS ? -INF : result;`,
    ),
    one('native_log2(T x)', '__quick_log_cases(x, __quick_log2(x))'),
    one('native_log(T x)', `native_log2(x) * ${LN2}`),
    one('native_log10(T x)', `native_log2(x) * ${LOG10_OF_2}`),
    define(
      SINGLES,
      'T native_powr(T x, T y)',
      `if (__is_constant(y) && __every(y == 2.0)) return x * x;
       T result = __quick_exp2(y * __quick_log2(x));
       T ofZero = y > 0.0 ? (T)0.0 : y == 0.0 ? (T)1.0 : INF;
       return x > 0.0 ? result : x == 0.0 ? ofZero : NAN;`,
    ),

    // The sine of x, less `count` half turns, of which `turns` decides the sign.
    define(SINGLES, 'T __quick_sine(T x, T count, T turns)', (type) => {
      const [high, ...low] = parts(type, 'halfPiParts');
      return `T r = (x - count * (2.0 * ${high})) - count * (2.0 * (${low.join(' + ')}));
        r = r > 1.6 ? (T)1.6 : r < -1.6 ? (T)-1.6 : r;
        T z = r * r;
        return __flip(${oddSeries(type, 'quickSin', 'r', 'z')}, __whole(turns) << 31);`;
    }),
    define(
      SINGLES,
      'T native_sin(T x)',
      `if (__setting_gpu()) return __sin(x);
       T n = __rint(x * (1.0 / ${PI}));
       return __quick_sine(x, n, n);`,
    ),
    define(
      SINGLES,
      'T native_cos(T x)',
      `if (__setting_gpu()) return __cos(x);
       T n = __ceil(x * (1.0 / ${PI}));
       return __quick_sine(x, n - 0.5, n);`,
    ),
    one('native_tan(T x)', 'native_sin(x) / native_cos(x)'),

    // WGSL bounds its logarithm near 1, and its sine, only absolutely.
    ...['sin', 'cos', 'tan', 'exp', 'exp2', 'exp10'].map((name) => one(`half_${name}(T x)`, `${name}(x)`)),
    one('half_log2(T x)', '__quick_log_cases(x, __series_log2(x))'),
    one('half_log(T x)', `half_log2(x) * ${LN2}`),
    one('half_log10(T x)', `half_log2(x) * ${LOG10_OF_2}`),
    one('half_powr(T x, T y)', 'exp2(y * half_log2(x))'),
  ];
}
