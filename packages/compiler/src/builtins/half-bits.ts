/** Between `half` bits and wider floats, by integer operations: WGSL's own packing promises no rounding mode. */

import { gentypes, SINGLES, typeName } from './gentype';
import type { BuiltinTable } from './overload';
import { define, table } from './template';

export const ROUNDING_MODES = ['rte', 'rtz', 'rtp', 'rtn'] as const;
export type RoundingMode = (typeof ROUNDING_MODES)[number];

/** For a directed mode: whether an inexact value moves away from zero, given whether it is negative. */
export function roundsAway(mode: RoundingMode, negative: string): string {
  return mode === 'rtn' ? `(${negative})` : mode === 'rtp' ? `!(${negative})` : '(M)0';
}

export function halfBitsBuiltins(): BuiltinTable {
  const doubles = gentypes(['double']);
  return table(
    define(
      SINGLES,
      'T __half_to_float(U bits)',
      `I size = as_I(bits & 0x7fff) << 13;
       I normal = size + (size >= 0x0f800000 ? (I)0x70000000 : (I)0x38000000);
       I subnormal = as_I(as_T(size + 0x38800000) - 0x1p-14);
       return as_T((size < 0x00800000 ? subnormal : normal) | as_I((bits & 0x8000) << 16));`,
    ),
    ROUNDING_MODES.flatMap((mode) => [
      define(SINGLES, `U __float_to_half_${mode}(T x)`, () => floatToHalf(mode)),
      // Rounding to odd first keeps the second rounding right.
      define(
        doubles,
        `uintn __float_to_half_${mode}(T x)`,
        ({ lanes }) => `floatn chopped = convert_${typeName('float', lanes)}_rtz(x);
         uintn inexact = (uintn)((T)chopped != x) & 1;
         return __float_to_half_${mode}(as_floatn(as_uintn(chopped) | inexact));`,
      ),
    ]),
  );
}

function floatToHalf(mode: RoundingMode): string {
  const rounding =
    mode === 'rte'
      ? `I normal = __min((rebased + 0xfff + ((size >> 13) & 1)) >> 13, (I)0x7c00);
         I subnormal = as_I(as_T(size) + 0.5) - 0x3f000000;`
      : `M away = ${roundsAway(mode, 'as_I(x) < 0')};
         I largest = away | (size == INF_BITS) ? (I)0x7c00 : (I)0x7bff;
         I normal = __min((rebased + (away ? (I)0x1fff : (I)0)) >> 13, largest);
         T steps = as_T(__min(size, (I)0x38800000)) * 0x1p24;
         I subnormal = away & (size != 0) ? __max((I)__ceil(steps), (I)1) : (I)steps;`;
  return `I size = as_I(x) & MAGNITUDE_MASK;
    I rebased = size - 0x38000000;
    ${rounding}
    I bits = size > INF_BITS ? (I)0x7e00 : size < 0x38800000 ? subnormal : normal;
    return as_U(bits) | ((as_U(x) >> 16) & 0x8000);`;
}
