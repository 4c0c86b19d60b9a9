/** OpenCL C, "Relational Functions". Classes of floats are told by their bits, which no driver can assume away. */

import { FLOATS, gentypes, NUMBERS } from './gentype';
import type { BuiltinTable } from './overload';
import { define, table } from './template';

const COMPARISONS = {
  isequal: 'x == y',
  isnotequal: 'x != y',
  isgreater: 'x > y',
  isgreaterequal: 'x >= y',
  isless: 'x < y',
  islessequal: 'x <= y',
  islessgreater: '(x < y) | (x > y)',
  isordered: '!isunordered(x, y)',
  isunordered: 'isnan(x) | isnan(y)',
};

const CLASSES = {
  isfinite: 'size < INF_BITS',
  isinf: 'size == INF_BITS',
  isnan: 'size > INF_BITS',
  isnormal: '(size >= MIN_NORMAL_BITS) & (size < INF_BITS)',
};

export function relationalBuiltins(): BuiltinTable {
  const masks = gentypes(['char', 'short', 'int', 'long']);
  return table(
    Object.entries(COMPARISONS).map(([name, test]) => define(FLOATS, `M ${name}(T x, T y)`, `return ${test};`)),
    Object.entries(CLASSES).map(([name, test]) =>
      define(FLOATS, `M ${name}(T x)`, `I size = as_I(x) & MAGNITUDE_MASK; return ${test};`),
    ),
    define(FLOATS, 'M signbit(T x)', 'return as_I(x) < (I)0;'),

    define(masks, 'int any(T x)', ({ lanes }) => reduceTopBits('any', '|', lanes)),
    define(masks, 'int all(T x)', ({ lanes }) => reduceTopBits('all', '&', lanes)),
    // As any and all, for the result of a comparison: a scalar's is 1, which has no top bit.
    define(masks, 'int __some(T x)', ({ lanes }) => (lanes === 1 ? 'return x != 0;' : 'return any(x);')),
    define(masks, 'int __every(T x)', ({ lanes }) => (lanes === 1 ? 'return x != 0;' : 'return all(x);')),

    define(NUMBERS, 'T bitselect(T a, T b, T c)', 'return as_T((U)((as_U(a) & ~as_U(c)) | (as_U(b) & as_U(c))));'),
    define(NUMBERS, 'T select(T a, T b, I c)', 'return c ? b : a;'),
    define(NUMBERS, 'T select(T a, T b, U c)', 'return (I)c ? b : a;'),
  );
}

function reduceTopBits(name: string, operator: string, lanes: number): string {
  if (lanes === 1) return 'return x < 0;';
  if (lanes === 3) return `return (x.x ${operator} x.y ${operator} x.z) < 0;`;
  if (lanes === 4) return `T pairs = x ${operator} x.zwxy; return (pairs.x ${operator} pairs.y) < 0;`;
  return `return ${name}(x.lo ${operator} x.hi);`;
}
