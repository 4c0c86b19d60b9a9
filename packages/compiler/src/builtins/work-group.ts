/**
 * OpenCL C, "Work-group Collective Functions". They pass values through an array of local memory, one for the types of
 * 64 bits and one for the rest, which all the functions share. Both targets add floats in the same order.
 *
 * Reductions and scans take 256 work-items at a time, as 16 rows of 16:
 * 1. each work-item stores its value in its slot;
 * 2. 16 work-items scan a row each, in place, and store the rows' totals;
 * 3. one work-item scans the totals, in place.
 * A work-item then reads only its own slot and the totals, so the next call can start without another barrier.
 */

import { type Gentype, gentypes } from './gentype';
import type { BuiltinTable, DataTable } from './overload';
import { type Definition, define, defineOne, table, throughFloat } from './template';

const TYPES = gentypes(['int', 'uint', 'long', 'ulong', 'float', 'double'], [1]);

const SIDE = 16;
const BATCH = SIDE * SIDE;
/** One more than a row, so that the work-items which scan the rows use different banks. */
const PITCH = SIDE + 1;
const TOTALS = SIDE * PITCH;
const GRAND_TOTAL = TOTALS + SIDE;
const BROADCAST = GRAND_TOTAL + 1;

const scratchOf = (bits: number): string => `__group_scratch${bits === 64 ? 64 : 32}`;

export const WORK_GROUP_DATA: DataTable = {
  [scratchOf(32)]: () => `local uint ${scratchOf(32)}[${BROADCAST + 1}];`,
  [scratchOf(64)]: () => `local ulong ${scratchOf(64)}[${BROADCAST + 1}];`,
};

/** The library's local array that a function needs, given the width of its result. */
export function collectiveScratch(name: string, bits: number): string | undefined {
  return /^work_group_(all|any|broadcast|reduce_|scan_)/.test(name) ? scratchOf(bits) : undefined;
}

export function workGroupBuiltins(): BuiltinTable {
  return table(
    ...(['add', 'min', 'max'] as const).map(reductions),
    defineOne('int work_group_all(int holds)', 'return work_group_reduce_min(holds != 0);'),
    defineOne('int work_group_any(int holds)', 'return work_group_reduce_max(holds != 0);'),
    withHalf(
      'T work_group_broadcast(T x, size_t id)',
      ({ bits }) => `if (get_local_linear_id() == id) ${scratchOf(bits)}[${BROADCAST}] = as_U(x);
       __barrier(CLK_LOCAL_MEM_FENCE);
       T result = as_T(${scratchOf(bits)}[${BROADCAST}]);
       __barrier(CLK_LOCAL_MEM_FENCE);
       return result;`,
    ),
    withHalf(
      'T work_group_broadcast(T x, size_t i, size_t j)',
      () => 'return work_group_broadcast(x, j * __local_size(0) + i);',
    ),
    withHalf(
      'T work_group_broadcast(T x, size_t i, size_t j, size_t k)',
      () => 'return work_group_broadcast(x, i, k * __local_size(1) + j);',
    ),
  );
}

function withHalf(signature: string, body: (type: Gentype) => string): Definition[] {
  return [define(TYPES, signature, body), throughFloat(signature, [1])];
}

type Operation = 'add' | 'min' | 'max';

function reductions(operation: Operation): Definition[] {
  const scan = `T total, before = __group_scan_${operation}(x, &total);`;
  return [
    define(TYPES, `T __group_scan_${operation}(T x, T *total)`, (type) => exclusiveScan(type, operation)),
    ...withHalf(`T work_group_reduce_${operation}(T x)`, () => `${scan} return total;`),
    ...withHalf(`T work_group_scan_exclusive_${operation}(T x)`, () => `${scan} return before;`),
    ...withHalf(
      `T work_group_scan_inclusive_${operation}(T x)`,
      (type) => `${scan} return ${operator(type, operation)}(before, x);`,
    ),
  ];
}

function operator({ kind }: Gentype, operation: Operation): string {
  return kind === 'float' && operation !== 'add' ? `__f${operation}` : `__${operation}`;
}

function identity({ kind }: Gentype, operation: Operation): string {
  return { add: '(T)0', min: kind === 'float' ? 'INF' : 'GREATEST', max: kind === 'float' ? '-INF' : 'LEAST' }[
    operation
  ];
}

function exclusiveScan(type: Gentype, operation: Operation): string {
  const [scratch, combine] = [scratchOf(type.bits), operator(type, operation)];
  // Replaces each of `count` elements by the `sum` before it.
  const scanInPlace = (first: string, count: string): string => `for (uint i = 0; i < ${count}; i++) {
    T element = as_T(${scratch}[${first} + i]);
    ${scratch}[${first} + i] = as_U(sum);
    sum = ${combine}(sum, element);
  }`;
  return `uint items = __local_size(0) * __local_size(1) * __local_size(2), id = get_local_linear_id();
    uint row = id / ${SIDE} % ${SIDE}, slot = row * ${PITCH} + id % ${SIDE};
    T before = ${identity(type, operation)}, carried = before;
    for (uint first = 0; first < items; first += ${BATCH}) {
      uint count = min(items - first, ${BATCH}U), rows = (count + ${SIDE - 1}) / ${SIDE};
      bool takesPart = items <= ${BATCH} || id - first < ${BATCH};
      if (takesPart) ${scratch}[slot] = as_U(x);
      __barrier(CLK_LOCAL_MEM_FENCE);
      if (id < rows) {
        T sum = ${identity(type, operation)};
        uint length = count % ${SIDE} == 0 ? ${SIDE} : min(count - id * ${SIDE}, ${SIDE}U);
        ${scanInPlace(`id * ${PITCH}`, 'length')}
        ${scratch}[${TOTALS} + id] = as_U(sum);
      }
      __barrier(CLK_LOCAL_MEM_FENCE);
      if (id == 0) {
        T sum = carried;
        ${scanInPlace(String(TOTALS), 'rows')}
        ${scratch}[${GRAND_TOTAL}] = as_U(sum);
      }
      __barrier(CLK_LOCAL_MEM_FENCE);
      if (takesPart) before = ${combine}(as_T(${scratch}[${TOTALS} + row]), as_T(${scratch}[slot]));
      carried = as_T(${scratch}[${GRAND_TOTAL}]);
      // In a larger group, other work-items use these slots next.
      if (items > ${BATCH}) __barrier(CLK_LOCAL_MEM_FENCE);
    }
    *total = carried;
    return before;`;
}
