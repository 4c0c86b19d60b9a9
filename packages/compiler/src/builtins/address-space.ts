/** OpenCL C, "Address Space Qualifier Functions". The front end gives each result the type that its argument points to. */

import { ADDRESS_SPACE_CODES } from '../ir/nodes';
import type { BuiltinTable } from './overload';
import { defineOne, table } from './template';

export function addressSpaceBuiltins(): BuiltinTable {
  const isIn = (space: keyof typeof ADDRESS_SPACE_CODES): string =>
    `__address_space(p) == ${ADDRESS_SPACE_CODES[space]}`;
  return table(
    (['global', 'local', 'private'] as const).map((space) =>
      defineOne(
        `${space} void* to_${space}(const volatile void *p)`,
        `return (${space} void *)(${isIn(space)} ? p : 0);`,
      ),
    ),
    defineOne(
      'cl_mem_fence_flags get_fence(const volatile void *p)',
      `return ${isIn('global')} ? CLK_GLOBAL_MEM_FENCE : ${isIn('local')} ? CLK_LOCAL_MEM_FENCE : 0;`,
    ),
  );
}
