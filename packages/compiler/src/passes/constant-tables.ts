/**
 * Turns a private array that is only ever given constants, such as a filter's weights, into constant data. Otherwise
 * every work-item would fill its own copy before indexing it.
 *
 *     float w[3]; w[0] = 1; w[1] = 2; w[2] = 1;   =>   constant float w[3] = { 1, 2, 1 };
 *     sum += w[i];                                     sum += w[i];
 *
 * Requires: dead code removed, so that an `address` that remains is one that escapes.
 */

import { isJump } from '../ir/builder';
import { constantNumber, writeConstant } from '../ir/constants';
import type { Body, Constant, FixedRoot, Node, Root } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { accessBytes } from '../ir/types';
import { childBodies } from '../ir/walk';

/**
 * Writes to one array that run all or not at all, and whose steps nothing can see: they are in one list, with no jump
 * and no other use of the array between them. Only within a fill may one constant replace another.
 */
interface Fill {
  /** By offset. */
  readonly bytes: Map<number, number>;
  readonly list: Body;
  /** How many jumps come before it in the kernel. */
  readonly jumpsBefore: number;
  /** The last fill that has surely run when this one does. */
  readonly previous: Fill | undefined;
}

interface Uses {
  readonly fills: Fill[];
  /** For each read, the last fill that has surely run. */
  readonly seen: Set<Fill | undefined>;
  /** The fill that the last use of the array belongs to, if that was a write. */
  growing?: Fill;
}

/** Returns the body itself if it has no such array. */
export function shareConstantTables(body: Body): Body {
  const shared = new Map<Root, Root>();
  for (const [root, uses] of findConstantArrays(body)) {
    const data = contentsAtEveryRead(root, uses);
    if (data) shared.set(root, { kind: 'data', name: root.name, data });
  }
  if (shared.size === 0) return body;
  return rewriteBody(body, (node, b) => {
    const root = node.op === 'read' || node.op === 'write' ? shared.get(node.root) : undefined;
    if (!root) return undefined;
    return node.op === 'read' ? b.add({ ...node, root }) : null;
  });
}

/** The private arrays that are only read, and written with constants at constant offsets. */
function findConstantArrays(body: Body): Map<FixedRoot, Uses> {
  const arrays = new Map<FixedRoot, Uses>();
  const excluded = new Set<FixedRoot>();
  const enclosingLists = new Set<Body>();
  let jumps = 0;

  const lastSureFill = ({ fills }: Uses): Fill | undefined => {
    let fill = fills.at(-1);
    while (fill && !enclosingLists.has(fill.list)) fill = fill.previous;
    return fill;
  };
  const use = (node: Node, root: FixedRoot, list: Body): void => {
    const uses = arrays.get(root) ?? { fills: [], seen: new Set() };
    arrays.set(root, uses);
    const offset = constantNumber(node.args[0]);
    const value = node.args[1];
    if (node.op === 'read' && !node.volatile) {
      uses.seen.add(lastSureFill(uses));
      uses.growing = undefined;
    } else if (node.op === 'write' && node.inBounds && offset !== undefined && value.op === 'const') {
      if (uses.growing?.list !== list || uses.growing.jumpsBefore !== jumps) {
        uses.growing = { bytes: new Map(), list, jumpsBefore: jumps, previous: lastSureFill(uses) };
        uses.fills.push(uses.growing);
      }
      for (const [index, byte] of bytesOf(value).entries()) uses.growing.bytes.set(offset + index, byte);
    } else excluded.add(root);
  };
  const scan = (list: Body): void => {
    enclosingLists.add(list);
    for (const node of list) {
      childBodies(node).forEach(scan);
      if (isJump(node)) jumps++;
      if ('root' in node && node.root.kind === 'private' && !excluded.has(node.root)) use(node, node.root, list);
    }
    enclosingLists.delete(list);
  };
  scan(body);
  for (const root of excluded) arrays.delete(root);
  return arrays;
}

/** Nothing, if two reads could find different contents. There may be several fills: a function inlined twice has two. */
function contentsAtEveryRead(root: FixedRoot, { fills, seen }: Uses): Uint8Array | undefined {
  const contents = new Map<number, number>();
  for (const { bytes } of fills) {
    for (const [offset, byte] of bytes) {
      if ((contents.get(offset) ?? byte) !== byte) return undefined;
      contents.set(offset, byte);
    }
  }
  // A byte that has not been written yet is zero.
  const nonZero = [...contents.keys()].filter((offset) => contents.get(offset) !== 0);
  for (const last of seen) {
    const unwritten = new Set(nonZero);
    for (let fill = last; fill && unwritten.size > 0; fill = fill.previous) {
      for (const offset of fill.bytes.keys()) unwritten.delete(offset);
    }
    if (unwritten.size > 0) return undefined;
  }
  const data = new Uint8Array(root.bytes);
  for (const [offset, byte] of contents) data[offset] = byte;
  return data;
}

function bytesOf(value: Constant): Uint8Array {
  const bytes = new Uint8Array(accessBytes(value.type));
  writeConstant(new DataView(bytes.buffer), 0, value);
  return bytes;
}
