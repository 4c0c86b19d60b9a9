/**
 * A *tag* is a number that travels with each lane of a value that may be undefined. It is 0 for a lane that is defined.
 * Otherwise it names the finding to count if the lane comes to matter, and says what has happened to the lane since.
 */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { type NumericType, numeric } from '../../ir/types';
import { type FindingSite, RECORD_BYTES } from './findings';
import { CHECK_KINDS, type CheckKindName } from './kinds';

/** A tag has 16 bits: these flags, and the number of the finding's record between them. */
export const TAG_FLAGS = {
  /** Nothing has been computed from the lane: it has only been moved. */
  copy: 1,
  /** Moving it into a buffer is no use of it, and leaves that part of the buffer unwritten. */
  mayBeStored: 2,
  /** Where tags meet the greatest wins, so an error hides a warning and not the other way round. */
  error: 0x8000,
} as const;
const RECORD_SHIFT = 2;
const LAST_RECORD = 0x1fff;

export const tagType = (lanes: number): NumericType => numeric('u32', lanes);
export const defined = (lanes: number): Value => constant(tagType(lanes), 0);

/** 0 for a site beyond the 8,191 that a tag can name, which is then never reported. */
export function tagOf({ finding, offset }: FindingSite, flags = 0): number {
  const record = offset / RECORD_BYTES;
  const isError = CHECK_KINDS[finding as CheckKindName].severity === 'error';
  return record > LAST_RECORD ? 0 : (record << RECORD_SHIFT) | flags | (isError ? TAG_FLAGS.error : 0);
}

/** The offset of the record that a tag names. */
export function recordOf(builder: Builder, tag: Value): Value {
  return builder.op('mul', builder.op('and', builder.op('shr', tag, RECORD_SHIFT), LAST_RECORD), RECORD_BYTES);
}

export function hasFlags(builder: Builder, tags: Value, flags: number): Value {
  return builder.op('eq', builder.op('and', tags, flags), flags);
}
