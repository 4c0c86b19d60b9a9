import { WASM_HEAP } from '@texelcl/compiler/internal';
import type { Heap } from './heap';
import { type Job, ModuleRegister, type Pool, type PoolEvents } from './pool';
import { startThread, type Thread } from './threads';
import { openGate, PAGE_BYTES, POOL_FIELDS, REPLY_INTERVAL_MS, RING_SLOTS } from './worker/protocol';

/** Workers on the heap itself. `worker/protocol.ts` describes how they share the work. */
export class SharedPool implements Pool {
  readonly capacity = RING_SLOTS;
  private readonly workers: Thread[] = [];
  private readonly modules = new ModuleRegister();
  /** The first words of the heap, which stay in place as it grows. */
  private readonly words: Int32Array;
  private nextSlot = 0;
  private busy = false;
  private lateCheck: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly heap: Heap,
    private readonly events: PoolEvents,
  ) {
    this.words = new Int32Array(heap.memory.buffer);
  }

  pending(): number {
    return Atomics.load(this.words, POOL_FIELDS.pending / 4);
  }

  warmUp(threads: number): void {
    while (this.workers.length < threads) {
      const worker = startThread({ reply: () => this.onReply(), crash: this.events.crash });
      const modulesSent = this.words[POOL_FIELDS.modulesSent / 4];
      worker.post({ kind: 'join', memory: this.heap.memory, modules: this.modules.all(), modulesSent });
      worker.setBusy(false);
      this.workers.push(worker);
    }
  }

  start(job: Job): void {
    const { words, heap, workers } = this;
    this.warmUp(job.threads);
    // One busy worker keeps the process alive for all.
    if (!this.busy) workers[0].setBusy(true);
    this.busy = true;
    const load = this.modules.use(job.code);
    if (load) {
      Atomics.add(words, POOL_FIELDS.modulesSent / 4, 1);
      for (const worker of workers) worker.post({ kind: 'load', load });
    }
    words[POOL_FIELDS.pages / 4] = heap.bytes.length / PAGE_BYTES;
    words[POOL_FIELDS.ring / 4 + this.nextSlot] = job.block.address;
    this.nextSlot = (this.nextSlot + 1) % RING_SLOTS;
    const jobsBefore = Atomics.add(words, POOL_FIELDS.pending / 4, 1);
    if (jobsBefore === 0) openGate(heap.words, job.block.address, 'host');
  }

  stop(): void {
    Atomics.store(this.words, WASM_HEAP.stopFlag / 4, 1);
  }

  rest(): void {
    Atomics.store(this.words, WASM_HEAP.stopFlag / 4, 0);
    // The next job to end replies at once, whatever follows it.
    this.heap.view.setFloat64(POOL_FIELDS.lastReply, 0, true);
    clearTimeout(this.lateCheck);
    this.workers[0]?.setBusy(false);
    this.busy = false;
  }

  dispose(): void {
    this.stop();
    clearTimeout(this.lateCheck);
    for (const worker of this.workers.splice(0)) worker.terminate();
  }

  /** Jobs that end just after a reply send none of their own, and the job behind them may be long. */
  private onReply(): void {
    clearTimeout(this.lateCheck);
    Atomics.store(this.words, POOL_FIELDS.replyUnread / 4, 0);
    this.events.progress();
    if (this.busy) this.lateCheck = setTimeout(() => this.events.progress(), 3 * REPLY_INTERVAL_MS);
  }
}
