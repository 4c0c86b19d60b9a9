/** What runs jobs off the calling thread. */

import type { Block } from './heap';
import type { LoadedModule, ModuleDelivery } from './worker/protocol';

/** One launch, ready in the heap. */
export interface Job {
  readonly code: LoadedModule;
  /** The job block, followed by everything else that belongs to this launch alone. */
  readonly block: Block;
  /** The most threads that may take part. */
  readonly threads: number;
  readonly used: readonly Block[];
  readonly written: readonly Block[];
}

export interface PoolEvents {
  /** Jobs may have ended. */
  progress(): void;
  crash(cause: string): void;
}

export interface Pool {
  /** How many jobs it takes before the first has ended. */
  readonly capacity: number;
  /** How many of the jobs that were started have not ended. */
  pending(): number;
  /** Starts workers ahead of the job that will need them. */
  warmUp(threads: number): void;
  /** Jobs run, and end, in order. */
  start(job: Job): void;
  /** Ends the one job in flight as soon as possible. */
  stop(): void;
  /** Says that no job is left, so that the workers need not keep a Node process alive. This also undoes `stop`. */
  rest(): void;
  dispose(): void;
}

/** More than a pool's capacity, so that no module is dropped while a job needs it. */
const MODULES_PER_WORKER = 256;

/** The modules that a pool's workers hold. */
export class ModuleRegister {
  /** In order of last use. */
  private readonly held = new Set<LoadedModule>();
  private latest: LoadedModule | undefined;

  /** Gives what the workers must be sent before they can run `code`, if anything. */
  use(code: LoadedModule): ModuleDelivery | undefined {
    if (code === this.latest) return undefined;
    this.latest = code;
    const known = this.held.delete(code);
    this.held.add(code);
    if (known) return undefined;
    const [oldest] = this.held;
    const full = this.held.size > MODULES_PER_WORKER;
    if (full) this.held.delete(oldest);
    return { id: code.id, module: code.module, forget: full ? oldest.id : undefined };
  }

  all(): LoadedModule[] {
    return [...this.held].map(({ id, module }) => ({ id, module }));
  }
}
