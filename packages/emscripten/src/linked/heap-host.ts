/** The C API's view of a program whose memory is a WebAssembly heap. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Callback, HandleSpace, Host, HostBox, OutgoingPiece, Piece } from '@texelcl/c-api';
import { copyStrided, OpenClError, type Strides } from '@texelcl/formats';
import { tight } from '@texelcl/runtime/internal';
import type { Program } from './program';

/** Handles are never followed, so they need only look like pointers. These are aligned, and far from small integers. */
const FIRST_HANDLE = 0x70000000;
const HANDLE_STEP = 16;
const HANDLES: HandleSpace = {
  platform: FIRST_HANDLE - 2 * HANDLE_STEP,
  device: FIRST_HANDLE - HANDLE_STEP,
  slots: 2 ** 22,
  open: (slot) => FIRST_HANDLE + slot * HANDLE_STEP,
  slotOf: (handle) =>
    handle >= FIRST_HANDLE && handle % HANDLE_STEP === 0 ? (handle - FIRST_HANDLE) / HANDLE_STEP : -1,
};

const MAPPING_ALIGNMENT = 128;

export class HeapHost implements Host {
  readonly pointerBytes = 4;
  readonly handles = HANDLES;
  readonly canAlwaysWait = false;
  readonly directBytes = Number.POSITIVE_INFINITY;
  readonly pieceBytes = 2 ** 26;
  /** Whether one of the program's callbacks is running. */
  isInCallback = false;
  readonly #program: Program;
  readonly #callbacks: (() => void)[] = [];
  /** The memory of the last piece, since a frame loop reads the same amount again and again. */
  #spare: ArrayBuffer | undefined;

  constructor(program: Program) {
    this.#program = program;
  }

  read(address: number, length: number): Uint8Array {
    return this.#heapUpTo(address + length).subarray(address, address + length);
  }

  readString(address: number): Uint8Array {
    const heap = this.#heapUpTo(address + 1);
    return heap.subarray(address, heap.indexOf(0, address));
  }

  write(address: number, bytes: Uint8Array): void {
    this.#heapUpTo(address + bytes.length).set(bytes, address);
  }

  allocate(length: number): number {
    return length < 2 ** 32 ? this.#program.allocate(MAPPING_ALIGNMENT, length) : 0;
  }

  free(address: number): void {
    this.#program.free(address);
  }

  /** A piece is never a view of the heap, which may grow while the device has the piece. */
  async fetch(box: HostBox): Promise<Piece> {
    const piece = this.#newPiece(box.rowBytes * box.rows * box.slices);
    copyStrided(this.#heapUpTo(endOf(box)), stridesOf(box), piece.bytes, tight(box), box);
    return piece;
  }

  async reserve(length: number): Promise<OutgoingPiece> {
    const piece = this.#newPiece(length);
    return {
      ...piece,
      store: async (box) => copyStrided(piece.bytes, tight(box), this.#heapUpTo(endOf(box)), stridesOf(box), box),
    };
  }

  /** A microtask runs only when none of the program is on the stack: it has returned, or is waiting. */
  callBack(callback: Callback): Promise<void> {
    return new Promise((resolve) => {
      this.#callbacks.push(() => {
        this.#invoke(callback);
        resolve();
      });
      queueMicrotask(() => this.runCallbacks());
    });
  }

  runCallbacks(): void {
    for (const run of this.#callbacks.splice(0)) run();
  }

  async print(bytes: Uint8Array): Promise<void> {
    this.#withCopy(bytes, (address) => this.#program.print(address, bytes.length));
  }

  warn(line: string): void {
    this.#program.warn(`texelcl: ${line}`);
  }

  readFile(path: string): string | undefined {
    try {
      const bytes = this.#program.readFile(path);
      // The decoder heeds a byte order mark.
      return bytes && legacyHookDecode(bytes);
    } catch {
      // The compiler lists every path that it tried.
      return undefined;
    }
  }

  #invoke(callback: Callback): void {
    const call = (...args: number[]): void => this.#program.call(callback.function, [...args, callback.userData]);
    this.isInCallback = true;
    try {
      if (callback.kind === 'object') call(callback.handle);
      else if (callback.kind === 'event') call(callback.handle, callback.status);
      else this.#withCopy(new TextEncoder().encode(`${callback.message}\0`), (text) => call(text, 0, 0));
    } finally {
      this.isInCallback = false;
    }
  }

  #withCopy(bytes: Uint8Array, use: (address: number) => void): void {
    const address = this.allocate(bytes.length);
    if (address === 0) throw new OpenClError('CL_OUT_OF_HOST_MEMORY', `the heap has no room for ${bytes.length} bytes`);
    this.write(address, bytes);
    use(address);
    this.free(address);
  }

  #newPiece(length: number): Piece {
    const buffer = this.#spare && this.#spare.byteLength >= length ? this.#spare : new ArrayBuffer(length);
    this.#spare = undefined;
    return { bytes: new Uint8Array(buffer, 0, length), release: () => (this.#spare = buffer) };
  }

  #heapUpTo(end: number): Uint8Array {
    const heap = this.#program.heap();
    if (end <= heap.length) return heap;
    throw new OpenClError('CL_INVALID_VALUE', `a pointer leads to byte ${end}, and the heap has ${heap.length}`);
  }
}

function stridesOf({ address, rowPitch, slicePitch }: HostBox): Strides {
  return { offsetBytes: address, rowPitchBytes: rowPitch, slicePitchBytes: slicePitch };
}

function endOf({ address, rowBytes, rows, slices, rowPitch, slicePitch }: HostBox): number {
  return address + (slices - 1) * slicePitch + (rows - 1) * rowPitch + rowBytes;
}
