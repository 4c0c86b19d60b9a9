/** A worker that shares the heap. `protocol.ts` describes the steps. */
import { type JobRunner, now } from './job-runner';
import {
  GATE,
  JOB_FIELDS,
  type ModuleDelivery,
  openGate,
  POOL_FIELDS,
  REPLY_INTERVAL_MS,
  RING_SLOTS,
  type WorkerPort,
} from './protocol';

/** About as long as it takes to fall asleep and be woken. */
const SPINS_BEFORE_SLEEP = 4000;
const GATE_WORD = POOL_FIELDS.gate / 4;

export class RingServer {
  /** How many workers joined the current job before this one. Undefined while it is outside the gate. */
  private place: number | undefined;

  constructor(
    private readonly port: WorkerPort,
    private readonly runner: JobRunner,
    private modulesReceived: number,
  ) {}

  load(delivery: ModuleDelivery): void {
    this.runner.load(delivery);
    this.modulesReceived = (this.modulesReceived + 1) | 0;
  }

  /** Runs jobs. It returns only when a module is on its way, and is to be called again once that is loaded. */
  serve(): void {
    const { runner } = this;
    for (;;) {
      this.place ??= this.passGate();
      if (Atomics.load(runner.words, POOL_FIELDS.modulesSent / 4) !== this.modulesReceived) return;
      runner.view(runner.field(POOL_FIELDS.pages));
      const job = this.currentJob();
      const placesHeldBack = runner.field(job + JOB_FIELDS.workers) - runner.field(job + JOB_FIELDS.firstWorkers);
      const mayCallForHelp = this.place === 0 && placesHeldBack > 0;
      runner.takePart(job, this.place, mayCallForHelp ? () => this.addPlaces(placesHeldBack) : undefined);
      this.place = undefined;
      const wasLast = this.leave();
      if (wasLast) this.endJob(job);
    }
  }

  private currentJob(): number {
    const { runner } = this;
    return runner.field(POOL_FIELDS.ring + 4 * runner.field(POOL_FIELDS.current));
  }

  /** Waits for a place in a job, and gives its number. */
  private passGate(): number {
    const { words } = this.runner;
    for (let spins = 0; ; spins++) {
      const gate = Atomics.load(words, GATE_WORD);
      const hasPlace = (gate & GATE.closed) === 0 && (gate & GATE.placesMask) > 0;
      if (hasPlace) {
        const entered = Atomics.compareExchange(words, GATE_WORD, gate, gate - 1 + GATE.oneInside) === gate;
        if (entered) return (gate & GATE.insideMask) / GATE.oneInside;
      } else if (spins > SPINS_BEFORE_SLEEP) Atomics.wait(words, GATE_WORD, gate);
    }
  }

  private addPlaces(count: number): void {
    Atomics.add(this.runner.words, GATE_WORD, count);
    Atomics.notify(this.runner.words, GATE_WORD, count);
  }

  /** Closes the gate, and says whether this worker was the last inside. */
  private leave(): boolean {
    const { words } = this.runner;
    Atomics.or(words, GATE_WORD, GATE.closed);
    const before = Atomics.sub(words, GATE_WORD, GATE.oneInside);
    return (before & GATE.insideMask) === GATE.oneInside;
  }

  private endJob(job: number): void {
    const { runner } = this;
    const { words, times } = runner;
    const time = now();
    times[(job + JOB_FIELDS.endTime) / 8] = time;
    words[POOL_FIELDS.current / 4] = (words[POOL_FIELDS.current / 4] + 1) % RING_SLOTS;
    const replyIsDue = Math.abs(time - times[POOL_FIELDS.lastReply / 8]) >= REPLY_INTERVAL_MS;
    if (replyIsDue) times[POOL_FIELDS.lastReply / 8] = time;

    // From here on the host may free the job's block.
    const jobsLeft = Atomics.sub(words, POOL_FIELDS.pending / 4, 1) - 1;
    if (jobsLeft > 0) {
      runner.view(runner.field(POOL_FIELDS.pages));
      openGate(runner.words, this.currentJob(), 'worker');
    }
    if (jobsLeft > 0 && !replyIsDue) return;
    const hostWillLookAnyway = Atomics.exchange(words, POOL_FIELDS.replyUnread / 4, 1) === 1;
    if (!hostWillLookAnyway) this.port.postMessage([]);
  }
}
