/** OpenCL C, "Common Functions". */

import { FLOATS } from './gentype';
import type { BuiltinTable } from './overload';
import { define, defineReal, real, table, withScalars } from './template';

export function commonBuiltins(): BuiltinTable {
  return table(
    // NaN is undefined here, but drivers drop it and kernels write max(x, 0.0f) for that. Against a constant it is free.
    ['min', 'max'].map((name) =>
      define(
        FLOATS,
        `T ${name}(T x, T y)`,
        `if (__is_constant(x) || __is_constant(y)) return __f${name}(x, y);
         return __${name}(x, y);`,
      ),
    ),
    define(FLOATS, 'T clamp(T x, T low, T high)', 'return __fmin(__fmax(x, low), high);'),
    defineReal('T degrees(T x)', `return x * ${real(180 / Math.PI)};`),
    defineReal('T radians(T x)', `return x * ${real(Math.PI / 180)};`),
    defineReal('T mix(T x, T y, T a)', 'return __mad(y - x, a, x);'),
    define(FLOATS, 'T step(T edge, T x)', 'return x < edge ? (T)0.0 : (T)1.0;'),
    defineReal(
      'T smoothstep(T low, T high, T x)',
      `T t = __min(__fmax((x - low) / (high - low), (T)0.0), (T)1.0);
       return t * t * (3.0 - 2.0 * t);`,
    ),
    defineReal(
      'T sign(T x)',
      `I size = as_I(x) & MAGNITUDE_MASK;
       I unit = (as_I(x) & SIGN_MASK) | (size == 0 ? (I)0 : (I)ONE_BITS);
       return as_T(size > INF_BITS ? (I)0 : unit);`,
    ),
    [
      'T min(T x, S y)',
      'T max(T x, S y)',
      'T clamp(T x, S low, S high)',
      'T mix(T x, T y, S a)',
      'T step(S edge, T x)',
      'T smoothstep(S low, S high, T x)',
    ].map((signature) => withScalars(FLOATS, signature)),
  );
}
