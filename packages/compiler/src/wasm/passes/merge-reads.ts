/**
 * Makes one read of scalars that lie side by side and go into a vector.
 *
 *     (float4)(p[i], p[i + 1], p[i + 2], 0)   ->   (float4)(vload3(0, p + i), 0)
 *
 * Requires: bounds are not yet enforced.
 */

import { constantNumber } from '../../ir/constants';
import type { LoweredKernel } from '../../ir/kernel';
import type { Body, MemoryNode, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes, asNumeric, LANE_COUNTS, numeric } from '../../ir/types';
import { visit } from '../../ir/walk';

export function mergeReads(body: Body, kernel: LoweredKernel): Body {
  // Memory cannot change between two nodes with the same count.
  const changes = new Map<Value, number>();
  let count = 0;
  visit(body, (node) => {
    if (node.op === 'write' || node.op === 'update' || node.op === 'barrier' || node.op === 'loop') count++;
    changes.set(node, count);
  });

  return rewriteBody(body, (_, builder, node) => {
    if (node.op !== 'construct') return undefined;
    const canMove = (value: Value): value is MemoryNode =>
      value.op === 'read' &&
      asNumeric(value.type).lanes === 1 &&
      !value.volatile &&
      // Only an allocation has padding for a read that straddles its end.
      (value.root.kind === 'allocation' || value.inBounds === true) &&
      (!kernel.roots.get(value.root)?.written || changes.get(value) === changes.get(node));
    const type = asNumeric(node.type);
    const parts: Value[] = [];
    for (let at = 0; at < node.args.length; ) {
      const reads: MemoryNode[] = [];
      for (const next of node.args.slice(at)) {
        if (!canMove(next) || (reads.length > 0 && !follows(reads[reads.length - 1], next))) break;
        reads.push(next);
      }
      const lanes = LANE_COUNTS.findLast((each) => each <= reads.length) ?? 1;
      if (lanes === 1) parts.push(builder.mapped(node.args[at]));
      else {
        const args = [builder.mapped(reads[0].args[0])];
        const inBounds = reads.every((read) => read.inBounds);
        parts.push(builder.add({ ...reads[0], type: numeric(type.scalar, lanes), args, inBounds }));
      }
      at += lanes;
    }
    return parts.length < node.args.length ? builder.construct(type, parts) : undefined;
  });
}

function follows(first: MemoryNode, next: MemoryNode): boolean {
  const [a, b] = [first, next].map(({ args: [offset] }) => {
    const added = offset.op === 'add' ? constantNumber(offset.args[1]) : undefined;
    if (offset.op === 'add' && added !== undefined) return { base: offset.args[0], added };
    return offset.op === 'const' ? { base: undefined, added: Number(offset.lanes[0]) } : { base: offset, added: 0 };
  });
  return first.root === next.root && a.base === b.base && (b.added - a.added) >>> 0 === accessBytes(first.type);
}
