/**
 * The buffer that `printf` appends to. Its header is a word that counts the bytes claimed and one that counts the calls
 * that found no room. Records follow, in words: the site's number plus 1, the global id, and then the arguments. A lane
 * takes one word, or two if it has 64 bits; `half` is stored as `float`.
 */

import type { Root, SourcePlace } from '../../ir/nodes';
import { SCALARS, type Scalar } from '../../ir/types';
import type { Literal } from './text';

/** The least that OpenCL asks of CL_DEVICE_PRINTF_BUFFER_SIZE. A back end zeroes the header before each launch. */
export const PRINTF_BUFFER_BYTES = 1 << 20;
export const PRINTF_ROOT: Root = { kind: 'printf', name: 'printf' };

export const HEADER = { claimed: 0, dropped: 4, bytes: 16 } as const;
export const RECORD_HEADER_BYTES = 16;
/** The room for a string that is not a literal. */
export const STRING_BYTES = 256;

/** A literal, which takes no room in a record; a string that is copied into it; or a number. */
export type StoredArgument =
  | ({ readonly kind: 'literal' } & Literal)
  | { readonly kind: 'string' }
  | { readonly kind: 'number'; readonly scalar: Scalar; readonly lanes: number };

/** One call of `printf` in the source. Plain data. */
export interface PrintfSite {
  readonly format: string;
  /** Only if the format is not UTF-8. */
  readonly formatBytes?: readonly number[];
  readonly args: readonly StoredArgument[];
  readonly place: SourcePlace;
}

export function laneBytes(scalar: Scalar): number {
  return SCALARS[scalar].bits === 64 ? 8 : 4;
}

export function argumentBytes(argument: StoredArgument): number {
  if (argument.kind === 'number') return laneBytes(argument.scalar) * argument.lanes;
  return argument.kind === 'string' ? STRING_BYTES : 0;
}

export function recordBytes(site: PrintfSite): number {
  return site.args.reduce((sum, argument) => sum + argumentBytes(argument), RECORD_HEADER_BYTES);
}

/** How much of the buffer a launch has used, given the buffer's first word. */
export function printfBytesUsed(firstWord: number): number {
  return Math.min(HEADER.bytes + firstWord, PRINTF_BUFFER_BYTES);
}
