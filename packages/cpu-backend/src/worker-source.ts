/**
 * The code of a worker thread. It is text, so that it survives any bundler and there is no file to find.
 *
 * A message costs more than a small launch, so workers take their jobs from shared memory. Each waits until the job before
 * is complete and draws batches of units from a counter; the last to run out completes the job.
 */

import { WASM_HEAP } from '@texelcl/compiler';
import { PAGE_BYTES } from './heap';
import { JOB_FIELDS, MAILBOX, POOL_FIELDS, REPLY_INTERVAL_MS } from './protocol';

/** Expects a `port` in scope. */
export const WORKER_SOURCE = `
const JOB = ${JSON.stringify(JOB_FIELDS)}, POOL = ${JSON.stringify(POOL_FIELDS)}, MAILBOX = ${JSON.stringify(MAILBOX)};
const PAGE_BYTES = ${PAGE_BYTES}, SPINS_BEFORE_SLEEP = 4000;
const kernels = new Map();
const origin = performance.timeOrigin;
let memory, words, times, index = 0, taken = 0;

const field = (address) => words[address / 4] >>> 0;

function viewHeap(pages) {
  if (words && words.length * 4 >= pages * PAGE_BYTES) return;
  // Growing by nothing brings this thread's view of a shared heap up to date.
  memory.grow(0);
  words = new Int32Array(memory.buffer);
  times = new Float64Array(memory.buffer);
}

function waitWhile(address, test) {
  for (let spins = 0, value; test((value = Atomics.load(words, address / 4))); spins++)
    if (spins > SPINS_BEFORE_SLEEP) Atomics.wait(words, address / 4, value);
}

function runBatches(job) {
  const run = kernels.get(field(job + JOB.moduleId));
  const scratch = field(job + JOB.scratch) + index * field(job + JOB.scratchStride);
  const width = field(job + JOB.units), height = field(job + JOB.units + 4);
  const total = width * height * field(job + JOB.units + 8), batch = field(job + JOB.unitsPerBatch);
  while (Atomics.load(words, ${WASM_HEAP.stopFlag / 4}) === 0) {
    const first = Atomics.add(words, (job + JOB.nextBatch) / 4, 1) * batch;
    if (first >= total) return;
    if (first === 0) times[(job + JOB.startTime) / 8] = origin + performance.now();
    for (let unit = first, end = Math.min(total, first + batch); unit < end; unit++) {
      const row = Math.floor(unit / width);
      run(job, scratch, unit - row * width, row % height, Math.floor(row / height));
    }
  }
}

// Gives the time if this worker is the last to leave the job.
function takePart(job) {
  try {
    runBatches(job);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    Atomics.store(words, (job + JOB.trapped) / 4, 1);
  }
  if (Atomics.sub(words, (job + JOB.workersLeft) / 4, 1) > 1) return undefined;
  return (times[(job + JOB.endTime) / 8] = origin + performance.now());
}

// Returns only when it needs a module, which the next message brings.
function serveMailbox() {
  const mailbox = POOL.mailboxes + index * MAILBOX.bytes;
  viewHeap(1);
  for (; ; taken = (taken + 1) | 0) {
    waitWhile(mailbox + MAILBOX.posted, (posted) => posted === taken);
    viewHeap(field(POOL.pages));
    const job = field(mailbox + MAILBOX.ring + 4 * (taken & (MAILBOX.slots - 1)));
    if (!kernels.has(field(job + JOB.moduleId))) return;
    const turn = words[(job + JOB.turn) / 4], next = (turn + 1) | 0;
    waitWhile(POOL.completed, (completed) => completed !== turn);
    const now = takePart(job);
    if (now === undefined) continue;

    const due = Math.abs(now - times[POOL.lastReply / 8]) >= ${REPLY_INTERVAL_MS};
    if (due) times[POOL.lastReply / 8] = now;
    Atomics.store(words, POOL.completed / 4, next);
    Atomics.notify(words, POOL.completed / 4);
    if (due || Atomics.load(words, POOL.started / 4) === next) port.postMessage([]);
  }
}

function runMirrored({ job, heapBytes, incoming, outgoing }) {
  memory.grow(Math.max(0, heapBytes - memory.buffer.byteLength) / PAGE_BYTES);
  viewHeap(heapBytes / PAGE_BYTES);
  for (const { address, bytes } of incoming) new Uint8Array(memory.buffer).set(bytes, address);
  takePart(job);
  const parcels = outgoing.map(({ address, size }) => ({
    address,
    bytes: new Uint8Array(memory.buffer.slice(address, address + size)),
  }));
  port.postMessage(parcels, parcels.map(({ bytes }) => bytes.buffer));
}

port.onmessage = ({ data: { join, load, mirror } }) => {
  if (join) ({ memory, index } = join);
  memory ??= new WebAssembly.Memory({ initial: 1, maximum: 65536 });
  if (load) {
    kernels.delete(load.forget);
    kernels.set(load.id, new WebAssembly.Instance(load.module, { env: { memory } }).exports.run);
  }
  if (mirror) runMirrored(mirror);
  else serveMailbox();
};
`;
