import { WASM_HEAP } from '@texelcl/compiler';
import type { Heap } from './heap';
import { type Job, type Pool, PoolWorker } from './pool';
import { COMPLETED_JOBS } from './worker-source';

/** Workers on the heap itself, each started when a job first needs it. */
export class SharedPool implements Pool {
  readonly capacity = 16;
  private readonly workers: PoolWorker[] = [];
  private readonly inFlight: (() => void)[] = [];
  /** The first words of the heap, which stay in place as it grows. */
  private readonly words: Int32Array;
  /** Wraps as the counter in the heap does. */
  private started = 0;

  constructor(
    private readonly heap: Heap,
    private readonly crash: (cause: string) => void,
  ) {
    this.words = new Int32Array(heap.memory.buffer);
  }

  start(job: Job, ended: () => void): void {
    job.scratch.forEach((scratch, index) => {
      const memory = this.workers[index] ? undefined : this.heap.memory;
      this.workers[index] ??= new PoolWorker({ reply: () => this.collect(), crash: this.crash });
      this.workers[index].thread.setBusy(true);
      this.workers[index].send(job, { memory, turn: this.started, scratch });
    });
    this.started = (this.started + 1) | 0;
    this.inFlight.push(ended);
  }

  stop(): void {
    Atomics.store(this.words, WASM_HEAP.stopFlag / 4, 1);
  }

  dispose(): void {
    this.stop();
    for (const worker of this.workers.splice(0)) worker.thread.terminate();
  }

  /** Replies from different workers may overtake one another, so the counter says what has ended. */
  private collect(): void {
    const running = (this.started - Atomics.load(this.words, COMPLETED_JOBS / 4)) | 0;
    const ended = this.inFlight.splice(0, this.inFlight.length - running);
    if (running === 0 && ended.length > 0) {
      Atomics.store(this.words, WASM_HEAP.stopFlag / 4, 0);
      for (const worker of this.workers) worker.thread.setBusy(false);
    }
    for (const notify of ended) notify();
  }
}
