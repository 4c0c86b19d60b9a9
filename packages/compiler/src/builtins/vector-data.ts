/** OpenCL C, "Vector Data Load and Store Functions". */

import { LANE_COUNTS } from '../ir/types';
import { ALL_ELEMENTS, gentypes, typeName, VECTOR_WIDTHS } from './gentype';
import { ROUNDING_MODES } from './half-bits';
import type { BuiltinTable } from './overload';
import { type Definition, define, table } from './template';

export function vectorDataBuiltins(): BuiltinTable {
  return table(
    ...VECTOR_WIDTHS.map(plainAccesses),
    ...LANE_COUNTS.map((lanes) => halfAccesses(lanes, false)),
    ...LANE_COUNTS.map((lanes) => halfAccesses(lanes, true)),
  );
}

function plainAccesses(lanes: number): Definition[] {
  const types = gentypes(ALL_ELEMENTS, [lanes]);
  return [
    define(types, `T vload${lanes}(size_t index, const S *p)`, `return __load_lanes(p + index * ${lanes}, (T)0);`),
    define(types, `void vstore${lanes}(T data, size_t index, S *p)`, `__store_lanes(p + index * ${lanes}, data);`),
  ];
}

function halfAccesses(lanes: number, aligned: boolean): Definition[] {
  const suffix = `${aligned ? 'a' : ''}_${typeName('half', lanes)}`;
  const address = `p + index * ${aligned && lanes === 3 ? 4 : lanes}`;
  const load = aligned ? `*(const ushortn *)(${address})` : `__load_lanes(${address}, (ushortn)0)`;
  const store = aligned ? `*(ushortn *)(${address}) = bits;` : `__store_lanes(${address}, bits);`;
  return [
    define(
      gentypes(['float'], [lanes]),
      `T vload${suffix}(size_t index, const half *p)`,
      `return __half_to_float((uintn)${load});`,
    ),
    ...[undefined, ...ROUNDING_MODES].map((mode) =>
      define(
        gentypes(['float', 'double'], [lanes]),
        `void vstore${suffix}${mode ? `_${mode}` : ''}(T data, size_t index, half *p)`,
        `ushortn bits = (ushortn)__float_to_half_${mode ?? 'rte'}(data); ${store}`,
      ),
    ),
  ];
}
