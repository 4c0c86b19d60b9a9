/**
 * The program that calls the C API, which lives in another address space: a native process, or a WebAssembly heap.
 * Every pointer and handle is a number in that space.
 */
import type { ByteBox } from '@texelcl/formats';

export interface Host {
  /** The size of a pointer and of `size_t`. */
  readonly pointerBytes: 4 | 8;
  readonly handles: HandleSpace;

  /** These four are used only while a call is being made, before it returns or gives a promise. */
  read(address: number, length: number): Uint8Array;
  /** The bytes before the terminating zero. As with `read`, they are valid until the call returns. */
  readString(address: number): Uint8Array;
  write(address: number, bytes: Uint8Array): void;
  /** Memory for a mapping, aligned to 128 bytes, or 0 if there is none. */
  allocate(length: number): number;
  free(address: number): void;

  /** Whether any call may wait, and not only one whose entry point `blocks`. */
  readonly canAlwaysWait: boolean;
  /** The most that a transfer should `read` at once. More goes through `fetch`. It is infinite unless `canAlwaysWait`. */
  readonly directBytes: number;
  /** The most that `fetch` and `reserve` take. A larger transfer goes in pieces, several at a time. */
  readonly pieceBytes: number;
  /** Gathers a box of the program's memory. */
  fetch(box: HostBox): Promise<Piece>;
  /** Room for bytes on their way to the program's memory. */
  reserve(length: number): Promise<OutgoingPiece>;

  /** Calls one of the program's functions, never from within a call. Resolves when it has returned. */
  callBack(callback: Callback): Promise<void>;
  /** Writes a kernel's `printf` text to the program's standard output. */
  print(bytes: Uint8Array): Promise<void>;
  /** One line for the program's standard error, on a failure that no error code can explain. */
  warn(line: string): void;
  /** The text of a file that `#include` tries, relative to the program's working directory. */
  readFile(path: string): string | undefined;
}

/** Objects are kept in numbered slots, and the host chooses the handle that stands for each. */
export interface HandleSpace {
  readonly platform: number;
  readonly device: number;
  readonly slots: number;
  /** Called each time that a slot is given to a new object. */
  open(slot: number): number;
  /** Any number that is no slot's handle gives -1. */
  slotOf(handle: number): number;
  /** For a host that judges `clSetKernelArg` by itself. See `ARGUMENT_RULE`. A slot that is freed gets 0 and no rules. */
  describe?(slot: number, traits: number, rules: readonly number[]): void;
}

/** Rows of bytes in the program's memory. */
export interface HostBox extends ByteBox {
  readonly address: number;
  readonly rowPitch: number;
  readonly slicePitch: number;
}

export interface Piece {
  /** Tightly packed. */
  readonly bytes: Uint8Array;
  release(): void;
}

export interface OutgoingPiece extends Piece {
  /** Scatters the bytes. Stores take effect in the order of these calls. */
  store(box: HostBox): Promise<void>;
}

export type Callback = { readonly function: number; readonly userData: number } & (
  | /** `function(handle, userData)` */ { readonly kind: 'object'; readonly handle: number }
  | /** `function(handle, status, userData)` */ {
      readonly kind: 'event';
      readonly handle: number;
      readonly status: number;
    }
  | /** `function(message, NULL, 0, userData)` */ { readonly kind: 'error'; readonly message: string }
);
