/**
 * Gives each element of a narrow array in local memory a word of its own. A store is then a plain one, where it would
 * have been two atomic updates, and a read needs no shift.
 *
 *     local uchar tile[400]; tile[i] = a; b = tile[j];   =>   local uint tile[400]; tile[i] = a; b = (uchar)tile[j];
 *
 * A `uchar3` has a word already, whose last byte is padding. So that array does not grow.
 */

import type { Builder } from '../ir/builder';
import { u32 } from '../ir/constants';
import type { Body, FixedRoot, Root, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { accessBytes, asNumeric, type NumericType, U32 } from '../ir/types';
import { visit } from '../ir/walk';
import { packLanes, unpackLanes } from './lanes-in-words';
import { WORD_BYTES } from './narrow-runs';
import { LOCAL_MEMORY_BUDGET_BYTES, localMemoryBytes } from './workload';

/** Returns the body itself if it has no such array, or no room. The result has to be simplified. */
export function widenTiles(body: Body): Body {
  let room = LOCAL_MEMORY_BUDGET_BYTES - localMemoryBytes(body);
  const widened = new Map<Root, FixedRoot>();
  for (const [root, type] of narrowArrays(body)) {
    const { kind, name, bytes } = root;
    const wideBytes = Math.ceil(bytes / strideOf(type)) * WORD_BYTES;
    if (wideBytes - bytes > room) continue;
    room -= wideBytes - bytes;
    widened.set(root, { kind, name, bytes: wideBytes });
  }
  if (widened.size === 0) return body;

  return rewriteBody(body, (node, b) => {
    const root = 'root' in node ? widened.get(node.root) : undefined;
    if (!root || (node.op !== 'read' && node.op !== 'write')) return undefined;
    const [offset, value] = node.args;
    const type = asNumeric((value ?? node).type);
    const wide = { ...node, root, align: WORD_BYTES };
    const wideOffset = b.op('mul', offset, WORD_BYTES / strideOf(type));
    if (value) return b.add({ ...wide, args: [wideOffset, asWord(b, value)] });
    return unpackLanes(b, [b.add({ ...wide, type: U32, args: [wideOffset] })], 0, type);
  });
}

const strideOf = (type: NumericType): number => (type.lanes === 3 ? WORD_BYTES : accessBytes(type));

function asWord(b: Builder, value: Value): Value {
  const { bits } = asNumeric(value.type);
  return packLanes(b, value).reduce((word, lane, index) => b.op('or', word, b.op('shl', lane, index * bits)), u32(0));
}

/** The local arrays whose accesses are all aligned, of one size, and of less than a word. */
function narrowArrays(body: Body): Map<FixedRoot, NumericType> {
  const arrays = new Map<FixedRoot, NumericType>();
  const excluded = new Set<FixedRoot>();
  visit(body, (node) => {
    if (!('root' in node) || node.root.kind !== 'local') return;
    const type = asNumeric((node.args[1] ?? node).type);
    const isNarrow = 'align' in node && accessBytes(type) < WORD_BYTES && node.align >= strideOf(type);
    if (!isNarrow || accessBytes(arrays.get(node.root) ?? type) !== accessBytes(type)) excluded.add(node.root);
    arrays.set(node.root, type);
  });
  for (const root of excluded) arrays.delete(root);
  return arrays;
}
