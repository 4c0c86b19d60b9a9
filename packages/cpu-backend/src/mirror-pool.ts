import { type Block, footprint, type Heap } from './heap';
import { type Job, type Pool, PoolWorker } from './pool';
import type { WorkerReply } from './protocol';

/**
 * One worker with a copy of the heap, for a page that cannot share memory. It is sent the objects that have changed since
 * it last saw them, and sends back those that the kernel may have written. The real heap stays on the calling thread, so
 * stopping a kernel costs only the worker.
 */
export class MirrorPool implements Pool {
  readonly capacity = 1;
  private worker: PoolWorker | undefined;
  /** The version of each block that the worker holds. */
  private mirrored = new WeakMap<Block, number>();
  private ended: (() => void) | undefined;

  constructor(
    private readonly heap: Heap,
    private readonly crash: (cause: string) => void,
  ) {}

  start(job: Job, ended: () => void): void {
    this.worker ??= new PoolWorker({ reply: (reply) => this.finish(reply), crash: this.crash });
    this.ended = ended;
    const stale = [...new Set([job.block, ...job.used])].filter((block) => this.mirrored.get(block) !== block.version);
    const incoming = stale.map((block) => {
      this.mirrored.set(block, block.version);
      const { address, size } = footprint(block);
      return { address, bytes: this.heap.bytes.slice(address, address + size) };
    });
    const mirror = {
      job: job.block.address,
      heapBytes: this.heap.bytes.length,
      incoming,
      outgoing: [job.block, ...job.written],
    };
    const buffers = incoming.map((parcel) => parcel.bytes.buffer);
    this.worker.send(job.code, mirror, buffers);
  }

  stop(): void {
    this.dispose();
    this.finish([]);
  }

  dispose(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.mirrored = new WeakMap();
  }

  private finish(reply: WorkerReply): void {
    for (const { address, bytes } of reply) this.heap.bytes.set(bytes, address);
    const { ended } = this;
    this.ended = undefined;
    ended?.();
  }
}
