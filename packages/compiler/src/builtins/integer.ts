/** OpenCL C, "Integer Functions". Scalars narrower than `int` are promoted by every operator, hence the casts. */

import { type Gentype, gentypes, INTEGERS, SIGNED_OF } from './gentype';
import type { BuiltinTable } from './overload';
import { define, integer, table, withScalars } from './template';

const WORDS = gentypes(['int', 'uint']);

export function integerBuiltins(): BuiltinTable {
  return table(
    define(INTEGERS, 'U abs(T x)', (type) => (type.kind === 'signed' ? 'return (U)__abs(x);' : 'return x;')),
    define(INTEGERS, 'U abs_diff(T x, T y)', 'return (U)__max(x, y) - (U)__min(x, y);'),
    define(INTEGERS, 'T min(T x, T y)', 'return __min(x, y);'),
    define(INTEGERS, 'T max(T x, T y)', 'return __max(x, y);'),
    define(INTEGERS, 'T clamp(T x, T low, T high)', 'return __min(__max(x, low), high);'),
    withScalars(INTEGERS, 'T min(T x, S y)'),
    withScalars(INTEGERS, 'T max(T x, S y)'),
    withScalars(INTEGERS, 'T clamp(T x, S low, S high)'),

    define(INTEGERS, 'T add_sat(T x, T y)', (type) =>
      type.kind === 'signed'
        ? `T sum = x + y;
           return ((sum ^ x) & (sum ^ y)) < (T)0 ? (x >> (BITS - 1)) ^ GREATEST : sum;`
        : 'return x + __min(y, __not(x));',
    ),
    define(INTEGERS, 'T sub_sat(T x, T y)', (type) =>
      type.kind === 'signed'
        ? `T difference = x - y;
           return ((difference ^ x) & (x ^ y)) < (T)0 ? (x >> (BITS - 1)) ^ GREATEST : difference;`
        : 'return x - __min(x, y);',
    ),
    define(INTEGERS, 'T hadd(T x, T y)', 'return (x & y) + ((x ^ y) >> 1);'),
    define(INTEGERS, 'T rhadd(T x, T y)', 'return (x | y) - ((x ^ y) >> 1);'),

    define(WORDS, 'T mul24(T x, T y)', 'return x * y;'),
    define(WORDS, 'T mad24(T x, T y, T z)', 'return x * y + z;'),
    define(INTEGERS, 'T mul_hi(T x, T y)', highProduct),
    define(INTEGERS, 'T mad_hi(T x, T y, T z)', 'return mul_hi(x, y) + z;'),
    define(INTEGERS, 'T mad_sat(T x, T y, T z)', saturatedMad),

    define(
      INTEGERS,
      'T rotate(T x, T count)',
      `U left = (U)count & (U)(BITS - 1);
       return (T)(__shl((U)x, left) | __shr((U)x, __neg(left)));`,
    ),
    define(INTEGERS, 'T popcount(T x)', ({ bits }) =>
      bits === 64
        ? 'return (T)(__popcount((uintn)x) + __popcount((uintn)(x >> 32)));'
        : 'return (T)__popcount((uintn)(U)x);',
    ),
    define(INTEGERS, 'T clz(T x)', ({ bits }) =>
      bits === 64
        ? 'return (T)__join_counts(__clz((uintn)(x >> 32)), __clz((uintn)x));'
        : 'return (T)(__clz((uintn)(U)x) - (32 - BITS));',
    ),
    define(INTEGERS, 'T ctz(T x)', ({ bits }) =>
      bits === 64
        ? 'return (T)__join_counts(__ctz((uintn)x), __ctz((uintn)(x >> 32)));'
        : 'return (T)__min(__ctz((uintn)x), (uintn)BITS);',
    ),
    define(gentypes(['uint']), 'T __join_counts(T first, T second)', 'return first == 32 ? second + 32 : first;'),

    INTEGERS.filter((type) => type.lanes === 1 && type.bits < 64).map((type) =>
      define(
        gentypes([type.element]),
        `${wider(type)} upsample(T high, U low)`,
        `return ((${wider(type)})high << BITS) | (${wider(type)})low;`,
      ),
    ),
  );
}

/** The type word of twice the width. */
function wider({ bits, kind }: Gentype): string {
  return `${kind === 'unsigned' ? 'u' : ''}${SIGNED_OF[(bits * 2) as Gentype['bits']]}n`;
}

function highProduct(type: Gentype): string {
  const widened = (): string => `return (T)(((${wider(type)})x * (${wider(type)})y) >> BITS);`;
  if (type.bits < 32) return widened();
  const half = type.bits / 2;
  const low = integer((1n << BigInt(half)) - 1n, { bits: type.bits, kind: 'unsigned' });
  // A negative operand is 2^BITS less than its bits say, which takes the other operand off the high half.
  const signs = type.kind === 'signed' ? ' - ((x >> (BITS - 1)) & y) - ((y >> (BITS - 1)) & x)' : '';
  return `${type.bits === 32 ? `if (!__setting_gpu()) ${widened()}` : ''}
    U x0 = (U)x & ${low}, x1 = (U)x >> ${half};
    U y0 = (U)y & ${low}, y1 = (U)y >> ${half};
    U first = x1 * y0 + ((x0 * y0) >> ${half});
    U second = x0 * y1 + (first & ${low});
    return (T)(x1 * y1 + (first >> ${half}) + (second >> ${half}))${signs};`;
}

function saturatedMad(type: Gentype): string {
  if (type.bits < 32) {
    const word = type.kind === 'signed' ? 'intn' : 'uintn';
    return `return (T)clamp((${word})x * (${word})y + (${word})z, (${word})LEAST, (${word})GREATEST);`;
  }
  const sum = `T low = x * y + z;
    T high = mul_hi(x, y) + ((U)low < (U)z ? (T)1 : (T)0);`;
  if (type.kind === 'unsigned') return `${sum} return high == (T)0 ? low : (T)GREATEST;`;
  return `${sum}
    high += z >> (BITS - 1);
    return high == (low >> (BITS - 1)) ? low : (high >> (BITS - 1)) ^ GREATEST;`;
}
