/** What the host and its workers agree on. Places are in bytes, and fields are 32 bits unless they say otherwise. */

/**
 * Fields in the heap's first margin, each on a cache line of its own. `started` and `completed` count jobs, `pages` is
 * the heap's size, and `lastReply` is when a worker last woke the host, in f64 milliseconds.
 */
export const POOL_FIELDS = { started: 64, pages: 68, completed: 128, lastReply: 136, mailboxes: 192 } as const;

/** Each worker's queue: a count of the jobs posted to it, then a ring of their addresses. */
export const MAILBOX = { posted: 0, ring: 64, slots: 32, bytes: 192 } as const;

/** While more jobs are queued, workers wake the host no more often than this. */
export const REPLY_INTERVAL_MS = 1;

/**
 * The fields of a job block that kernels never read. `turn` counts the jobs before it; worker `i` has the scratch memory
 * at `scratch + i * scratchStride`. The times are f64 milliseconds.
 */
export const JOB_FIELDS = {
  moduleId: 16,
  turn: 20,
  scratch: 24,
  scratchStride: 28,
  units: 32,
  unitsPerBatch: 44,
  nextBatch: 64,
  workersLeft: 68,
  trapped: 72,
  startTime: 80,
  endTime: 88,
} as const;

/** Bytes of the heap, to or from a worker that does not share it. */
export interface Parcel {
  readonly address: number;
  readonly bytes: Uint8Array;
}

export interface WorkerMessage {
  /** In the first message to a worker that shares the heap. */
  readonly join?: { readonly memory: WebAssembly.Memory; readonly index: number };
  /** A module that the worker's next job needs, and one that it is to drop. */
  readonly load?: { readonly id: number; readonly module: WebAssembly.Module; readonly forget?: number };
  /** A job for a worker with a heap of its own: that heap's size, what to put in it first, and the spans to send back. */
  readonly mirror?: {
    readonly job: number;
    readonly heapBytes: number;
    readonly incoming: readonly Parcel[];
    readonly outgoing: readonly { readonly address: number; readonly size: number }[];
  };
}

/** Says that one or more jobs have ended. */
export type WorkerReply = readonly Parcel[];
