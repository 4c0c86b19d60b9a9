/**
 * What the host and its workers agree on. Places are in bytes, and fields are 32 bits unless they say otherwise.
 *
 * A message costs more than a small launch, so jobs wait in a ring in shared memory and run one at a time:
 *
 * 1. The host puts a job in the ring and adds one to `pending`. If that was 0, it opens the gate.
 * 2. Workers pass the gate while it has places, and draw batches of units from the job's counter.
 * 3. The first to find no batch left closes the gate. The last to leave takes one from `pending` and, if that leaves any,
 *    opens the gate for the next job.
 *
 * So no job waits for a worker that is asleep, still starting, or without a processor.
 */

/** Fields in the heap's first margin. Those that different threads write are on different cache lines. */
export const POOL_FIELDS = {
  /** See `GATE`. Idle workers sleep on this word. */
  gate: 64,
  /** The jobs that have been started and have not ended. */
  pending: 128,
  /** The place in the ring of the job that is running, or is the next to. */
  current: 192,
  /** 1 from a worker's reply until the host has heard it. */
  replyUnread: 196,
  /** When a worker last replied, in f64 milliseconds. */
  lastReply: 200,
  /** The heap's size. */
  pages: 256,
  /** How many modules the host has sent to every worker. */
  modulesSent: 260,
  /** The addresses of job blocks. */
  ring: 320,
} as const;

export const RING_SLOTS = 128;
export const PAGE_BYTES = 1 << 16;

/** The gate is one word: how many more workers may join the job, how many are in it, and whether it is closed. */
export const GATE = { placesMask: 0x3ff, oneInside: 1 << 10, insideMask: 0x3ff << 10, closed: 1 << 20 } as const;

/** While more jobs are queued, workers wake the host no more often than this. */
export const REPLY_INTERVAL_MS = 1;

/** A job that is over sooner than this gains nothing from a second worker, which takes as long to wake. */
export const BRIEF_JOB_MS = 0.03;

/**
 * The fields of a job block that kernels never read. The gate opens with `firstWorkers` places, and gets the rest of
 * `workers` if the job turns out not to be brief. The `i`th worker to join has the scratch memory at
 * `scratch + i * scratchStride`. The times are f64 milliseconds.
 */
export const JOB_FIELDS = {
  moduleId: 16,
  stopFlag: 20,
  scratch: 24,
  scratchStride: 28,
  units: 32,
  unitsPerBatch: 44,
  workers: 48,
  firstWorkers: 52,
  nextBatch: 64,
  trapped: 72,
  startTime: 80,
  endTime: 88,
} as const;

/** Lets workers into the job at `job`. A worker that calls this takes a place itself, and so wakes one fewer. */
export function openGate(words: Int32Array, job: number, caller: 'host' | 'worker'): void {
  const places = words[(job + JOB_FIELDS.firstWorkers) / 4];
  const sleepersNeeded = caller === 'host' ? places : places - 1;
  Atomics.store(words, POOL_FIELDS.gate / 4, places);
  if (sleepersNeeded > 0) Atomics.notify(words, POOL_FIELDS.gate / 4, sleepersNeeded);
}

export interface LoadedModule {
  readonly id: number;
  readonly module: WebAssembly.Module;
}

/** A module for a worker to keep, and the id of one for it to drop. */
export interface ModuleDelivery extends LoadedModule {
  readonly forget?: number;
}

/** Bytes of the heap, to or from a worker that does not share it. */
export interface Parcel {
  readonly address: number;
  readonly bytes: Uint8Array;
}

/** A job for a worker with a heap of its own: that heap's size, what to put in it first, and the spans to send back. */
export interface MirroredJob {
  readonly kind: 'mirror';
  readonly load: ModuleDelivery | undefined;
  readonly job: number;
  readonly heapBytes: number;
  readonly incoming: readonly Parcel[];
  readonly outgoing: readonly { readonly address: number; readonly size: number }[];
}

export type WorkerMessage =
  /** The first message to a worker that shares the heap. `modules` stands for the first `modulesSent` deliveries. */
  | {
      readonly kind: 'join';
      readonly memory: WebAssembly.Memory;
      readonly modules: readonly LoadedModule[];
      readonly modulesSent: number;
    }
  | { readonly kind: 'load'; readonly load: ModuleDelivery }
  | MirroredJob;

/** Says that one or more jobs have ended. */
export type WorkerReply = readonly Parcel[];

/** A worker's end of its channel to the host. */
export interface WorkerPort {
  onmessage: ((event: { readonly data: WorkerMessage }) => void) | null;
  postMessage(reply: WorkerReply, transfer?: ArrayBufferLike[]): void;
}
