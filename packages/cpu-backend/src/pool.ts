/** What runs jobs off the calling thread. */

import type { Block } from './heap';
import type { WorkerMessage } from './protocol';
import { startThread, type Thread, type ThreadEvents } from './threads';

export interface LoadedModule {
  readonly id: number;
  readonly module: WebAssembly.Module;
}

/** One launch, ready in the heap. */
export interface Job {
  readonly code: LoadedModule;
  /** The job block, followed by everything else that belongs to this launch alone. */
  readonly block: Block;
  /** An address for each thread that is to take part. */
  readonly scratch: readonly number[];
  readonly used: readonly Block[];
  readonly written: readonly Block[];
}

export interface Pool {
  /** How many jobs it takes before the first has ended. */
  readonly capacity: number;
  /** Jobs run, and end, in order. */
  start(job: Job, ended: () => void): void;
  /** Ends the one job in flight as soon as possible. */
  stop(): void;
  dispose(): void;
}

/** A worker keeps this many modules instantiated. */
const MODULES_PER_WORKER = 256;

/** A thread, and the modules that it has been sent. */
export class PoolWorker {
  private readonly thread: Thread;
  /** In order of last use. */
  private readonly modules = new Set<number>();
  private busy = true;

  constructor(
    events: ThreadEvents,
    private join?: WorkerMessage['join'],
  ) {
    this.thread = startThread(events);
  }

  /** Sends the module unless the worker has it, and with it a job for a mirrored heap. */
  send({ id, module }: LoadedModule, mirror?: WorkerMessage['mirror'], transfer?: ArrayBuffer[]): void {
    const known = this.modules.delete(id);
    const [forget] = this.modules.size >= MODULES_PER_WORKER ? this.modules : [];
    if (forget !== undefined) this.modules.delete(forget);
    this.modules.add(id);
    if (known && !mirror) return;
    this.thread.post({ join: this.join, load: known ? undefined : { id, module, forget }, mirror }, transfer);
    this.join = undefined;
  }

  setBusy(busy: boolean): void {
    if (busy !== this.busy) this.thread.setBusy(busy);
    this.busy = busy;
  }

  terminate(): void {
    this.thread.terminate();
  }
}
