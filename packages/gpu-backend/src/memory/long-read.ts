/**
 * A large read passes through a few staging buffers in turn: as the host empties one, the device is asked to fill it again.
 * Staging for all of it at once would be slow to allocate, and would double the memory that the read needs.
 */
import type { Recorder, Watcher } from '../device/recorder';
import type { ReadStep } from './transfers';

const CHUNKS_IN_FLIGHT = 4;

/** Until the last chunk is recorded, later commands must not change the source. The promise, if any, says when that is. */
export function recordRead(recorder: Recorder, steps: readonly ReadStep[], outcome: Watcher): void | Promise<void> {
  if (steps.length <= CHUNKS_IN_FLIGHT) {
    recorder.record(outcome, () => {
      for (const step of steps) step();
    });
    return;
  }
  return new Promise((letOthersGo) => {
    const waiting = [...steps];
    let failure: { readonly error: unknown } | undefined;
    let isEnding = false;

    // Chunks in flight still write to the caller's array, so even a failure is told only after them.
    const end = (): void => {
      if (isEnding) return;
      isEnding = true;
      const complete = (): void => (failure ? outcome.fail(failure.error) : outcome.complete());
      recorder.record({ complete, fail: (error) => outcome.fail(failure?.error ?? error) }, () => {});
      letOthersGo();
    };
    const fail = (error: unknown): void => {
      failure ??= { error };
      end();
    };
    const recordNext = (): void => {
      const step = isEnding ? undefined : waiting.shift();
      if (!step) return;
      recorder.record({ complete() {}, fail }, () => step(recordNext));
      if (waiting.length === 0) end();
    };
    for (let started = 0; started < CHUNKS_IN_FLIGHT; started++) recordNext();
  });
}
