/**
 * Gives each byte or short of an array in local memory a word of its own. A store is then a plain one, where it would
 * have been two atomic updates, and a read needs no shift.
 *
 *     local uchar tile[400]; tile[i] = a; b = tile[j];   =>   local uint tile[400]; tile[i] = a; b = (uchar)tile[j];
 */

import type { Body, FixedRoot, Root } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { asNumeric, numeric, U32 } from '../ir/types';
import { visit } from '../ir/walk';
import { WORD_BYTES } from './narrow-runs';
import { LOCAL_MEMORY_BUDGET_BYTES, localMemoryBytes } from './workload';

/** Returns the body itself if it has no such array, or no room. The result has to be simplified. */
export function widenTiles(body: Body): Body {
  let room = LOCAL_MEMORY_BUDGET_BYTES - localMemoryBytes(body);
  const widened = new Map<Root, FixedRoot>();
  for (const [root, elementBytes] of narrowArrays(body)) {
    const { kind, name, bytes } = root;
    const wideBytes = Math.ceil(bytes / elementBytes) * WORD_BYTES;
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
    const bits = numeric(type.bits === 8 ? 'u8' : 'u16');
    const wide = { ...node, root, align: WORD_BYTES };
    const wideOffset = b.op('mul', offset, 32 / type.bits);
    if (value) return b.add({ ...wide, args: [wideOffset, b.convert(U32, b.bitcast(bits, value))] });
    return b.bitcast(type, b.convert(bits, b.add({ ...wide, type: U32, args: [wideOffset] })));
  });
}

/** The local arrays whose accesses are all of one aligned byte or all of one aligned short, with that size. */
function narrowArrays(body: Body): [FixedRoot, number][] {
  const elementBytes = new Map<FixedRoot, number | undefined>();
  visit(body, (node) => {
    if (!('root' in node) || node.root.kind !== 'local') return;
    const { bits, lanes } = asNumeric((node.args[1] ?? node).type);
    const isNarrow = 'align' in node && bits < 32 && lanes === 1 && 8 * node.align >= bits;
    const agrees = !elementBytes.has(node.root) || elementBytes.get(node.root) === bits / 8;
    elementBytes.set(node.root, isNarrow && agrees ? bits / 8 : undefined);
  });
  return [...elementBytes].filter((entry): entry is [FixedRoot, number] => entry[1] !== undefined);
}
