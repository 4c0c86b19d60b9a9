/**
 * The device's one order. Commands are handed to the back end at once unless an earlier one holds the order, and they
 * retire in order whatever order the back end settles them in.
 */
import type { OpenClError } from '@texelcl/formats';
import type { Backend, CheckReport, Outcome } from './backend';
import type { Failure, Ticket } from './ticket';
import { type Work, withOwnData } from './work';

export interface Listeners {
  readonly onPrintf: (text: string) => void;
  readonly onReport: (report: CheckReport) => void;
}

export function issue(backend: Backend, work: Work, outcome: Outcome): void | Promise<void> {
  return work.kind === 'task' ? work.run(outcome) : backend.submit(work, outcome);
}

export class Scheduler {
  loss: Failure | undefined;
  /** The commands that have not retired are a list from `#oldest` to `#newest`. Those from `#backlog` on are not issued. */
  #oldest: Ticket | undefined;
  #newest: Ticket | undefined;
  #backlog: Ticket | undefined;
  #held = false;
  readonly #backend: Backend;
  readonly #listeners: Listeners;

  constructor(backend: Backend, listeners: Listeners) {
    this.#backend = backend;
    this.#listeners = listeners;
  }

  /** Whether a command placed now would reach the back end only after the call has returned. */
  get backlogged(): boolean {
    return this.#held || this.#backlog !== undefined;
  }

  /** Puts a command last in the order. With `throwsAtCall`, a back end's refusal of it now is thrown to the caller. */
  place(ticket: Ticket, throwsAtCall = false): void {
    if (this.#newest) this.#newest.next = ticket;
    else this.#oldest = ticket;
    this.#newest = ticket;
    ticket.queue.newest = ticket;
    ticket.markPlaced();
    if (this.loss) {
      ticket.failure = this.loss;
      ticket.complete();
    } else if (this.backlogged) {
      this.#backlog ??= ticket;
    } else {
      this.#issue(ticket, throwsAtCall);
    }
  }

  /** As `place`, for a command that comes straight from its caller. */
  placeNew(ticket: Ticket, throwsAtCall: boolean): void {
    if (this.backlogged) ticket.work &&= withOwnData(ticket.work);
    this.place(ticket, throwsAtCall);
  }

  /** Calls back when everything placed so far has ended: at once, if it has. */
  afterPlaced(callback: () => void): void {
    if (this.#newest) this.#newest.onRetired(callback);
    else callback();
  }

  /** Fails everything outstanding, and everything to come, with `error`. */
  lose(error: OpenClError): void {
    this.loss = { error };
    this.#backlog = undefined;
    for (let ticket = this.#oldest; ticket; ticket = ticket.next) {
      ticket.failure ??= this.loss;
      ticket.settled = true;
      ticket.work = undefined;
    }
    this.retire();
  }

  retire(): void {
    for (let ticket = this.#oldest; ticket?.settled; ticket = this.#oldest) {
      this.#oldest = ticket.next;
      if (!this.#oldest) this.#newest = undefined;
      ticket.inheritFailure();
      ticket.queue.unreported ??= ticket.failure;
      if (ticket.output || ticket.reports.length > 0) this.#notify(ticket);
      ticket.markRetired();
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
    const work = ticket.work as Work;
    ticket.work = undefined;
    ticket.inheritFailure();
    if (ticket.failure) {
      ticket.complete();
      return;
    }
    try {
      ticket.signal?.throwIfAborted();
      const hold = issue(this.#backend, work, ticket);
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
    while (this.#backlog && !this.#held) {
      const ticket = this.#backlog;
      this.#backlog = ticket.next;
      this.#issue(ticket, false);
    }
  }
}
