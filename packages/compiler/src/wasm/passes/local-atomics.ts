/**
 * One thread runs a whole work-group, a work-item at a time, so an atomic on local memory is a read and then a write.
 *
 *     old = atomic_add(p, n);   ->   old = *p; *p = old + n;
 *
 * Requires: the vectoriser has run, since it must keep each work-item's read and write together.
 */

import type { Body } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { VOID } from '../../ir/types';

export function lowerLocalAtomics(body: Body): Body {
  return rewriteBody(body, (node, builder) => {
    if (node.op !== 'update' || node.root.kind !== 'local') return undefined;
    const { root, type, operator, args } = node;
    const [offset, operand, replacement] = args;
    const access = { root, align: 4 };
    const old = builder.add({ op: 'read', type, args: [offset], ...access });
    const updated =
      operator === 'exchange'
        ? operand
        : operator === 'cmpxchg'
          ? builder.select(builder.op('eq', old, operand), replacement, old)
          : builder.op(operator, old, operand);
    builder.add({ op: 'write', type: VOID, args: [offset, updated], ...access });
    return old;
  });
}
