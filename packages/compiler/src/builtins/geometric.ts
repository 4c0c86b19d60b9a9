/** OpenCL C, "Geometric Functions". */

import { floatFormat, type Gentype, gentypes, laneSelectors, SIGNED_OF } from './gentype';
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

/** Whether `square` has overflowed, or is so small that it has lost bits. */
function isOutOfRange({ bits }: Gentype): string {
  const { bias, mantissa } = floatFormat(bits);
  const isInfinite = `as_${SIGNED_OF[bits]}(square) == INF_BITS`;
  return `!__setting_fast_math() && ((square < 0x1p-${bias - mantissa}) | (${isInfinite}))`;
}

/** Scaling by this power of two brings any such square back into range. */
const rescuingPower = ({ bits }: Gentype): number => Math.floor(floatFormat(bits).bias * 0.75);

function length(type: Gentype): string {
  if (type.lanes === 1) return 'return __abs(p);';
  const power = rescuingPower(type);
  return `S square = dot(p, p), unscale = 1.0;
    if (${isOutOfRange(type)}) {
      unscale = square < 1.0 ? 0x1p-${power} : 0x1p${power};
      p = __rounded(fabs(p) * (square < 1.0 ? 0x1p${power} : 0x1p-${power}));
      square = dot(p, p);
    }
    return __sqrt(square) * unscale;`;
}

/**
 * A long vector is scaled until its largest lane is between 2 and 4, and no further, or its small lanes would underflow.
 * With an infinite lane, the direction is that of the infinite lanes alone.
 */
function normalize(type: Gentype): string {
  const signed = SIGNED_OF[type.bits];
  const largest = laneSelectors(type.lanes)
    .map((lane) => `as_${signed}(size${lane})`)
    .reduce((a, b) => `__max(${a}, ${b})`);
  return `T given = p;
    S square = dot(p, p);
    if (${isOutOfRange(type)}) {
      T size = fabs(p);
      S shrink = as_S(INF_BITS - (${largest} & INF_BITS));
      size = __rounded(size * (square < 1.0 ? 0x1p${rescuingPower(type)} : shrink));
      if (__some(isinf(p))) size = isinf(p) ? (T)1.0 : (T)0.0;
      p = copysign(size, given);
      square = dot(p, p);
    }
    T unit = p * rsqrt(square);
    return square == 0.0 ? given : unit;`;
}
