/** The one WebAssembly memory of a back end, and its allocator. */

import { alignUp, WASM_HEAP } from '@texelcl/compiler/internal';
import { OpenClError } from '@texelcl/formats';
import { type BulkMemory, bulkMemory } from './bulk-memory';
import { PAGE_BYTES } from './worker/protocol';

/** All that 32-bit addresses reach, less a page so that the end of the heap is an address too. */
const MAX_PAGES = 65535;
const ALIGNMENT = 128;

/** The most that objects, with their padding, can take together. */
export const HEAP_BYTES = MAX_PAGES * PAGE_BYTES - 2 * WASM_HEAP.margin;

export interface Span {
  readonly address: number;
  readonly size: number;
}

export interface Block extends Span {
  /** Changes when the heap is compacted. */
  address: number;
  /** Counts the calling thread's changes to its bytes, for a copy of the heap to know what is stale. */
  version: number;
  /** The numbers of the latest jobs on the workers that use it, and that may write it. 0 stands for none. */
  lastUsedBy: number;
  lastWrittenBy: number;
}

export const aligned = (bytes: number): number => alignUp(bytes, ALIGNMENT);

/** A block with its padding. */
export function footprint({ address, size }: Span): Span {
  return { address: address - WASM_HEAP.padding, size: aligned(size) + 2 * WASM_HEAP.padding };
}

export class Heap {
  readonly memory: WebAssembly.Memory;
  /** Views of the whole heap, which `allocate` may replace. */
  bytes: Uint8Array;
  words: Int32Array;
  view: DataView;
  /** How often blocks have been moved. An address that was worked out before is out of date. */
  compactions = 0;
  /** False while workers hold addresses. */
  mayMove = true;
  private readonly bulk: BulkMemory;
  private readonly blocks = new Set<Block>();
  /** In order of address, and never adjacent. */
  private readonly gaps: { address: number; size: number }[] = [{ address: WASM_HEAP.margin, size: HEAP_BYTES }];
  /** Nothing from here on has ever been handed out, so it is zero and costs no physical memory. */
  private untouched: number = WASM_HEAP.margin;

  constructor(readonly shared: boolean) {
    this.memory = new WebAssembly.Memory({ initial: (2 * WASM_HEAP.margin) / PAGE_BYTES, maximum: MAX_PAGES, shared });
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
    this.view = new DataView(this.memory.buffer);
    this.bulk = bulkMemory(this.memory, shared);
  }

  /** As `allocate`, but moves other blocks if that makes room. So it is not for the middle of a command. */
  allocateObject(size: number, what: string, overwritten: boolean): Block {
    const needed = footprint({ address: 0, size }).size;
    if (this.mayMove && this.gaps.every((gap) => gap.size < needed)) this.compact(needed);
    return this.allocate(size, what, overwritten);
  }

  /** `what` names the object in errors. With `overwritten`, the caller fills it, and only the padding is zeroed. */
  allocate(size: number, what: string, overwritten = false): Block {
    const needed = footprint({ address: 0, size }).size;
    const index = this.gaps.findIndex((gap) => gap.size >= needed);
    if (index < 0) throw this.exhausted(size, what);
    const gap = this.gaps[index];
    const start = gap.address;
    const end = start + needed;
    this.reach(end + WASM_HEAP.margin, size, what);
    gap.address = end;
    gap.size -= needed;
    if (gap.size === 0) this.gaps.splice(index, 1);

    const address = start + WASM_HEAP.padding;
    const firstToZero = overwritten ? address + size : address;
    this.zero(start, WASM_HEAP.padding);
    this.zero(firstToZero, Math.max(0, Math.min(end, this.untouched) - firstToZero));
    this.untouched = Math.max(this.untouched, end);
    const block = { address, size, version: 0, lastUsedBy: 0, lastWrittenBy: 0 };
    this.blocks.add(block);
    return block;
  }

  free(block: Block): void {
    const { gaps } = this;
    this.blocks.delete(block);
    const { address, size } = footprint(block);
    const following = gaps.findIndex((gap) => gap.address > address);
    const index = following < 0 ? gaps.length : following;
    const before = index > 0 ? gaps[index - 1] : undefined;
    const after = following < 0 ? undefined : gaps[index];
    const joinsAfter = after?.address === address + size;
    if (before && before.address + before.size === address) {
      before.size += size + (joinsAfter ? after.size : 0);
      if (joinsAfter) gaps.splice(index, 1);
    } else if (joinsAfter) {
      after.address = address;
      after.size += size;
    } else gaps.splice(index, 0, { address, size });
  }

  zero(address: number, size: number): void {
    this.bulk.fill(address, 0, size);
  }

  copy(target: number, source: number, size: number): void {
    this.bulk.copy(target, source, size);
  }

  /** Joins neighbouring gaps into one of `needed` bytes, if there are enough, by moving down the blocks between them. */
  private compact(needed: number): void {
    const run = cheapestRun(this.gaps, needed);
    if (!run) return;
    const [start, last] = [this.gaps[run.first].address, this.gaps[run.last]];
    const between = [...this.blocks].filter(({ address }) => address > start && address < last.address);
    let end = start;
    for (const block of between.sort((a, b) => a.address - b.address)) {
      const { address, size } = footprint(block);
      this.copy(end, address, size);
      block.address -= address - end;
      block.version++;
      end += size;
    }
    this.gaps.splice(run.first, run.last - run.first + 1, { address: end, size: last.address + last.size - end });
    this.compactions++;
  }

  private reach(end: number, size: number, what: string): void {
    const missing = Math.ceil((end - this.bytes.length) / PAGE_BYTES);
    if (missing <= 0) return;
    try {
      this.memory.grow(missing);
    } catch (cause) {
      const detail = `${what} needs ${mebibytes(size)}, and the JavaScript engine will not grow the CPU device's memory to ${mebibytes(end)}`;
      throw new OpenClError('CL_MEM_OBJECT_ALLOCATION_FAILURE', detail, { cause });
    }
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
    this.view = new DataView(this.memory.buffer);
  }

  private exhausted(size: number, what: string): OpenClError {
    const free = this.gaps.reduce((sum, gap) => sum + gap.size, 0);
    const largest = this.gaps.reduce((most, gap) => Math.max(most, gap.size), 0);
    const wouldFit = free >= footprint({ address: 0, size }).size && !this.mayMove;
    const advice = wouldFit
      ? 'let the queue finish, so that the pieces can be joined'
      : 'dispose of what is no longer needed';
    return new OpenClError(
      'CL_MEM_OBJECT_ALLOCATION_FAILURE',
      `${what} needs ${mebibytes(size)}, but the CPU device has 4 GiB in all, of which ${mebibytes(HEAP_BYTES - free)} is in use and the largest free piece is ${mebibytes(largest)}; ${advice}`,
    );
  }
}

/** Of the runs of gaps that have `needed` bytes together, the one with the fewest bytes of blocks in between. */
function cheapestRun(gaps: readonly Span[], needed: number): { first: number; last: number } | undefined {
  let best: { first: number; last: number; bytesToMove: number } | undefined;
  let first = 0;
  let freeBytes = 0;
  for (const [last, gap] of gaps.entries()) {
    freeBytes += gap.size;
    while (freeBytes - gaps[first].size >= needed) freeBytes -= gaps[first++].size;
    const bytesToMove = gap.address + gap.size - gaps[first].address - freeBytes;
    if (freeBytes >= needed && bytesToMove < (best?.bytesToMove ?? Infinity)) best = { first, last, bytesToMove };
  }
  return best;
}

const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
