/**
 * Takes the reads out of the branches that keep a work-item's several rows inside the picture. Such a test fails only at
 * the edge, so next to nothing is read in vain, and the rows' reads no longer wait for each other.
 *
 *     if (y < rows) out[y] = in[y];             =>   a = in[y];     if (y < rows) out[y] = a;
 *     if (y + 8 < rows) out[y + 8] = in[y + 8];      b = in[y + 8]; if (y + 8 < rows) out[y + 8] = b;
 */

import type { Body, Node, Value } from '../ir/nodes';
import { isInteger } from '../ir/types';
import { countNodes, mapBodies, someNode } from '../ir/walk';
import { canPredicate, predicate } from '../passes/predicate';
import { readOnlyTest } from '../passes/simplify';
import { isArithmetic, isSafeToSpeculate } from '../passes/speculation';

/** For one row, without the rows nested in it. */
const LARGEST_ROW_NODES = 80;
const MAX_DEPTH = 8;

/** Returns the body itself if it has no such branches. The result has to be simplified. */
export function liftEdgeTests(body: Body): Body {
  const isReadOnly = readOnlyTest(body);
  const isInput = (node: Node): boolean =>
    node.op === 'read' && node.root.kind === 'allocation' && isReadOnly(node.root);
  const mayLift = (node: Node): boolean =>
    node.op === 'write' ? node.root.kind !== 'private' : node.op !== 'call' && isSafeToSpeculate(node);

  /** How many rows the statement does, if it does nothing else that branches and reads. */
  const rowsOf = (node: Node): number => {
    if (node.op !== 'if' || node.ifFalse.length > 0 || !isEdgeTest(node.args[0])) return 0;
    const nested = node.ifTrue.map(rowsOf);
    const own = node.ifTrue.filter((_, index) => nested[index] === 0);
    if (countNodes(own) > LARGEST_ROW_NODES || !canPredicate(own, mayLift)) return 0;
    if (own.some((inner) => inner.op !== 'read' && someNode([inner], isInput))) return 0;
    return nested.reduce((sum, rows) => sum + rows, Number(own.some(isInput)));
  };

  let changed = false;
  const lift = (list: Body): Body => {
    const rows = list.map(rowsOf);
    const gains = rows.reduce((sum, each) => sum + each, 0) > 1;
    changed ||= gains;
    return list.flatMap((node, index) => (gains && rows[index] > 0 ? predicate([node]) : [mapBodies(node, lift)]));
  };
  const lifted = lift(body);
  return changed ? lifted : body;
}

/** `position < size`, or several such, where the size comes from the kernel's arguments. */
function isEdgeTest(condition: Value): boolean {
  if (condition.op === 'and') return condition.args.every(isEdgeTest);
  if (condition.op !== 'lt' && condition.op !== 'le') return false;
  const [position, size] = condition.args;
  return isInteger(size.type) && position.op !== 'const' && isFromArguments(size);
}

function isFromArguments(value: Value, depth = MAX_DEPTH): boolean {
  if (value.op === 'const' || value.op === 'param' || depth === 0 || !isArithmetic(value)) return false;
  return value.op === 'read' || value.args.some((arg) => isFromArguments(arg, depth - 1));
}
