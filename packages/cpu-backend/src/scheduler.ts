/**
 * Makes commands take effect in order. Launches queue up on the workers. The calling thread does transfers and tiny
 * launches, as soon as no job in flight writes what they read or uses what they write.
 */

import { workItemsOf } from '@texelcl/launch/internal';
import type { Outcome } from '@texelcl/runtime';
import type { WrittenBytes } from './checker/written-bytes';
import type { Block, Heap } from './heap';
import { JobTemplate, type LaunchJob } from './job';
import type { CpuLaunch, PlannedLaunch } from './kernel';
import type { Pool } from './pool';
import { blocksOf, type Transfer, transfer } from './transfers';
import type { CompiledVariant } from './wasm-target';

/** Jobs that wait their turn hold scratch memory already, so no more are queued once they hold this much. */
const QUEUED_JOB_BYTES = 1 << 26;
/** A launch of this many work-items is likely to need the workers, which can start while it compiles. */
const WARM_UP_ITEMS = 1 << 14;

interface JobInFlight {
  readonly job: LaunchJob;
  readonly outcome: Outcome;
  /** Called once it is settled. */
  followers?: (() => void)[];
}

export class Scheduler {
  /** Jobs are numbered from 1. These are the latest, oldest first: some may have ended, but none is settled. */
  private readonly inFlight: JobInFlight[] = [];
  private started = 0;
  private bytesInFlight = 0;
  private readonly templates = new WeakMap<PlannedLaunch, JobTemplate>();

  constructor(
    private readonly heap: Heap,
    private readonly writtenBytes: WrittenBytes,
    private readonly pool: Pool,
    private readonly threads: number,
  ) {}

  marker(outcome: Outcome): void {
    if (this.inFlight.length === 0) outcome.complete();
    else this.follow(this.started, () => outcome.complete());
  }

  transfer(command: Transfer, outcome: Outcome): Promise<void> | undefined {
    const { read, written } = blocksOf(command);
    const awaited = this.jobInTheWay(read, written);
    if (awaited !== undefined) {
      const borrowsData = command.kind === 'writeBuffer' || command.kind === 'writeImage';
      const kept = borrowsData ? { ...command, data: new Uint8Array(command.data) } : command;
      return this.after(awaited).then(() => this.transfer(kept, outcome));
    }
    transfer(this.heap, command);
    this.writtenBytes.transferred(command);
    for (const block of written) block.version++;
    outcome.complete();
    return undefined;
  }

  launch(launch: CpuLaunch, outcome: Outcome): Promise<void> | undefined {
    const planned = launch.kernel.plan(launch, this.heap);
    const variant = launch.kernel.codeFor(launch, planned);
    if (variant.loaded) return this.start(launch, planned, variant.loaded, outcome);
    if (workItemsOf(launch) >= WARM_UP_ITEMS) this.pool.warmUp(this.threads);
    return variant.load().then((code) => this.start(launch, planned, code, outcome));
  }

  /** Settles the jobs that have ended. An outcome's listeners may submit further commands before this returns. */
  collect(): void {
    const { inFlight, pool } = this;
    while (inFlight.length > pool.pending()) {
      const { job, outcome, followers } = inFlight.shift() as JobInFlight;
      this.bytesInFlight -= job.block.size;
      this.heap.mayMove = inFlight.length === 0;
      if (inFlight.length === 0) pool.rest();
      job.launch.signal?.removeEventListener('abort', this.stop);
      this.finish(job, outcome, job.launch.signal?.aborted ?? false);
      if (followers) for (const follower of followers) follower();
    }
  }

  private readonly stop = (): void => this.pool.stop();

  private templateFor({ kernel }: CpuLaunch, planned: PlannedLaunch, code: CompiledVariant): JobTemplate {
    const known = this.templates.get(planned);
    if (known?.code === code) return known;
    const template = new JobTemplate(this.heap, kernel, planned, code, this.threads);
    this.templates.set(planned, template);
    return template;
  }

  private start(
    launch: CpuLaunch,
    planned: PlannedLaunch,
    code: CompiledVariant,
    outcome: Outcome,
  ): Promise<void> | undefined {
    // Its arguments may have moved while it waited.
    if (planned.compactions !== this.heap.compactions) return this.launch(launch, outcome);
    const template = this.templateFor(launch, planned, code);
    const { signal } = launch;
    const { inFlight, pool } = this;
    signal?.throwIfAborted();
    if (template.partition.threads === 0 && this.jobInTheWay(template.used, template.written) === undefined) {
      const job = template.createJob(launch, this.writtenBytes);
      template.runHere(job);
      this.finish(job, outcome, false);
      return undefined;
    }

    // There is one stop flag, so a launch that can be stopped has the workers to itself. So has a checked one,
    // which takes much memory.
    const full =
      signal || launch.kernel.request.check
        ? inFlight.length > 0
        : inFlight.length >= pool.capacity || this.bytesInFlight > QUEUED_JOB_BYTES;
    if (full) {
      const halfway = this.started - (inFlight.length >> 1);
      return this.after(halfway).then(() => this.start(launch, planned, code, outcome));
    }
    const job = template.createJob(launch, this.writtenBytes);
    this.heap.mayMove = false;
    pool.start(job);
    this.started++;
    for (const block of job.used) block.lastUsedBy = this.started;
    for (const block of job.written) block.lastWrittenBy = this.started;
    inFlight.push({ job, outcome });
    this.bytesInFlight += job.block.size;
    if (signal) {
      signal.addEventListener('abort', this.stop);
      return this.after(this.started);
    }
    // A caller that queues launches without yielding hears no reply.
    if (2 * inFlight.length > pool.capacity) this.collect();
    return undefined;
  }

  /** The number of the job that has to end before the calling thread may read and write these blocks, if any has to. */
  private jobInTheWay(read: readonly Block[], written: readonly Block[]): number | undefined {
    if (this.inFlight.length === 0) return undefined;
    let latest = 0;
    for (const block of read) latest = Math.max(latest, block.lastWrittenBy);
    for (const block of written) latest = Math.max(latest, block.lastUsedBy);
    return latest > this.started - this.pool.pending() ? latest : undefined;
  }

  private after(jobNumber: number): Promise<void> {
    return new Promise((resolve) => this.follow(jobNumber, resolve));
  }

  private follow(jobNumber: number, follower: () => void): void {
    const entry = this.inFlight[this.inFlight.length - 1 - (this.started - jobNumber)];
    entry.followers ??= [];
    entry.followers.push(follower);
  }

  private finish(job: LaunchJob, outcome: Outcome, stopped: boolean): void {
    try {
      job.template.settle(job, outcome, stopped);
    } catch (error) {
      outcome.fail(error);
    } finally {
      job.checked?.dispose();
      this.heap.free(job.block);
    }
  }
}
