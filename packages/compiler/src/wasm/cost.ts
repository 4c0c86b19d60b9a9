import type { Body, IrFunction } from '../ir/nodes';
import { childBodies } from '../ir/walk';

const GUESSED_TRIPS = 16;

/** A guess at the nodes that one run of a body goes through, calls included. */
export function costOf(body: Body, known = new Map<IrFunction, number>()): number {
  return body.reduce((cost, node) => {
    if (node.op === 'call' && !known.has(node.callee)) known.set(node.callee, costOf(node.callee.body, known));
    const inside = childBodies(node).reduce((sum, child) => sum + costOf(child, known), 0);
    return (
      cost + ((node.op === 'call' && known.get(node.callee)) || 1) + inside * (node.op === 'loop' ? GUESSED_TRIPS : 1)
    );
  }, 0);
}
