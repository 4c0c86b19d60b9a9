/**
 * The host's half of `stoppable`. A shader has no clock and cannot be interrupted, so it counts its loops' trips, and past a
 * limit writes the loop's number to one word and ends.
 */
import type { WgslBinding } from '@texelcl/compiler/internal';
import { OpenClError } from '@texelcl/formats';
import type { Size3 } from '@texelcl/runtime';

export type StopBinding = Extract<WgslBinding, { kind: 'stop' }>;

export const STOP_WORD_BYTES = 4;

/** Short of the two seconds after which an operating system resets the GPU. */
const DEFAULT_MS = 1000;
/** On a busy GPU a trip may wait half a microsecond for memory or for its turn. */
const TRIPS_PER_MS = 2000;
const MOST_TRIPS = 2 ** 31;

/** A power of two, so that similar times share their compiled code. */
export function tripLimit(stoppable: boolean | number | undefined): number | undefined {
  if (stoppable === undefined || stoppable === false) return undefined;
  const ms = stoppable === true ? DEFAULT_MS : stoppable;
  if (typeof ms !== 'number' || !(ms > 0))
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `stoppable is true, false or a positive count of milliseconds, not ${ms}`,
    );
  const trips = Math.max(1, ms) * TRIPS_PER_MS;
  return Math.min(2 ** Math.ceil(Math.log2(trips)), MOST_TRIPS);
}

/** What a barrier counts for. A GPU's costs little, but a processor switches between all the invocations of the group. */
export function tripsPerBarrier([x, y, z]: Size3, software: boolean): number {
  return software ? x * y * z : 1;
}

/** The error of a launch that left `word` in its `stop` binding, if it was stopped. */
export function stopError(word: Uint8Array, { places }: StopBinding, trips: number): OpenClError | undefined {
  const loopNumber = new DataView(word.buffer, word.byteOffset).getUint32(0, true);
  if (loopNumber === 0) return undefined;
  const place = places[loopNumber - 1];
  const loop = place ? `the loop at ${place.file}:${place.line}:${place.column}` : 'a loop';
  return new OpenClError(
    'CL_OUT_OF_RESOURCES',
    `${loop} was stopped and may be endless: a work-item passed the limit of ${trips} loop trips. If it needs more, allow it more time or run it on the CPU`,
  );
}
