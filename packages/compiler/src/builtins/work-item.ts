/** OpenCL C, "Work-Item Functions", "Synchronization Functions", the fences, and the copies that a work-group shares. */

import { NUMBERS } from './gentype';
import type { BuiltinTable } from './overload';
import { type Definition, define, defineOne, table } from './template';

/** Each query, with its answer for a dimension that no launch has. */
const QUERIES = {
  global_id: 0,
  local_id: 0,
  group_id: 0,
  global_offset: 0,
  global_size: 1,
  local_size: 1,
  enqueued_local_size: 1,
  num_groups: 1,
};

export function workItemBuiltins(): BuiltinTable {
  return table(
    defineOne('uint get_work_dim()', 'return __work_dim();'),
    Object.entries(QUERIES).map(([query, beyond]) =>
      defineOne(
        `size_t get_${query}(uint d)`,
        `return d == 0 ? __${query}(0) : d == 1 ? __${query}(1) : d == 2 ? __${query}(2) : ${beyond}U;`,
      ),
    ),
    defineOne(
      'size_t get_global_linear_id()',
      `uint x = __global_id(0) - __global_offset(0);
       uint y = __global_id(1) - __global_offset(1);
       uint z = __global_id(2) - __global_offset(2);
       return (z * __global_size(1) + y) * __global_size(0) + x;`,
    ),
    defineOne(
      'size_t get_local_linear_id()',
      'return (__local_id(2) * __local_size(1) + __local_id(1)) * __local_size(0) + __local_id(0);',
    ),

    defineOne('void barrier(uint flags)', '__barrier(flags);'),
    defineOne('void work_group_barrier(uint flags)', '__barrier(flags);'),
    defineOne('void work_group_barrier(uint flags, int scope)', '__barrier(flags);'),
    // A work-item's own accesses are in order already. In WebAssembly every atomic operation is a full fence, and
    // WGSL has no fence that is not also a barrier.
    ['mem_fence', 'read_mem_fence', 'write_mem_fence'].map((name) => defineOne(`void ${name}(uint flags)`, '')),
    defineOne('void atomic_work_item_fence(uint flags, memory_order order, memory_scope scope)', ''),

    groupCopies('local', 'global', 'target[i] = source[i * stride];'),
    groupCopies('global', 'local', 'target[i * stride] = source[i];'),
    defineOne(
      'void wait_group_events(int count, event_t *events)',
      '__barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);',
    ),
    define(NUMBERS, 'void prefetch(const global T *p, size_t count)', ''),
  );
}

/** The work-items share out the elements and copy them at once, so that waiting is a barrier. */
function groupCopies(to: string, from: string, copyOne: string): Definition[] {
  const pointers = `${to} T *target, const ${from} T *source`;
  return [
    define(
      NUMBERS,
      `event_t async_work_group_strided_copy(${pointers}, size_t count, size_t stride, event_t event)`,
      // A 3-vector is copied as a 4-vector, padding and all.
      ({ element, lanes }) =>
        lanes === 3
          ? `return async_work_group_strided_copy((${to} ${element}4 *)target, (const ${from} ${element}4 *)source, count, stride, event);`
          : `uint items = __local_size(0) * __local_size(1) * __local_size(2);
             for (uint i = get_local_linear_id(); i < count; i += items) ${copyOne}
             return event;`,
    ),
    define(
      NUMBERS,
      `event_t async_work_group_copy(${pointers}, size_t count, event_t event)`,
      'return async_work_group_strided_copy(target, source, count, 1U, event);',
    ),
  ];
}
