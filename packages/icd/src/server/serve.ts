/**
 * Answers the library's requests. Being woken through a socket costs as much as a native driver's whole launch, and calls
 * come in bursts, so after an answer the server spins for a moment before it sleeps. It does not while the program is
 * blocked, when the CPU device's threads need every core.
 */
import type { CApi, CallResult, EntryPointName } from '@texelcl/c-api';
import { AT } from '../wire';
import type { NativeHost } from './native-host';
import type { SharedMemory } from './system';

const POSTED = AT.POSTED / 4;
const ASLEEP = AT.ASLEEP / 4;

const SPIN_MS = 0.1;
/**
 * For how long it takes calls before it lets the event loop turn. WebGPU gets one submission for each turn, and a
 * submission costs more than a small launch does.
 */
const TURN_MS = 0.3;
const MOST_SKIPPED_SPINS = 63;

export function serve(api: CApi, host: NativeHost, { words }: SharedMemory): void {
  const { mailbox } = host;
  const call = (name: EntryPointName, args: number[]): ReturnType<CApi['call']> => api.call(name, args);
  const spin = new Spin();
  let answered = 0;
  let isAwake = false;

  const hasRequest = (): boolean => Atomics.load(words, POSTED) !== answered;

  function answerRequest(): void {
    spin.succeed();
    answered = (answered + 1) | 0;
    const result = mailbox.makeCalls(call);
    if (result instanceof Promise || host.warning) {
      void answerLater(mailbox.reply(undefined), result);
    } else {
      mailbox.reply(result);
      spin.start();
    }
  }

  async function answerLater(waiter: number, coming: CallResult | Promise<CallResult>): Promise<void> {
    const result = await coming;
    // A program may exit at an error, and the line that explains it must be out by then.
    if (host.warning) await host.warning;
    mailbox.answerLater(waiter, result);
    spin.start();
    wake();
  }

  function turn(): void {
    const turnEnd = performance.now() + TURN_MS;
    do {
      if (hasRequest()) answerRequest();
    } while (spin.goesOn() && performance.now() < turnEnd);
    if (!spin.goesOn()) {
      Atomics.store(words, ASLEEP, 1);
      // A request that was posted just before that rang no bell.
      isAwake = hasRequest();
    }
    if (isAwake) setImmediate(turn);
  }

  function wake(): void {
    Atomics.store(words, ASLEEP, 0);
    if (isAwake) return;
    isAwake = true;
    setImmediate(turn);
  }

  host.service.onBell = wake;
  wake();
}

/** On a busy machine the program may not be running, and spinning only delays it. Each spin in vain doubles the number that are skipped. */
class Spin {
  /** As `performance.now`, or 0 while there is no spin. */
  end = 0;
  #toSkip = 0;
  #nextSkip = 0;

  start(): void {
    if (this.#toSkip > 0) this.#toSkip--;
    else this.end = performance.now() + SPIN_MS;
  }

  succeed(): void {
    if (performance.now() < this.end) this.#nextSkip = 0;
    this.end = 0;
  }

  goesOn(): boolean {
    if (this.end === 0) return false;
    if (performance.now() < this.end) return true;
    this.end = 0;
    this.#toSkip = this.#nextSkip;
    this.#nextSkip = Math.min(MOST_SKIPPED_SPINS, 2 * this.#nextSkip + 1);
    return false;
  }
}
