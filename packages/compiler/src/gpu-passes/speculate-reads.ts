/**
 * Takes the reads out of small branches, so that a driver can issue many before it waits for the first. Only a launch of
 * few work-items gains: a large one has other work-items to run meanwhile, and would pay for the reads made in vain.
 *
 *     if (y < rows) sum += in[y];   =>   value = in[y]; sum = y < rows ? sum + value : sum;
 */

import type { Body, Node } from '../ir/nodes';
import { countNodes, mapBodies, someNode } from '../ir/walk';
import { canPredicate, predicate } from '../passes/predicate';
import { isSafeToSpeculate } from '../passes/speculation';

const LARGEST_BRANCH_NODES = 24;

const readsMemory = (node: Node): boolean =>
  node.op === 'texture' || (node.op === 'read' && node.root.kind === 'allocation');
const maySpeculate = (node: Node): boolean => node.op !== 'call' && isSafeToSpeculate(node);

function gains(node: Node): boolean {
  if (node.op !== 'if' || countNodes([node]) > LARGEST_BRANCH_NODES) return false;
  return someNode([node], readsMemory) && canPredicate([node], maySpeculate);
}

/** Returns the body itself if it has no such branch. The result has to be simplified. */
export function speculateReads(body: Body): Body {
  const flatten = (list: Body): Body =>
    list.flatMap((node) => (gains(node) ? predicate([node]) : [mapBodies(node, flatten)]));
  return someNode(body, gains) ? flatten(body) : body;
}
