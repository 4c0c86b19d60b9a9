/**
 * Feeds the commands of every queue into the device's one order. That order already runs a command after all that were
 * placed before it, so a command waits here only until its wait list has been placed, and its promises have settled.
 * An unfinished promise therefore holds back what depends on it, and nothing else.
 */
import { OpenClError } from '@texelcl/formats';
import type { Resource } from './backend';
import { describeValue } from './checks';
import type { Scheduler } from './scheduler';
import { type QueueState, Ticket, type Waits } from './ticket';
import { footprintOf, type KernelFacts, type Work, withOwnData } from './work';

export interface Placement extends Waits {
  /** The default is the context's own queue. */
  readonly queue?: QueueState;
  /**
   * Matters in an out-of-order queue. With no wait list, either waits for every earlier command; and every later one
   * waits for a `barrier`.
   */
  readonly role?: 'marker' | 'barrier';
  readonly signal?: AbortSignal | undefined;
  readonly kernel?: KernelFacts;
}

export class WaitLists {
  readonly #scheduler: Scheduler;
  /** Each command that is not yet placed, with the objects that it keeps alive. */
  readonly #waiting = new Map<Ticket, readonly Resource[]>();
  readonly #users = new Map<Resource, Set<Ticket>>();
  /** Commands that wait no longer. A list, as placing one can free a chain of thousands. */
  readonly #ready: Ticket[] = [];

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler;
  }

  add(ticket: Ticket, { after, role, kernel }: Placement, throwsAtCall: boolean): void {
    const { queue } = ticket;
    if (!after?.length && queue.waiting.size === 0) {
      this.#scheduler.placeNew(ticket, throwsAtCall);
      return;
    }
    const { tickets, promises } = this.#sort(after ?? []);
    ticket.prerequisites = tickets;
    const followsAll = role !== undefined && queue.outOfOrder && !after?.length;
    const earlier = followsAll ? [...queue.waiting] : queue.gate ? [queue.gate] : [];
    const unplaced = [...earlier, ...tickets].filter(({ placed }) => !placed);
    let remaining = unplaced.length + promises.length;
    if (remaining === 0 || this.#scheduler.loss) {
      this.#scheduler.placeNew(ticket, throwsAtCall);
      return;
    }

    this.#hold(ticket, kernel);
    if (!queue.outOfOrder || role === 'barrier') queue.gate = ticket;
    const arrive = (): void => {
      if (--remaining === 0) this.#ready.push(ticket);
    };
    for (const other of unplaced) other.onPlaced(arrive);
    for (const promise of promises) {
      void promise
        .then(undefined, (cause) => ticket.failBecause(cause))
        .then(() => {
          arrive();
          this.#placeReady();
        });
    }
  }

  /** Calls back when every command that is now in the queue has ended. */
  afterQueue(queue: QueueState, callback: () => void): void {
    const pending = [...queue.waiting, ...(queue.newest ? [queue.newest] : [])];
    let remaining = pending.length;
    if (remaining === 0) callback();
    for (const ticket of pending) ticket.onRetired(() => --remaining === 0 && callback());
  }

  /** Calls back when no command that is now queued can still touch the object. */
  afterUses(resource: Resource, callback: () => void): void {
    const [user] = this.#users.get(resource) ?? [];
    if (user) user.onRetired(() => this.afterUses(resource, callback));
    else this.#scheduler.afterPlaced(callback);
  }

  /** Fails whatever still waits. */
  abandon(error: OpenClError): void {
    for (const ticket of this.#waiting.keys()) {
      ticket.failure ??= { error };
      this.#ready.push(ticket);
    }
    this.#placeReady();
  }

  /** Another context's event is outside this order, and so is waited for as a promise is. */
  #sort(after: NonNullable<Waits['after']>): { tickets: Ticket[]; promises: PromiseLike<unknown>[] } {
    const tickets: Ticket[] = [];
    const promises: PromiseLike<unknown>[] = [];
    if (!Array.isArray(after)) throw badWaitList(`is a list of events and promises, not ${describeValue(after)}`);
    for (const item of after) {
      if (item instanceof Ticket && item.scheduler === this.#scheduler) tickets.push(item);
      else if (item instanceof Ticket) promises.push(item.done);
      else if (typeof item?.then === 'function') promises.push(item);
      else throw badWaitList(`holds ${describeValue(item)}, which is neither an event nor a promise`);
    }
    return { tickets, promises };
  }

  #hold(ticket: Ticket, kernel: KernelFacts | undefined): void {
    ticket.work = withOwnData(ticket.work as Work);
    const { reads, writes } = footprintOf(ticket.work, kernel);
    const objects = [...reads, ...writes];
    for (const object of objects) this.#users.set(object, (this.#users.get(object) ?? new Set()).add(ticket));
    this.#waiting.set(ticket, objects);
    ticket.queue.waiting.add(ticket);
  }

  #placeReady(): void {
    // The loop also visits what is added while it runs.
    for (const ticket of this.#ready) {
      if (ticket.placed) continue;
      for (const object of this.#waiting.get(ticket) ?? []) {
        const users = this.#users.get(object);
        users?.delete(ticket);
        if (users?.size === 0) this.#users.delete(object);
      }
      this.#waiting.delete(ticket);
      ticket.queue.waiting.delete(ticket);
      if (ticket.queue.gate === ticket) ticket.queue.gate = undefined;
      this.#scheduler.place(ticket);
    }
    this.#ready.length = 0;
  }
}

function badWaitList(problem: string): OpenClError {
  return new OpenClError('CL_INVALID_EVENT_WAIT_LIST', `after ${problem}`);
}
