/**
 * WebAssembly's `memory.copy` and `memory.fill`, which are the system's `memmove` and `memset`. A typed array on shared
 * memory fills ten times as slowly, and copies five times as slowly unless both ends are aligned alike.
 */

import { body, KIND, moduleOf, name, SECTION, section } from './tiny-module';

export interface BulkMemory {
  copy(target: number, source: number, size: number): void;
  fill(target: number, byte: number, size: number): void;
}

/** `(i32, i32, i32) -> ()` */
const SIGNATURE = [0x60, 3, 0x7f, 0x7f, 0x7f, 0];
const GET_THREE_PARAMETERS = [0x20, 0, 0x20, 1, 0x20, 2];
const MEMORY_COPY = [0xfc, 10, 0, 0];
const MEMORY_FILL = [0xfc, 11, 0];
/** From 1 to 65536 pages. */
const PAGE_LIMITS = [1, 0x80, 0x80, 4];

export function bulkMemory(memory: WebAssembly.Memory, shared: boolean): BulkMemory {
  const bytes = moduleOf(
    section(SECTION.type, SIGNATURE),
    section(SECTION.import, [...name('env'), ...name('memory'), KIND.memory, shared ? 3 : 1, ...PAGE_LIMITS]),
    section(SECTION.function, [0], [0]),
    section(SECTION.export, [...name('copy'), KIND.function, 0], [...name('fill'), KIND.function, 1]),
    section(SECTION.code, body(GET_THREE_PARAMETERS, MEMORY_COPY), body(GET_THREE_PARAMETERS, MEMORY_FILL)),
  );
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } }).exports as unknown as BulkMemory;
}
