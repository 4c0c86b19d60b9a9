/** The few calls of the C library that Node lacks. */
import { closeSync } from 'node:fs';
import { reserveKoffiStacks } from '@texelcl/launch/internal';
import koffi from 'koffi';
import { AT, DESCRIPTOR } from '../wire';

const READ_AND_WRITE = 3;
const MAP_SHARED = 1;

reserveKoffiStacks(koffi);
const libc = koffi.load(null);
const semPost = libc.func('int sem_post(uintptr_t)');

/** Waits for nothing: not for a kernel that is running, nor for a GPU's driver to tidy up. */
export const exitAtOnce: (status: number) => void = libc.func('void _exit(int)');

export class SharedMemory {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly numbers: Float64Array;
  /** Indexed by `FIELD`. */
  readonly fields: Float64Array;
  readonly #address: number;

  constructor() {
    const mmap = libc.func('void *mmap(void *, size_t, int, int, int, long)');
    const pointer = mmap(null, AT.END, READ_AND_WRITE, MAP_SHARED, DESCRIPTOR.MEMORY, 0);
    closeSync(DESCRIPTOR.MEMORY);
    this.#address = Number(koffi.address(pointer));
    if (!Number.isSafeInteger(this.#address))
      throw new Error('the memory that it shares with the program could not be mapped');
    const buffer: ArrayBuffer = koffi.view(pointer, AT.END);
    this.bytes = new Uint8Array(buffer);
    this.words = new Int32Array(buffer);
    this.numbers = new Float64Array(buffer);
    this.fields = new Float64Array(buffer, AT.FIELDS);
  }

  /** Posts the semaphore at this offset. */
  post(offset: number): void {
    semPost(this.#address + offset);
  }
}
