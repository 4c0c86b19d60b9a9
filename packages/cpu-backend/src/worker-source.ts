/**
 * The code of a worker thread. It is text, so that it survives any bundler and there is no file to find.
 *
 * Workers take jobs in turn without the host: each waits until the job before is complete, draws batches of units from a
 * counter, and the last to run out completes the job.
 */

import { WASM_HEAP } from '@texelcl/compiler';
import type { Size3 } from '@texelcl/runtime';

/** The word of the heap that counts completed jobs. */
export const COMPLETED_JOBS = 64;

/** Fields of the job block that kernels never read, on a cache line of their own. The times are f64 milliseconds. */
export const JOB_CONTROL = { nextBatch: 64, workersLeft: 68, trapped: 72, startTime: 80, endTime: 88 } as const;

/** Bytes of the heap, for a worker that does not share it. */
export interface Parcel {
  readonly address: number;
  readonly bytes: Uint8Array;
}

export interface JobMessage {
  /** Sent with the first job. */
  readonly memory?: WebAssembly.Memory;
  readonly moduleId: number;
  /** Sent unless the worker has it already. `forget` names one to drop. */
  readonly module?: WebAssembly.Module;
  readonly forget?: number;
  /** How many jobs come before this one. */
  readonly turn: number;
  readonly job: number;
  readonly scratch: number;
  readonly units: Size3;
  readonly unitsPerBatch: number;
  /** For a worker with a heap of its own: its size, what to put in it first, and the spans to send back. */
  readonly mirror?: {
    readonly heapBytes: number;
    readonly incoming: readonly Parcel[];
    readonly outgoing: readonly { readonly address: number; readonly size: number }[];
  };
}

/** What the last worker of a job sends. */
export type JobReply = readonly Parcel[];

/** Expects a `port` in scope. */
export const WORKER_SOURCE = `
const SPINS_BEFORE_SLEEP = 4000;
const kernels = new Map();
const now = () => performance.timeOrigin + performance.now();
let memory;

function awaitTurn(words, turn) {
  for (let spins = 0; ; spins++) {
    const completed = Atomics.load(words, ${COMPLETED_JOBS / 4});
    if (completed === turn) return;
    if (spins > SPINS_BEFORE_SLEEP) Atomics.wait(words, ${COMPLETED_JOBS / 4}, completed);
  }
}

function runBatches(words, run, { job, scratch, units: [width, height, depth], unitsPerBatch }) {
  const total = width * height * depth;
  while (Atomics.load(words, ${WASM_HEAP.stopFlag / 4}) === 0) {
    const first = Atomics.add(words, (job + ${JOB_CONTROL.nextBatch}) / 4, 1) * unitsPerBatch;
    if (first >= total) return;
    if (first === 0) new DataView(memory.buffer).setFloat64(job + ${JOB_CONTROL.startTime}, now(), true);
    for (let unit = first, end = Math.min(total, first + unitsPerBatch); unit < end; unit++) {
      const row = Math.floor(unit / width);
      run(job, scratch, unit - row * width, row % height, Math.floor(row / height));
    }
  }
}

port.onmessage = ({ data: message }) => {
  const { job, turn, mirror } = message;
  memory ??= message.memory ?? new WebAssembly.Memory({ initial: 1, maximum: 65536 });
  if (mirror) {
    memory.grow(Math.max(0, mirror.heapBytes - memory.buffer.byteLength) / 65536);
    for (const { address, bytes } of mirror.incoming) new Uint8Array(memory.buffer).set(bytes, address);
  }
  kernels.delete(message.forget);
  if (message.module) kernels.set(message.moduleId, new WebAssembly.Instance(message.module, { env: { memory } }).exports.run);

  const words = new Int32Array(memory.buffer);
  if (!mirror) awaitTurn(words, turn);
  try {
    runBatches(words, kernels.get(message.moduleId), message);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    Atomics.store(words, (job + ${JOB_CONTROL.trapped}) / 4, 1);
  }
  if (Atomics.sub(words, (job + ${JOB_CONTROL.workersLeft}) / 4, 1) > 1) return;

  new DataView(memory.buffer).setFloat64(job + ${JOB_CONTROL.endTime}, now(), true);
  Atomics.store(words, ${COMPLETED_JOBS / 4}, (turn + 1) | 0);
  Atomics.notify(words, ${COMPLETED_JOBS / 4});
  const parcels = (mirror?.outgoing ?? []).map(({ address, size }) => ({
    address,
    bytes: new Uint8Array(memory.buffer.slice(address, address + size)),
  }));
  port.postMessage(parcels, parcels.map(({ bytes }) => bytes.buffer));
};
`;
