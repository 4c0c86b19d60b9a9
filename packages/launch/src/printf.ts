import { decodePrintf, type PrintfSite } from '@texelcl/compiler';
import type { Outcome } from '@texelcl/runtime';

/** A back end zeroes this much at the start of the `printf` buffer before each launch. */
export const PRINTF_HEADER_BYTES = 16;

/** Hands a launch's outcome the text in its `printf` buffer. */
export function deliverPrintf(buffer: Uint8Array, sites: readonly PrintfSite[], outcome: Outcome): void {
  const { text, entries, bytes } = decodePrintf(buffer, sites);
  if (text) outcome.print(text, entries, bytes);
}
