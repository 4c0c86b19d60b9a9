/** The times of `clGetEventProfilingInfo`, in nanoseconds. */
import type { Ticket } from '@texelcl/runtime/internal';

export interface Times {
  queued: number;
  submit: number;
  start: number;
  end: number;
}

const NANOSECONDS_PER_MS = 1e6;

const now = (): number => Math.round(performance.now() * NANOSECONDS_PER_MS);

/**
 * A back end tells how long a launch took, and not when. Commands run one at a time, so each is taken to start when it
 * was submitted or when the one before it ended. One with no time of its own ends when we hear that it has.
 */
export class Timeline {
  #lastEnd = 0;
  #lastHeard = 0;

  /** Call it just before a command is queued. */
  begin(): Times {
    return { queued: now(), submit: 0, start: 0, end: 0 };
  }

  follow(ticket: Ticket, times: Times): void {
    if (ticket.placed) times.submit = times.queued;
    else ticket.onPlaced(() => (times.submit = now()));
    ticket.onRetired(() => {
      const heard = now();
      if (ticket.deviceTimeMs === undefined) {
        times.start = Math.max(times.submit, this.#lastEnd, this.#lastHeard);
        times.end = Math.max(times.start, heard);
      } else {
        times.start = Math.max(times.submit, this.#lastEnd);
        times.end = times.start + Math.round(ticket.deviceTimeMs * NANOSECONDS_PER_MS);
      }
      this.#lastEnd = times.end;
      this.#lastHeard = heard;
    });
  }
}
