import { uniformLane } from '../ir/constants';
import type { Body, Node, Root, UpdateNode } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { visit } from '../ir/walk';

/**
 * OpenCL 1.2 has no atomic load, so kernels write `atomic_add(p, 0)`. This makes it a read, which does not queue behind
 * other work-items' updates. It is done only where the root has real updates too, for then WGSL's reads of it are atomic.
 */
export function useAtomicLoads(body: Body): Body {
  const updated = new Set<Root>();
  visit(body, (node) => {
    if (node.op === 'update' && !changesNothing(node)) updated.add(node.root);
  });
  if (updated.size === 0) return body;
  return rewriteBody(body, (node, b) => {
    if (node.op !== 'update' || !changesNothing(node) || !updated.has(node.root)) return undefined;
    const read: Node = { op: 'read', type: node.type, args: [node.args[0]], root: node.root, align: 4, volatile: true };
    return b.add(read);
  });
}

function changesNothing({ operator, args }: UpdateNode): boolean {
  return ['add', 'sub', 'or', 'xor'].includes(operator) && uniformLane(args[1]) === 0;
}
