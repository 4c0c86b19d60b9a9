/** What runs jobs off the calling thread. */

import type { Size3 } from '@texelcl/runtime';
import type { Block } from './heap';
import { startThread, type Thread, type ThreadEvents } from './threads';
import type { JobMessage } from './worker-source';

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
  readonly units: Size3;
  readonly unitsPerBatch: number;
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
  readonly thread: Thread;
  private readonly modules = new Set<number>();

  constructor(events: ThreadEvents) {
    this.thread = startThread(events);
  }

  send(job: Job, message: Pick<JobMessage, 'memory' | 'turn' | 'scratch' | 'mirror'>, transfer?: ArrayBuffer[]): void {
    const { id, module } = job.code;
    const known = this.modules.delete(id);
    const [forget] = this.modules.size >= MODULES_PER_WORKER ? this.modules : [];
    if (forget !== undefined) this.modules.delete(forget);
    this.modules.add(id);
    const { block, units, unitsPerBatch } = job;
    this.thread.post(
      {
        ...message,
        moduleId: id,
        module: known ? undefined : module,
        forget,
        job: block.address,
        units,
        unitsPerBatch,
      },
      transfer,
    );
  }
}
