/** OpenCL C, "Geometric Functions". */

import { floatFormat, type Gentype, gentypes, laneSelectors } from './gentype';
import type { BuiltinTable } from './overload';
import { define, defineReal, table } from './template';

const WIDTHS = [1, 2, 3, 4];

export function geometricBuiltins(): BuiltinTable {
  const singles = gentypes(['float'], WIDTHS);
  return table(
    defineReal(
      'S dot(T p, T q)',
      ({ lanes }) =>
        `T terms = p * q; return ${laneSelectors(lanes)
          .map((lane) => `terms${lane}`)
          .join(' + ')};`,
      WIDTHS,
    ),
    defineReal('T cross(T p, T q)', 'return p.yzx * q.zxy - p.zxy * q.yzx;', [3]),
    defineReal('T cross(T p, T q)', 'return (T)(cross(p.xyz, q.xyz), 0.0);', [4]),
    defineReal('S length(T p)', length, WIDTHS),
    defineReal('S distance(T p, T q)', 'return length(p - q);', WIDTHS),
    defineReal('T normalize(T p)', normalize, WIDTHS),
    define(singles, 'S fast_length(T p)', 'return __sqrt(dot(p, p));'),
    define(singles, 'S fast_distance(T p, T q)', 'return fast_length(p - q);'),
    define(
      singles,
      'T fast_normalize(T p)',
      `S square = dot(p, p);
       T unit = p * rsqrt(square);
       return square == 0.0 ? p : unit;`,
    ),
  );
}

/** Statements that leave `square` in range, with `p` scaled by `scale` where squaring overflows or underflows. */
function safeSquare({ bits }: Gentype, whenScaling = ''): string {
  const { bias, mantissa } = floatFormat(bits);
  const [least, shift] = [`0x1p-${bias - mantissa}`, Math.floor(bias * 0.75)];
  return `S square = dot(p, p), unscale = 1.0;
    if (!__setting_fast_math() && ((square < ${least}) | (as_${bits === 32 ? 'int' : 'long'}(square) == INF_BITS))) {
      unscale = square < 1.0 ? 0x1p-${shift} : 0x1p${shift};
      p = __rounded(fabs(p) * (square < 1.0 ? 0x1p${shift} : 0x1p-${shift}));
      ${whenScaling}
      square = dot(p, p);
    }`;
}

function length(type: Gentype): string {
  return type.lanes === 1 ? 'return __abs(p);' : `${safeSquare(type)} return __sqrt(square) * unscale;`;
}

function normalize(type: Gentype): string {
  // With an infinite lane, the direction is that of the infinite lanes alone.
  const restore = `if (__some(isinf(p))) p = isinf(p) ? (T)1.0 : (T)0.0;
    p = copysign(p, given);`;
  return `T given = p;
    ${safeSquare(type, restore)}
    T unit = p * rsqrt(square);
    return square == 0.0 ? given : unit;`;
}
