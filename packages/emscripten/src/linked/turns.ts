/**
 * A native driver works on threads of its own. Here the device, callbacks and the page's painting all need the event loop,
 * which turns only while the program waits. So some calls wait for a turn although they have their answer.
 */

/** A program that asks after one event so often, without waiting for anything, is waiting for that event. */
const POLLS_BEFORE_A_TURN = 8;
/** How long a loop of calls that could block may keep the page from painting. */
const FRAME_MS = 16;

export class Turns {
  readonly #polls = new Map<number, number>();
  #lastTurn = performance.now();

  /** Counts one more question about an unfinished event, and says whether it is one too many. */
  isSpinningOn(event: number): boolean {
    // Microtasks run once the program is off the stack.
    if (this.#polls.size === 0) queueMicrotask(() => this.#polls.clear());
    const count = (this.#polls.get(event) ?? 0) + 1;
    this.#polls.set(event, count);
    return count >= POLLS_BEFORE_A_TURN;
  }

  get isOverdue(): boolean {
    return performance.now() - this.#lastTurn > FRAME_MS;
  }

  /** Unlike a timer, a message is not held back in a hidden tab. */
  async next(): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    port1.close();
    this.#lastTurn = performance.now();
  }
}
