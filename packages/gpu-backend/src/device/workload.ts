/**
 * Weighs batches against the clock, to learn what their launches cost.
 *
 * The time between two completions says little: Firefox reports them from a 100 ms timer, several at once, and a busy
 * page hears them late. What always holds is that work took no longer than from its submission to the news of its end. So
 * time is counted from the start of a busy period, against all that was done in it, and gives an upper bound on each cost.
 */

/** Operating systems reset a GPU that is busy with one submission for about two seconds. */
export const SUBMISSION_MS = 100;

/** A batch has overrun if it took this long, and this many times what was expected besides. */
const OVERRUN = { ms: 250, factor: 3 } as const;
/** A loop may find far more work in its data than it did before, so few launches with such loops share a submission. */
const OPEN_ENDED_PER_SUBMISSION = 10;
/** What a slow device copies or fills in the time of one submission. */
const TRAFFIC_PER_SUBMISSION_BYTES = 2 ** 29;
/** How many full submissions may be in flight: one for each millisecond of a round trip, within these bounds. */
const SUBMISSIONS_IN_FLIGHT = { least: 4, most: 64 } as const;

/** What learns the cost of one kind of work. */
export interface Learner {
  /** `amount` of the work took no longer than `ms`. */
  tookAtMost(amount: number, ms: number): void;
  /** A batch with `amount` of it took `ms`, far longer than expected. */
  overran(amount: number, ms: number): void;
}

export interface Work {
  readonly learner: Learner;
  readonly amount: number;
  readonly expectedMs: number;
  /** Whether it has a loop of unknown length. */
  readonly openEnded: boolean;
}

interface BusyPeriod {
  readonly startedAt: number;
  readonly done: Map<Learner, number>;
}

/** The work of one batch. */
export class BatchLoad {
  /** For its launches. */
  expectedMs = 0;
  /** What its copies and fills write. */
  trafficBytes = 0;
  readonly amounts = new Map<Learner, number>();
  private openEnded = 0;

  add(work: Work): void {
    this.expectedMs += work.expectedMs;
    this.amounts.set(work.learner, (this.amounts.get(work.learner) ?? 0) + work.amount);
    if (work.openEnded) this.openEnded++;
  }

  get isFull(): boolean {
    return (
      this.expectedMs >= SUBMISSION_MS ||
      this.openEnded >= OPEN_ENDED_PER_SUBMISSION ||
      this.trafficBytes >= TRAFFIC_PER_SUBMISSION_BYTES
    );
  }
}

export class Workload {
  batchesInFlight = 0;
  expectedMsInFlight = 0;
  private period: BusyPeriod | undefined;
  private lastEndedAt = 0;
  /** How long the latest batch that found the device idle took to be heard of. */
  private roundTripMs = 0;

  /** Beyond this, a launch does better to wait for news than to be submitted on an estimate that may be loose. */
  get windowMs(): number {
    const { least, most } = SUBMISSIONS_IN_FLIGHT;
    return SUBMISSION_MS * Math.min(Math.max(least, this.roundTripMs), most);
  }

  /** Gives the function to call when the batch has ended. Batches end in order. One that was refused teaches nothing. */
  submitted(load: BatchLoad): (ran: boolean) => void {
    const submittedAt = performance.now();
    const foundIdle = this.batchesInFlight === 0;
    if (foundIdle || !this.period) this.period = { startedAt: submittedAt, done: new Map() };
    const { period } = this;
    this.batchesInFlight++;
    this.expectedMsInFlight += load.expectedMs;

    return (ran) => {
      const now = performance.now();
      const ownMs = now - Math.max(submittedAt, this.lastEndedAt);
      this.lastEndedAt = now;
      this.batchesInFlight--;
      this.expectedMsInFlight = this.batchesInFlight > 0 ? this.expectedMsInFlight - load.expectedMs : 0;
      if (foundIdle) this.roundTripMs = ownMs;
      if (!ran) return;
      if (ownMs > OVERRUN.ms + OVERRUN.factor * load.expectedMs) {
        // An average over the cheap launches before would hide the change.
        this.period = undefined;
        for (const [learner, amount] of load.amounts) learner.overran(amount, ownMs);
      } else if (period === this.period) {
        for (const [learner, amount] of load.amounts) {
          const total = (period.done.get(learner) ?? 0) + amount;
          period.done.set(learner, total);
          learner.tookAtMost(total, now - period.startedAt);
        }
      }
    };
  }
}
