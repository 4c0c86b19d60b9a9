/** A native program, as the C API sees it. */
import type { Callback, HandleSpace, Host, HostBox, OutgoingPiece, Piece } from '@texelcl/c-api';
import { readHeaderFile } from '@texelcl/launch/internal';
import { AT, COUNT, DESCRIPTOR, ERRAND, FIELD, SIZE } from '../wire';
import { ErrandThread } from './errands';
import { Mailbox } from './mailbox';
import type { SharedMemory } from './system';

export class NativeHost implements Host {
  readonly pointerBytes = 8;
  readonly canAlwaysWait = true;
  /** A socket takes this much without a second wake-up. */
  readonly directBytes = 128 * 1024;
  pieceBytes: number = SIZE.PIECE;
  readonly handles: HandleSpace;
  readonly mailbox: Mailbox;
  readonly service = new ErrandThread(DESCRIPTOR.SERVICE);
  /** The latest line for standard error, until it is out. */
  warning: Promise<void> | undefined;
  readonly #callbacks = new ErrandThread(DESCRIPTOR.CALLBACKS);
  readonly #freePieces = Array.from({ length: COUNT.PIECES }, (_, piece) => piece);
  readonly #wantingPieces: ((piece: number) => void)[] = [];

  constructor(private readonly memory: SharedMemory) {
    this.handles = sharedHandles(memory);
    this.mailbox = new Mailbox(memory);
  }

  read(address: number, length: number): Uint8Array {
    return this.mailbox.read(address, length);
  }

  readString(address: number): Uint8Array {
    return this.mailbox.readString(address);
  }

  write(address: number, bytes: Uint8Array): void {
    this.mailbox.write(address, bytes);
  }

  allocate(length: number): number {
    return this.mailbox.allocate(length);
  }

  free(address: number): void {
    void this.service.send(ERRAND.FREE, [address]);
  }

  async fetch(box: HostBox): Promise<Piece> {
    const piece = await this.#takePiece();
    await this.#copy(ERRAND.GATHER, piece, box);
    return this.#lend(piece, box.rowBytes * box.rows * box.slices);
  }

  async reserve(length: number): Promise<OutgoingPiece> {
    const piece = await this.#takePiece();
    return { ...this.#lend(piece, length), store: (box) => this.#copy(ERRAND.SCATTER, piece, box) };
  }

  callBack(callback: Callback): Promise<void> {
    const target = [callback.function, callback.userData];
    switch (callback.kind) {
      case 'object':
        return this.#callbacks.send(ERRAND.CALL_FOR_OBJECT, [...target, callback.handle]);
      case 'event':
        return this.#callbacks.send(ERRAND.CALL_FOR_EVENT, [...target, callback.handle, callback.status]);
      case 'error':
        return this.#callbacks.send(ERRAND.CALL_FOR_ERROR, target, Buffer.from(callback.message));
    }
  }

  print(bytes: Uint8Array): Promise<void> {
    return this.service.send(ERRAND.PRINT, [], bytes);
  }

  warn(line: string): void {
    const warning = this.service.send(ERRAND.WARN, [], Buffer.from(line)).then(() => {
      if (this.warning === warning) this.warning = undefined;
    });
    this.warning = warning;
  }

  /** The program may have changed its working directory since it started us. */
  readFile(path: string): string | undefined {
    return readHeaderFile(path.startsWith('/') ? path : `/proc/${process.ppid}/cwd/${path}`);
  }

  #takePiece(): number | Promise<number> {
    return this.#freePieces.pop() ?? new Promise((resolve) => this.#wantingPieces.push(resolve));
  }

  #lend(piece: number, length: number): Piece {
    const start = AT.PIECES + piece * SIZE.PIECE;
    const release = (): void => {
      const next = this.#wantingPieces.shift();
      if (next) next(piece);
      else this.#freePieces.push(piece);
    };
    return { bytes: this.memory.bytes.subarray(start, start + length), release };
  }

  #copy(
    kind: number,
    piece: number,
    { address, rowBytes, rows, slices, rowPitch, slicePitch }: HostBox,
  ): Promise<void> {
    return this.service.send(kind, [piece, address, rowBytes, rows, slices, rowPitch, slicePitch]);
  }
}

/** A handle is the address, in the program, of a record in the shared memory. See `SIZE.HANDLE`. */
function sharedHandles({ words, fields }: SharedMemory): HandleSpace {
  const first = fields[FIELD.MEMORY] + AT.HANDLES;
  const dispatch = fields[FIELD.DISPATCH];
  const wordOf = (slot: number): number => (AT.HANDLES + slot * SIZE.HANDLE) / 4;
  return {
    platform: fields[FIELD.PLATFORM],
    device: fields[FIELD.DEVICE],
    slots: COUNT.HANDLES,
    open(slot) {
      words[wordOf(slot)] = dispatch % 2 ** 32;
      words[wordOf(slot) + 1] = Math.floor(dispatch / 2 ** 32);
      return first + slot * SIZE.HANDLE;
    },
    slotOf(handle) {
      const slot = (handle - first) / SIZE.HANDLE;
      return Number.isInteger(slot) && slot >= 0 && slot < COUNT.HANDLES ? slot | 0 : -1;
    },
    describe(slot, traits, rules) {
      const at = wordOf(slot) + 2;
      const count = Math.min(rules.length, COUNT.RULES);
      words[at] = traits;
      words[at + 1] = count;
      for (let index = 0; index < count; index++) words[at + 2 + index] = rules[index];
    },
  };
}
