/** What a compiled module and the back end that runs it agree on. All places are in bytes, in one heap. */

/**
 * - `stopFlag`: a word that every loop polls. Once it is not zero, the kernel traps.
 * - `margin`: the heap's first and last bytes, which hold no object.
 * - `padding`: bytes before and after every object that are its own. A read near an end may land in them.
 */
export const WASM_HEAP = { stopFlag: 0, margin: 1 << 16, padding: 128 } as const;

/**
 * The block that describes one launch: u32 fields, room for the back end's own, then the launch block.
 * - `data`, `printf`: where the module's constant data and the `printf` buffer lie.
 * - `tile`: the width and height, in work-items, of a unit of a kernel that cannot observe its group.
 */
export const WASM_JOB = { data: 0, printf: 4, tile: 8, launch: 128 } as const;

/**
 * The record of one of the checker's findings, in each thread's scratch memory: a u64 count, and of the first
 * occurrence the global id (three u32), up to ten values for the message (32 bits each) and, for an undefined value,
 * the number of the use at which it came to matter, from 1.
 */
export const WASM_FINDING = { count: 0, workItem: 8, values: 20, use: 60 } as const;

/**
 * What a checked kernel is told of the shadows of one allocation. The first two are each a `MEMORY_RECORD`, of which
 * only the base and the size count.
 * - `written`: a byte for each of the allocation's, 0 until something writes it. A size of 0 says that all are written.
 * - `history`: zeros, in which the kernel looks for races. With a size of 0 it does not look.
 * - `forbidden`: a u32 of `WASM_FORBIDDEN` bits.
 */
export const WASM_SHADOW = { written: 0, history: 16, forbidden: 32, bytes: 48 } as const;
export const WASM_FORBIDDEN = { read: 1, write: 2 } as const;
