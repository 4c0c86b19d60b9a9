/**
 * Leaves out of a local array the lanes that nothing needs. A filter that is written for any format keeps `float4`s in
 * its tile, and on a plane of video three quarters of that traffic is for channels that the output does not have.
 *
 *     local float4 tile[64]; tile[i] = a; b = tile[j].x;   =>   local float tile[64]; tile[i] = a.x; b = tile[j];
 */

import { constant } from '../ir/constants';
import type { Body, FixedRoot, Root } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { asNumeric, type NumericType, numeric, U32 } from '../ir/types';
import { visit } from '../ir/walk';
import { quotient, wrapIndex } from './offsets';
import { usedLanes } from './used-lanes';

interface Shrunk {
  readonly root: FixedRoot;
  /** The lanes that it keeps. */
  readonly lanes: readonly number[];
}

const LANE_BYTES = 4;
const ELEMENT_BYTES = 16;

/** Returns the body itself if it has no such array. The result has to be simplified. */
export function shrinkTiles(body: Body): Body {
  const arrays = vectorArrays(body);
  if (arrays.size === 0) return body;
  const shrunk = new Map<Root, Shrunk>();
  for (const [root, mask] of usedLanes(body, arrays)) {
    const lanes = [0, 1, 2, 3].filter((lane) => mask & (1 << lane));
    // Three lanes take the room of four.
    if (root.kind !== 'local' || lanes.length === 0 || lanes.length > 2) continue;
    const bytes = Math.ceil(root.bytes / ELEMENT_BYTES) * lanes.length * LANE_BYTES;
    shrunk.set(root, { root: { kind: 'local', name: root.name, bytes }, lanes });
  }
  if (shrunk.size === 0) return body;

  return rewriteBody(body, (node, b) => {
    const tile = 'root' in node ? shrunk.get(node.root) : undefined;
    if (!tile || (node.op !== 'read' && node.op !== 'write')) return undefined;
    const { root, lanes } = tile;
    const [offset, value] = node.args;
    const align = lanes.length * LANE_BYTES;
    const index = quotient(b, offset, ELEMENT_BYTES);
    const place = b.op('mul', b.convert(U32, node.inBounds ? index : wrapIndex(b, index, ELEMENT_BYTES)), align);
    if (value) return b.add({ ...node, root, align, args: [place, b.swizzle(value, lanes)] });

    const type = asNumeric(node.type);
    const kept = b.add({ ...node, type: numeric(type.scalar, lanes.length), root, align, args: [place] });
    const zero = constant(numeric(type.scalar), 0);
    const all = Array.from({ length: type.lanes }, (_, lane) =>
      lanes.includes(lane) ? b.lane(kept, lanes.indexOf(lane)) : zero,
    );
    return b.construct(type, all);
  });
}

/** The local arrays of a known size whose accesses are all of one aligned type with three or four words. */
function vectorArrays(body: Body): Set<Root> {
  const types = new Map<Root, NumericType>();
  const excluded = new Set<Root>();
  visit(body, (node) => {
    if (!('root' in node) || node.root.kind !== 'local') return;
    const type = asNumeric((node.args[1] ?? node).type);
    const isElement = type.bits === 32 && (type.lanes === 3 || type.lanes === 4);
    const isPlain = 'align' in node && node.align >= ELEMENT_BYTES && !node.volatile && node.root.bytes > 0;
    if (!isElement || !isPlain || (types.get(node.root) ?? type) !== type) excluded.add(node.root);
    types.set(node.root, type);
  });
  return new Set([...types.keys()].filter((root) => !excluded.has(root)));
}
