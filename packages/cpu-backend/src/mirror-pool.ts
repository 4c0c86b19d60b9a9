import { type Block, footprint, type Heap } from './heap';
import { type Job, ModuleRegister, type Pool, type PoolEvents } from './pool';
import { startThread, type Thread } from './threads';
import type { WorkerReply } from './worker/protocol';

/**
 * One worker with a copy of the heap, for a page that cannot share memory. It is sent the objects that have changed since
 * it last saw them, and sends back those that the kernel may have written. The real heap stays on the calling thread, so
 * stopping a kernel costs only the worker.
 */
export class MirrorPool implements Pool {
  readonly capacity = 1;
  private worker: Thread | undefined;
  private modules = new ModuleRegister();
  /** The version of each block that the worker holds. */
  private mirrored = new WeakMap<Block, number>();
  private running = false;

  constructor(
    private readonly heap: Heap,
    private readonly events: PoolEvents,
  ) {}

  pending(): number {
    return this.running ? 1 : 0;
  }

  warmUp(): void {
    this.worker ??= startThread({ reply: (reply) => this.finish(reply), crash: this.events.crash });
  }

  start(job: Job): void {
    this.warmUp();
    this.running = true;
    const stale = [...new Set([job.block, ...job.used])].filter((block) => this.mirrored.get(block) !== block.version);
    const incoming = stale.map((block) => {
      this.mirrored.set(block, block.version);
      const { address, size } = footprint(block);
      return { address, bytes: this.heap.bytes.slice(address, address + size) };
    });
    const load = this.modules.use(job.code);
    const outgoing = [job.block, ...job.written].map(({ address, size }) => ({ address, size }));
    const buffers = incoming.map((parcel) => parcel.bytes.buffer);
    const heapBytes = this.heap.bytes.length;
    this.worker?.post({ kind: 'mirror', load, job: job.block.address, heapBytes, incoming, outgoing }, buffers);
  }

  stop(): void {
    this.dispose();
    this.finish([]);
  }

  rest(): void {}

  dispose(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.modules = new ModuleRegister();
    this.mirrored = new WeakMap();
  }

  private finish(reply: WorkerReply): void {
    for (const { address, bytes } of reply) this.heap.bytes.set(bytes, address);
    this.running = false;
    this.events.progress();
  }
}
