/**
 * Keeps commands in order. They are handed to the back end at once unless an earlier one holds the queue, and they
 * retire in order whatever order the back end settles them in.
 */
import { OpenClError } from '@texelcl/formats';
import type { CheckReport, Outcome, PrintfCall } from './backend';

/** A queued command. */
export interface Event {
  /** The kernel's name, or the operation. */
  readonly label: string;
  readonly status: 'pending' | 'complete' | 'failed';
  /** Settles when this command and all before it have ended. It rejects only if this one failed. */
  readonly done: Promise<void>;
  /** The device's own time for a completed launch that was `timed`, where the device can tell. */
  readonly deviceTimeMs: number | undefined;
  /** What the kernel's `printf` calls wrote. */
  readonly output: string;
  /** The same, call by call. */
  readonly printed: readonly PrintfCall[];
  /** The checker's findings, for a program built with `check`. */
  readonly reports: readonly CheckReport[];
}

export interface Listeners {
  readonly onPrintf: (text: string) => void;
  readonly onReport: (report: CheckReport) => void;
}

type Issue = (outcome: Outcome) => void | Promise<void>;

const NONE = [] as const;

class Ticket implements Event, Outcome {
  status: Event['status'] = 'pending';
  deviceTimeMs: number | undefined;
  output = '';
  printed: readonly PrintfCall[] = NONE;
  reports: readonly CheckReport[] = NONE;

  next: Ticket | undefined;
  /** Present until the command is handed to the back end. */
  issue: Issue | undefined;
  settled = false;
  failure: { readonly error: unknown } | undefined;
  waiters: (() => void)[] | undefined;
  #done: Promise<void> | undefined;
  readonly #scheduler: Scheduler;

  constructor(
    scheduler: Scheduler,
    readonly label: string,
    readonly signal: AbortSignal | undefined,
  ) {
    this.#scheduler = scheduler;
  }

  get done(): Promise<void> {
    this.#done ??= new Promise((resolve, reject) =>
      this.onRetired(() => (this.failure ? reject(this.failure.error) : resolve())),
    );
    return this.#done;
  }

  onRetired(callback: () => void): void {
    if (this.status !== 'pending') callback();
    else if (this.waiters) this.waiters.push(callback);
    else this.waiters = [callback];
  }

  complete(deviceTimeMs?: number): void {
    if (this.settled) return;
    this.settled = true;
    this.deviceTimeMs = deviceTimeMs;
    this.#scheduler.retire();
  }

  fail(error: unknown): void {
    if (this.settled) return;
    const aborted = this.signal?.aborted && error === this.signal.reason;
    this.failure = { error: aborted ? error : naming(this.label, error) };
    this.complete();
  }

  print(text: string, calls: readonly PrintfCall[] = NONE): void {
    this.output += text;
    this.printed = this.printed.concat(calls);
  }

  report(report: CheckReport): void {
    this.reports = [...this.reports, report];
  }
}

/** A subclass such as the compiler's carries more than a message, and names its own place. */
function naming(label: string, error: unknown): unknown {
  if (error instanceof Error && 'diagnostics' in error) return error;
  if (error instanceof OpenClError) return new OpenClError(error.code, `${label}: ${error.detail}`, { cause: error });
  const detail = error instanceof Error ? error.message : String(error);
  return new OpenClError('CL_OUT_OF_RESOURCES', `${label}: ${detail}`, { cause: error });
}

export class Scheduler {
  /** The commands that have not retired are a list from `#oldest` to `#newest`. Those from `#waiting` on are not issued. */
  #oldest: Ticket | undefined;
  #newest: Ticket | undefined;
  #waiting: Ticket | undefined;
  #held = false;
  #unreported: Ticket['failure'];
  #loss: Ticket['failure'];
  readonly #listeners: Listeners;
  readonly #throwsAtCall: boolean;

  /** With `throwsAtCall`, a back end's refusal of a command that did not have to wait is thrown to the caller. */
  constructor(listeners: Listeners, throwsAtCall: boolean) {
    this.#listeners = listeners;
    this.#throwsAtCall = throwsAtCall;
  }

  /** Whether a command enqueued now would reach the back end only after the call has returned. */
  get backlogged(): boolean {
    return this.#held || this.#waiting !== undefined;
  }

  enqueue(label: string, issue: Issue, signal?: AbortSignal): Event {
    const ticket = new Ticket(this, label, signal);
    if (this.#newest) this.#newest.next = ticket;
    else this.#oldest = ticket;
    this.#newest = ticket;
    if (this.#loss) {
      ticket.failure = this.#loss;
      ticket.complete();
      return ticket;
    }
    ticket.issue = issue;
    if (this.backlogged) this.#waiting ??= ticket;
    else this.#issue(ticket, this.#throwsAtCall);
    return ticket;
  }

  /** Calls back when everything queued so far has ended: at once, if it has. */
  afterQueued(callback: () => void): void {
    if (this.#newest) this.#newest.onRetired(callback);
    else callback();
  }

  /** Waits for everything queued so far, and rejects with the first failure that no earlier call has reported. */
  checkpoint(): Promise<void> {
    return new Promise((resolve) => this.afterQueued(() => resolve(this.reportFailure())));
  }

  /** Rejects with the first failure that no earlier call has reported, if there is one. */
  async reportFailure(): Promise<void> {
    const failure = this.#loss ?? this.#unreported;
    this.#unreported = undefined;
    if (failure) throw failure.error;
  }

  /** Fails everything outstanding, and everything to come, with `error`. */
  lose(error: OpenClError): void {
    this.#loss = { error };
    this.#waiting = undefined;
    for (let ticket = this.#oldest; ticket; ticket = ticket.next) {
      ticket.failure ??= this.#loss;
      ticket.settled = true;
      ticket.issue = undefined;
    }
    this.retire();
  }

  retire(): void {
    for (let ticket = this.#oldest; ticket?.settled; ticket = this.#oldest) {
      this.#oldest = ticket.next;
      // An event that the caller keeps must not keep every later one.
      ticket.next = undefined;
      if (!this.#oldest) this.#newest = undefined;
      ticket.status = ticket.failure ? 'failed' : 'complete';
      this.#unreported ??= ticket.failure;
      if (ticket.output || ticket.reports.length > 0) this.#notify(ticket);
      const { waiters } = ticket;
      ticket.waiters = undefined;
      if (waiters) for (const waiter of waiters) waiter();
    }
  }

  /** Listeners are the application's code, so they run on a stack of their own, yet before the event's promise. */
  #notify({ output, reports }: Ticket): void {
    queueMicrotask(() => {
      if (output) this.#listeners.onPrintf(output);
      for (const report of reports) this.#listeners.onReport(report);
    });
  }

  #issue(ticket: Ticket, throwsAtCall: boolean): void {
    const issue = ticket.issue as Issue;
    ticket.issue = undefined;
    try {
      ticket.signal?.throwIfAborted();
      const hold = issue(ticket);
      if (!hold) return;
      this.#held = true;
      hold.catch((error) => ticket.fail(error)).then(() => this.#resume());
    } catch (error) {
      if (!throwsAtCall || ticket.signal?.aborted) {
        ticket.fail(error);
        return;
      }
      ticket.complete();
      throw error;
    }
  }

  #resume(): void {
    this.#held = false;
    while (this.#waiting && !this.#held) {
      const ticket = this.#waiting;
      this.#waiting = ticket.next;
      this.#issue(ticket, false);
    }
  }
}
