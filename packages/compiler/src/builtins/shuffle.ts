/** OpenCL C, "Miscellaneous Vector Functions". A constant mask folds to a swizzle. */

import { ALL_ELEMENTS, type Gentype, gentypes, laneSelectors } from './gentype';
import type { BuiltinTable } from './overload';
import { define, table } from './template';

const WIDTHS = [2, 4, 8, 16];

export function shuffleBuiltins(): BuiltinTable {
  return table(
    ...ALL_ELEMENTS.flatMap((element) =>
      WIDTHS.map((width) => {
        const [results, source] = [gentypes([element], WIDTHS), `${element}${width}`];
        const lanesOf = (name: string): string[] => laneSelectors(width).map((lane) => name + lane);
        return [
          define(results, `T shuffle(${source} x, U mask)`, (type) => choose(type, lanesOf('x'))),
          define(results, `T shuffle2(${source} x, ${source} y, U mask)`, (type) =>
            choose(type, [...lanesOf('x'), ...lanesOf('y')]),
          ),
        ];
      }),
    ),
  );
}

/** Picks for each lane by a tree of selects, one level for each bit of the mask. Lanes move as bits, in words. */
function choose({ bits }: Gentype, candidates: readonly string[]): string {
  const word = bits === 64 ? 'ulongn' : 'uintn';
  const asBits = `as_${{ 8: 'uchar', 16: 'ushort', 32: 'uint', 64: 'ulong' }[bits]}`;
  const tree = (first: number, count: number): string => {
    if (count === 1) return `(${word})${asBits}(${candidates[first]})`;
    const half = count / 2;
    return `((index & ${half}) != 0 ? ${tree(first + half, half)} : ${tree(first, half)})`;
  };
  return `${word} index = (${word})mask; return as_T((U)${tree(0, candidates.length)});`;
}
