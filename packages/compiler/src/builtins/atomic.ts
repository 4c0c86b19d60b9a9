/** OpenCL C, "Atomic Functions", and the `atom_` names that the 32-bit atomics extensions give them. */

import { gentypes } from './gentype';
import type { BuiltinTable } from './overload';
import { type Definition, define, table } from './template';

const WORDS = gentypes(['int', 'uint'], [1]);

export function atomicBuiltins(): BuiltinTable {
  return table(...['atomic', 'atom'].flatMap((prefix) => ['global', 'local'].map((space) => atomics(prefix, space))));
}

function atomics(prefix: string, space: string): Definition[] {
  const pointer = `volatile ${space} T *p`;
  return [
    ...['add', 'sub', 'min', 'max', 'and', 'or', 'xor'].map((operator) =>
      define(WORDS, `T ${prefix}_${operator}(${pointer}, T value)`, `return __atomic_${operator}(p, value);`),
    ),
    define(WORDS, `T ${prefix}_inc(${pointer})`, 'return __atomic_add(p, (T)1);'),
    define(WORDS, `T ${prefix}_dec(${pointer})`, 'return __atomic_sub(p, (T)1);'),
    define(
      gentypes(['int', 'uint', 'float'], [1]),
      `T ${prefix}_xchg(${pointer}, T value)`,
      'return __atomic_exchange(p, value);',
    ),
    define(
      WORDS,
      `T ${prefix}_cmpxchg(${pointer}, T expected, T value)`,
      'return __atomic_cmpxchg(p, expected, value);',
    ),
  ];
}
