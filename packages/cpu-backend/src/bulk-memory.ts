/**
 * WebAssembly's `memory.copy` and `memory.fill`, which are the system's `memmove` and `memset`. A typed array on shared
 * memory fills ten times as slowly, and copies five times as slowly unless both ends are aligned alike.
 */

export interface BulkMemory {
  copy(target: number, source: number, size: number): void;
  fill(target: number, byte: number, size: number): void;
}

const SECTION = { type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const KIND = { function: 0, memory: 2 } as const;
const MAGIC_AND_VERSION = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** `(i32, i32, i32) -> ()` */
const SIGNATURE = [0x60, 3, 0x7f, 0x7f, 0x7f, 0];
const GET_THREE_PARAMETERS = [0x20, 0, 0x20, 1, 0x20, 2];
const MEMORY_COPY = [0xfc, 10, 0, 0];
const MEMORY_FILL = [0xfc, 11, 0];
const END = 0x0b;
/** From 1 to 65536 pages. */
const PAGE_LIMITS = [1, 0x80, 0x80, 4];

export function bulkMemory(memory: WebAssembly.Memory, shared: boolean): BulkMemory {
  // Every length here is under 128, and so takes one byte.
  const sized = (bytes: number[]): number[] => [bytes.length, ...bytes];
  const name = (text: string): number[] => sized([...new TextEncoder().encode(text)]);
  const section = (id: number, ...entries: number[][]): number[] => [id, ...sized([entries.length, ...entries.flat()])];
  const body = (instruction: number[]): number[] => sized([0, ...GET_THREE_PARAMETERS, ...instruction, END]);
  const bytes = Uint8Array.from([
    ...MAGIC_AND_VERSION,
    ...section(SECTION.type, SIGNATURE),
    ...section(SECTION.import, [...name('env'), ...name('memory'), KIND.memory, shared ? 3 : 1, ...PAGE_LIMITS]),
    ...section(SECTION.function, [0], [0]),
    ...section(SECTION.export, [...name('copy'), KIND.function, 0], [...name('fill'), KIND.function, 1]),
    ...section(SECTION.code, body(MEMORY_COPY), body(MEMORY_FILL)),
  ]);
  return new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } }).exports as unknown as BulkMemory;
}
