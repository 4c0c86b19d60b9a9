/**
 * Answers the library's requests. Being woken through a socket costs as much as a native driver's whole launch, and calls
 * come in bursts, so the server looks for the next request for a moment before it sleeps. It does not look while the
 * program is blocked, when the CPU device's threads need every core.
 */
import type { CApi, CallResult, EntryPointName } from '@texelcl/c-api';
import { AT } from '../wire';
import type { NativeHost } from './native-host';
import { type SharedMemory, yieldProcessor } from './system';

const POSTED = AT.POSTED / 4;
const ASLEEP = AT.ASLEEP / 4;

/** How long it looks after an answer, and for how long at a time before it lets the event loop turn. */
const LOOK_MS = 0.1;
const TURN_MS = 0.02;

export function serve(api: CApi, host: NativeHost, { words }: SharedMemory): void {
  const { mailbox } = host;
  const call = (name: EntryPointName, args: number[]): ReturnType<CApi['call']> => api.call(name, args);
  let answered = 0;
  let lookUntil = 0;
  let isLooking = false;

  const hasRequest = (): boolean => Atomics.load(words, POSTED) !== answered;

  function answerRequest(): void {
    answered = (answered + 1) | 0;
    const result = mailbox.makeCalls(call);
    if (result instanceof Promise || host.warning) {
      lookUntil = 0;
      void answerLater(mailbox.reply(undefined), result);
    } else {
      mailbox.reply(result);
      lookUntil = performance.now() + LOOK_MS;
    }
  }

  async function answerLater(waiter: number, coming: CallResult | Promise<CallResult>): Promise<void> {
    const result = await coming;
    // A program may exit at an error, and the line that explains it must be out by then.
    if (host.warning) await host.warning;
    mailbox.answerLater(waiter, result);
    lookUntil = performance.now() + LOOK_MS;
    wake();
  }

  function look(): void {
    const turnEnd = Math.min(lookUntil, performance.now() + TURN_MS);
    while (!hasRequest() && performance.now() < turnEnd) yieldProcessor();
    if (hasRequest()) answerRequest();
    if (performance.now() >= lookUntil) {
      Atomics.store(words, ASLEEP, 1);
      // A request that was posted just before that rang no bell.
      isLooking = hasRequest();
    }
    if (isLooking) setImmediate(look);
  }

  function wake(): void {
    Atomics.store(words, ASLEEP, 0);
    if (isLooking) return;
    isLooking = true;
    setImmediate(look);
  }

  host.service.onBell = wake;
  wake();
}
