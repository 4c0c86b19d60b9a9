/** What every `clEnqueue*` call does: check the wait list, queue the work, give an event, and perhaps wait. */
import { OpenClError } from '@texelcl/formats';
import type { Placement, Ticket, Work } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { hex, readArray, writeArray } from '../host-values';
import { ClEvent, CommandEvent } from '../objects/event';
import { ClQueue } from '../objects/queue';
import type { Platform } from '../platform';

/** The last three parameters of such a call. */
export type WaitArguments = [count: number, list: number, eventReturned: number];

/** A call whose queue and wait list have been checked. */
export class Enqueue {
  readonly queue: ClQueue;
  /** Those of the wait list that have not completed. */
  readonly #after: (Ticket | Promise<void>)[] = [];
  readonly #hasWaitList: boolean;
  readonly #eventReturned: number;

  constructor(
    private readonly platform: Platform,
    queue: number,
    [count, list, eventReturned]: WaitArguments,
  ) {
    this.queue = platform.objects.get(ClQueue, queue);
    this.#eventReturned = eventReturned;
    this.#hasWaitList = count > 0;
    if ((count === 0) !== (list === 0)) {
      throw new OpenClError('CL_INVALID_EVENT_WAIT_LIST', `the wait list is at ${hex(list)}, with a count of ${count}`);
    }
    if (count === 0) return;
    for (const handle of readArray(platform.host, list, count)) {
      const event = platform.objects.get(ClEvent, handle, 'CL_INVALID_EVENT_WAIT_LIST');
      this.queue.context.assertOwns(event, 'an event of the wait list');
      if (event.status !== CL.COMPLETE) this.#after.push(event.prerequisite);
    }
  }

  get wantsEvent(): boolean {
    return this.#eventReturned !== 0;
  }

  /** Whether the command would go to the back end during this call. */
  get goesAtOnce(): boolean {
    const isPlaced = (each: Ticket | Promise<void>): boolean => !(each instanceof Promise) && each.placed;
    return !this.platform.session.backlogged && this.queue.state.waiting.size === 0 && this.#after.every(isPlaced);
  }

  /** Whether the program can ask how long the command took. */
  get isTimed(): boolean {
    return this.wantsEvent && this.queue.isProfiled;
  }

  submit(commandType: number, label: string, work: Work, { role, kernel }: Placement = {}): Ticket {
    const { platform, queue } = this;
    const times = this.isTimed ? platform.timeline.begin() : undefined;
    // The runtime takes a marker with no list to wait for everything, and so must not be given an emptied one.
    const after = role && this.#hasWaitList && this.#after.length === 0 ? [Promise.resolve()] : this.#after;
    const ticket = platform.session.submit(label, work, { queue: queue.state, after, role, kernel });
    if (times) platform.timeline.follow(ticket, times);
    if (this.wantsEvent) {
      writeArray(platform.host, this.#eventReturned, [new CommandEvent(queue, commandType, ticket, times).handle]);
    }
    return ticket;
  }

  /** For a call that blocks. */
  waitFor(ticket: Ticket): void | Promise<void> {
    return waitUntil(
      (ended) => ticket.onRetired(ended),
      () => this.queue.takeFailure() ?? (ticket.failure && eventFailed()),
    );
  }
}

/** Gives no promise if `watch` calls back at once, so that the program is not put to sleep. */
export function waitUntil(watch: (ended: () => void) => void, failure: () => Error | undefined): void | Promise<void> {
  let hasEnded = false;
  let resume: (() => void) | undefined;
  watch(() => {
    hasEnded = true;
    resume?.();
  });
  const conclude = (): void => {
    const error = failure();
    if (error) throw error;
  };
  if (hasEnded) return conclude();
  return new Promise<void>((resolve) => (resume = resolve)).then(conclude);
}

export function eventFailed(): OpenClError {
  return new OpenClError('CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST', 'an event that was waited for has failed');
}
