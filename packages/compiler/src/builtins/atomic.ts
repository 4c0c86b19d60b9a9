/**
 * OpenCL C, "Atomic Functions": those of C11, the legacy ones, and the `atom_` names that the extensions give these.
 *
 * No function looks at its order or scope. Every atomic operation of WebAssembly is sequentially consistent, and the
 * front end lets only relaxed ones reach WGSL.
 */

import { type Domain, gentypes } from './gentype';
import type { BuiltinTable } from './overload';
import { type Definition, define, table } from './template';

const INTEGERS = gentypes(['int', 'uint', 'long', 'ulong'], [1]);
const FLOATS = gentypes(['float', 'double'], [1]);
const FLAG = gentypes(['int'], [1]);
const OPERATORS = ['add', 'sub', 'min', 'max', 'and', 'or', 'xor'];

export function atomicBuiltins(): BuiltinTable {
  const legacy = ['atomic', 'atom'].flatMap((prefix) =>
    ['global', 'local'].map((space) => legacyAtomics(prefix, space)),
  );
  return table(...legacy, c11Atomics());
}

function legacyAtomics(prefix: string, space: string): Definition[] {
  const pointer = `volatile ${space} T *p`;
  return [
    ...OPERATORS.map((operator) =>
      define(INTEGERS, `T ${prefix}_${operator}(${pointer}, T value)`, `return __atomic_${operator}(p, value);`),
    ),
    define(INTEGERS, `T ${prefix}_inc(${pointer})`, 'return __atomic_add(p, (T)1);'),
    define(INTEGERS, `T ${prefix}_dec(${pointer})`, 'return __atomic_sub(p, (T)1);'),
    define([...INTEGERS, FLOATS[0]], `T ${prefix}_xchg(${pointer}, T value)`, 'return __atomic_exchange(p, value);'),
    define(
      INTEGERS,
      `T ${prefix}_cmpxchg(${pointer}, T expected, T value)`,
      'return __atomic_cmpxchg(p, expected, value);',
    ),
  ];
}

/** Floats move as their bits, which is also how compare-and-exchange must compare them. */
function c11Atomics(): Definition[] {
  const all = [...INTEGERS, ...FLOATS];
  const object = 'volatile T *p';
  return [
    define(all, `void atomic_init(${object}, T value)`, '*(T *)p = value;'),
    ...withOrders(all, `T atomic_load(${object})`, 'return as_T(__atomic_or(p, (U)0));'),
    ...withOrders(all, `void atomic_store(${object}, T value)`, '__atomic_exchange(p, as_U(value));'),
    ...withOrders(all, `T atomic_exchange(${object}, T value)`, 'return as_T(__atomic_exchange(p, as_U(value)));'),
    ...['strong', 'weak'].flatMap((strength) =>
      withOrders(
        all,
        `bool atomic_compare_exchange_${strength}(${object}, T *expected, T value)`,
        `U wanted = as_U(*expected), found = __atomic_cmpxchg(p, wanted, as_U(value));
         if (found != wanted) *expected = as_T(found);
         return found == wanted;`,
        'memory_order success, memory_order failure',
      ),
    ),
    ...OPERATORS.flatMap((operator) =>
      withOrders(INTEGERS, `T atomic_fetch_${operator}(${object}, T value)`, `return __atomic_${operator}(p, value);`),
    ),
    ...withOrders(FLAG, `bool atomic_flag_test_and_set(${object})`, 'return __atomic_exchange(p, 1) != 0;'),
    ...withOrders(FLAG, `void atomic_flag_clear(${object})`, '__atomic_exchange(p, 0);'),
  ];
}

/** A function, and its `_explicit` forms that take orders and perhaps a scope. */
function withOrders(domain: Domain, signature: string, body: string, orders = 'memory_order order'): Definition[] {
  const explicit = (more: string): string => signature.replace(/\((.*)\)/, `_explicit($1, ${more})`);
  return [signature, explicit(orders), explicit(`${orders}, memory_scope scope`)].map((each) =>
    define(domain, each, body),
  );
}
