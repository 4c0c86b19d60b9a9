/**
 * What the library and the server say to each other. The C side's copy of these numbers is generated.
 *
 * They share one block of memory and three sockets. Every number is a double, which holds any address exactly and which
 * JavaScript reads fastest.
 *
 * A call: the library writes a request, counts `POSTED` up, and rings the bell if the server is `ASLEEP`. The server
 * writes a reply and posts the semaphore `REPLIED`. A call that blocks gets a second answer later, in a waiter.
 */
import { ENTRY_POINTS, type EntryPointName } from '@texelcl/c-api';

const KIB = 1024;
const MIB = 1024 * KIB;

/** A request names an entry point by its place here. */
export const CALL_NAMES = Object.keys(ENTRY_POINTS) as EntryPointName[];

/** The server's descriptors. It ends when they close. */
export const DESCRIPTOR = {
  MEMORY: 3,
  /** Bytes that are needed in the middle of a call, both ways. Both sides block on it. */
  EXCHANGE: 4,
  /** Errands for the library's service thread. Back come its acknowledgements, and the bell. */
  SERVICE: 5,
  /** The same for the thread that runs the program's callbacks, which may take as long as they like. */
  CALLBACKS: 6,
} as const;

export const SIZE = {
  /**
   * A request is a run of calls, all but the last of which cannot fail. Each is its number, its arguments, a count of
   * inputs, and then each input's address, length and bytes, padded to 8.
   */
  REQUEST: 64 * KIB,
  /** An input that is longer is not sent along, but asked for. */
  INPUT: 2 * KIB,
  /** The outputs of a reply, each laid out as an input is. */
  OUTPUTS: 64 * KIB,
  /** A semaphore, and then a status and a value. */
  WAITER: 64,
  SEMAPHORE: 32,
  /** The loader's dispatch pointer; then, in 32 bits each, the object's traits, a count of rules, and the rules. */
  HANDLE: 256,
  PIECE: 4 * MIB,
} as const;

export const COUNT = {
  WAITERS: 1024,
  HANDLES: 2 ** 20,
  RULES: (SIZE.HANDLE - 16) / 4,
  PIECES: 8,
  ERRAND_NUMBERS: 9,
} as const;

/** Byte offsets in the shared memory. Only the pages that are touched cost anything. */
export const AT = {
  POSTED: 0,
  ASLEEP: 64,
  REPLIED: 128,
  FIELDS: 256,
  REQUEST: 4 * KIB,
  OUTPUTS: 4 * KIB + SIZE.REQUEST,
  WAITERS: 256 * KIB,
  PIECES: MIB,
  HANDLES: MIB + COUNT.PIECES * SIZE.PIECE,
  END: MIB + COUNT.PIECES * SIZE.PIECE + COUNT.HANDLES * SIZE.HANDLE,
} as const;

/** The doubles at `AT.FIELDS`. */
export const FIELD = {
  // Addresses in the program, set once.
  MEMORY: 0,
  DISPATCH: 1,
  PLATFORM: 2,
  DEVICE: 3,
  // Of a request.
  REQUEST_BYTES: 4,
  WAITER: 5,
  // Of a reply.
  REPLY: 6,
  STATUS: 7,
  VALUE: 8,
  OUTPUT_BYTES: 9,
  ADDRESS: 10,
  LENGTH: 11,
} as const;

/** The first two end the exchange. After any other, the library does as it says and waits for the next reply. */
export const REPLY = {
  DONE: 1,
  /** The status and the value will come in the waiter. */
  LATER: 2,
  /** Send `LENGTH` bytes from `ADDRESS`. */
  SEND: 3,
  /** Send the length of the string at `ADDRESS`, and then its bytes. */
  SEND_STRING: 4,
  /** Receive `LENGTH` bytes into `ADDRESS`, and send a byte. */
  RECEIVE: 5,
  /** Send the address of `LENGTH` new bytes, or 0. */
  ALLOCATE: 6,
} as const;

/** An errand is `COUNT.ERRAND_NUMBERS` doubles: its kind, the length of the text that follows it, and what is listed here. */
export const ERRAND = {
  /** The piece's number, then the box: its address, bytes in a row, rows, slices, row pitch and slice pitch. */
  GATHER: 1,
  SCATTER: 2,
  /** An address. */
  FREE: 3,
  PRINT: 4,
  WARN: 5,
  /** The text says why the server is about to end. */
  FAIL: 6,
  /** The function, the user's data, the handle, the status. */
  CALL_FOR_OBJECT: 7,
  CALL_FOR_EVENT: 8,
  CALL_FOR_ERROR: 9,
} as const;

/** Bytes from the library. */
export const SIGNAL = { DONE: 1, BELL: 2 } as const;
