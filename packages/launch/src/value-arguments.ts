import type { LaunchLayout } from '@texelcl/compiler/internal';
import type { Launch } from '@texelcl/runtime';

/**
 * Writes the scalars, vectors and structs of a launch into the launch block at `start`. Nothing else in the block differs
 * between launches that `RecentLaunches` finds alike.
 */
export function writeValueArguments(memory: Uint8Array, start: number, layout: LaunchLayout, { args }: Launch): void {
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    if (arg.kind !== 'value') continue;
    // Most are four bytes, for which a loop is quicker than a call of `set`.
    const at = start + layout.offsets[index];
    for (let byte = 0; byte < arg.bytes.length; byte++) memory[at + byte] = arg.bytes[byte];
  }
}
