/**
 * Leaves out of a local array the lanes that nothing needs. A filter that is written for any format keeps `float4`s in
 * its tile, and on a plane of video three quarters of that traffic is for channels that the output does not have.
 *
 *     local float4 tile[64]; tile[i] = a; b = tile[j].x;   =>   local float tile_x[64]; tile_x[i] = a.x; b = tile_x[j];
 */

import { constant } from '../ir/constants';
import type { Body, FixedRoot, MemoryNode, Node, Root, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { asNumeric, numeric, U32 } from '../ir/types';
import { visit } from '../ir/walk';
import { knownRemainder, quotient, wrapIndex } from './offsets';
import { usedLanes } from './used-lanes';

const LANE_NAMES = ['x', 'y', 'z', 'w'];
const LANE_BYTES = 4;
const ELEMENT_BYTES = LANE_NAMES.length * LANE_BYTES;
/** Three accesses of a lane cost more than one of the whole element. */
const MOST_KEPT_LANES = 2;

/** Returns the body itself if it has no such array. The result has to be simplified. */
export function shrinkTiles(body: Body): Body {
  const firstLanes = accessesOfVectorArrays(body);
  if (firstLanes.size === 0) return body;
  /** For each array that shrinks, an array for each lane that it keeps. */
  const shrunk = new Map<Root, (FixedRoot | undefined)[]>();
  for (const [root, mask] of usedLanes(body, firstLanes)) {
    const bytes = Math.ceil((root as FixedRoot).bytes / ELEMENT_BYTES) * LANE_BYTES;
    const arrays = LANE_NAMES.map((name, lane): FixedRoot | undefined =>
      mask & (1 << lane) ? { kind: 'local', name: `${root.name}_${name}`, bytes } : undefined,
    );
    if (arrays.filter(Boolean).length <= MOST_KEPT_LANES) shrunk.set(root, arrays);
  }
  if (shrunk.size === 0) return body;

  return rewriteBody(body, (node, b, original) => {
    if (node.op !== 'read' && node.op !== 'write') return undefined;
    const [offset, value] = node.args;
    const type = asNumeric((value ?? node).type);
    const first = firstLanes.get(original) ?? 0;
    const arrays = shrunk.get(node.root)?.slice(first, first + type.lanes);
    if (!arrays) return undefined;

    const index = quotient(b, offset, ELEMENT_BYTES);
    const place = b.op('mul', b.convert(U32, node.inBounds ? index : wrapIndex(b, index, ELEMENT_BYTES)), LANE_BYTES);
    if (value) {
      for (const [lane, root] of arrays.entries()) if (root) b.write(root, place, b.lane(value, lane), LANE_BYTES);
      return null;
    }
    const scalar = numeric(type.scalar);
    const lanes = arrays.map((root): Value => (root ? b.read(scalar, root, place, LANE_BYTES) : constant(scalar, 0)));
    return b.construct(type, lanes);
  });
}

/** The lane at which each access starts, for the local arrays of four-word elements in which that is known of all. */
function accessesOfVectorArrays(body: Body): Map<Node, number> {
  const accesses: [MemoryNode, number][] = [];
  const [ofVectors, excluded] = [new Set<Root>(), new Set<Root>()];
  visit(body, (node) => {
    if (!('root' in node) || node.root.kind !== 'local') return;
    const first = 'align' in node && node.root.bytes > 0 ? firstLaneOf(node) : undefined;
    if (first === undefined) excluded.add(node.root);
    else accesses.push([node as MemoryNode, first]);
    if (asNumeric((node.args[1] ?? node).type).lanes > 2) ofVectors.add(node.root);
  });
  return new Map(accesses.filter(([{ root }]) => ofVectors.has(root) && !excluded.has(root)));
}

/** Nothing for an access that may not lie in whole lanes of one element. */
function firstLaneOf(node: MemoryNode): number | undefined {
  const { bits, lanes } = asNumeric((node.args[1] ?? node).type);
  const byte = node.align >= ELEMENT_BYTES ? 0 : knownRemainder(node.args[0], ELEMENT_BYTES);
  if (node.volatile || bits !== 8 * LANE_BYTES || byte === undefined || byte % LANE_BYTES !== 0) return undefined;
  return byte + lanes * LANE_BYTES <= ELEMENT_BYTES ? byte / LANE_BYTES : undefined;
}
