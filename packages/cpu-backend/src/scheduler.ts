/** Keeps commands in order: launches queue up on the workers, and everything else waits until they are idle. */

import type { Outcome } from '@texelcl/runtime';
import type { Heap } from './heap';
import { createJob, type LaunchJob, runHere, settleJob } from './job';
import { partition } from './partition';
import type { Pool } from './pool';
import type { BoundLaunch, CompiledVariant, CpuLaunch } from './program';
import { type Transfer, transfer } from './transfers';

export class Scheduler {
  /** A promise for the end of each job in flight, oldest first. */
  private readonly inFlight: Promise<void>[] = [];

  constructor(
    private readonly heap: Heap,
    private readonly pool: Pool,
    private readonly threads: number,
  ) {}

  transfer(command: Transfer, outcome: Outcome): Promise<void> | undefined {
    const last = this.inFlight.at(-1);
    if (!last) {
      transfer(this.heap.bytes, command);
      outcome.complete();
      return undefined;
    }
    if (command.kind === 'marker') {
      void last.then(() => outcome.complete());
      return undefined;
    }
    const writes = command.kind === 'writeBuffer' || command.kind === 'writeImage';
    const held = writes ? { ...command, data: new Uint8Array(command.data) } : command;
    return last.then(() => this.transfer(held, outcome));
  }

  launch(launch: CpuLaunch, outcome: Outcome): Promise<void> | undefined {
    const bound = launch.kernel.bind(launch);
    const { variant } = bound;
    if (variant instanceof Promise) return variant.then((code) => this.start(launch, bound, code, outcome));
    return this.start(launch, bound, variant, outcome);
  }

  private start(
    launch: CpuLaunch,
    bound: BoundLaunch,
    code: CompiledVariant,
    outcome: Outcome,
  ): Promise<void> | undefined {
    const { signal, kernel } = launch;
    const plan = partition(bound.range, kernel.reflection.observesGroup, code.wasm, this.threads);
    // There is one stop flag, so a launch that can be stopped has the workers to itself.
    const room = signal ? 1 : this.pool.capacity;
    if (this.inFlight.length >= room) return this.inFlight[0].then(() => this.start(launch, bound, code, outcome));
    signal?.throwIfAborted();

    const job = createJob(this.heap, launch, bound, code, plan);
    if (plan.threads === 0 && this.inFlight.length === 0) {
      runHere(this.heap, job);
      this.finish(job, outcome, false);
      return undefined;
    }
    const ended = this.dispatch(job, outcome);
    return signal && ended;
  }

  private dispatch(job: LaunchJob, outcome: Outcome): Promise<void> {
    const { signal } = job.launch;
    const stop = (): void => this.pool.stop();
    let resolve = (): void => {};
    const ended = new Promise<void>((done) => {
      resolve = done;
    });
    this.pool.start(job, () => {
      signal?.removeEventListener('abort', stop);
      this.inFlight.shift();
      this.finish(job, outcome, signal?.aborted ?? false);
      resolve();
    });
    this.inFlight.push(ended);
    signal?.addEventListener('abort', stop);
    return ended;
  }

  private finish(job: LaunchJob, outcome: Outcome, stopped: boolean): void {
    try {
      settleJob(this.heap, job, outcome, stopped);
    } catch (error) {
      outcome.fail(error);
    } finally {
      this.heap.free(job.block);
    }
  }
}
