import { WASM_HEAP } from '@texelcl/compiler';
import { type Heap, PAGE_BYTES } from './heap';
import { type Job, type Pool, PoolWorker } from './pool';
import { JOB_FIELDS, MAILBOX, POOL_FIELDS, REPLY_INTERVAL_MS } from './protocol';

/** Workers on the heap itself, each started when a job first needs it. */
export class SharedPool implements Pool {
  readonly capacity = MAILBOX.slots;
  private readonly workers: PoolWorker[] = [];
  private readonly inFlight: (() => void)[] = [];
  /** The first words of the heap, which stay in place as it grows. */
  private readonly words: Int32Array;
  private lateCheck: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly heap: Heap,
    private readonly crash: (cause: string) => void,
  ) {
    this.words = new Int32Array(heap.memory.buffer);
  }

  start(job: Job, ended: () => void): void {
    const { words, heap, workers } = this;
    while (workers.length < job.scratch.length) {
      const join = { memory: heap.memory, index: workers.length };
      workers.push(new PoolWorker({ reply: () => this.onReply(), crash: this.crash }, join));
    }
    words[POOL_FIELDS.pages / 4] = heap.bytes.length / PAGE_BYTES;
    heap.view.setInt32(job.block.address + JOB_FIELDS.turn, Atomics.add(words, POOL_FIELDS.started / 4, 1), true);
    job.scratch.forEach((_, index) => {
      workers[index].setBusy(true);
      workers[index].send(job.code);
      const mailbox = POOL_FIELDS.mailboxes + index * MAILBOX.bytes;
      const posted = (mailbox + MAILBOX.posted) / 4;
      words[(mailbox + MAILBOX.ring) / 4 + (words[posted] & (MAILBOX.slots - 1))] = job.block.address;
      Atomics.add(words, posted, 1);
      Atomics.notify(words, posted);
    });
    this.inFlight.push(ended);
  }

  stop(): void {
    Atomics.store(this.words, WASM_HEAP.stopFlag / 4, 1);
  }

  dispose(): void {
    this.stop();
    clearTimeout(this.lateCheck);
    for (const worker of this.workers.splice(0)) worker.terminate();
  }

  /** Jobs that end just after a reply send none of their own, and the job behind them may be long. */
  private onReply(): void {
    clearTimeout(this.lateCheck);
    this.collect();
    if (this.inFlight.length > 0) this.lateCheck = setTimeout(() => this.collect(), 3 * REPLY_INTERVAL_MS);
  }

  private collect(): void {
    const { words } = this;
    const running = (words[POOL_FIELDS.started / 4] - Atomics.load(words, POOL_FIELDS.completed / 4)) | 0;
    const ended = this.inFlight.splice(0, this.inFlight.length - running);
    if (running === 0 && ended.length > 0) {
      Atomics.store(words, WASM_HEAP.stopFlag / 4, 0);
      for (const worker of this.workers) worker.setBusy(false);
    }
    for (const notify of ended) notify();
  }
}
