/**
 * Prepares a kernel that cannot observe its work-group for a GPU dispatch that is rounded up to whole groups, and lets
 * one invocation do several rows where that pays: a stencil's rows then share most of their reads, and a light kernel
 * keeps more reads in flight. OpenCL promises no order between work-items, so any interleaving of them is allowed.
 *
 * Ensures: work-items beyond the global size do nothing.
 */

import { Builder } from '../ir/builder';
import type { Body, Node } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { U32, VOID } from '../ir/types';
import { countNodes, visit } from '../ir/walk';
import type { LaunchBinding } from './bind-launch';
import { removeBlocks } from './flatten-control';
import { runInLockstep } from './lockstep';
import { planLockstep } from './lockstep-plan';

export interface Merged {
  readonly body: Body;
  readonly rows: number;
}

/** Beyond this many nodes in the merged body, registers run out and the driver's compile time grows. */
const LARGEST_MERGED_NODES = 8000;
/** Merging has to remove at least this share of the reads to be worth the registers. */
const LEAST_READS_SAVED = 0.25;

/** Leaves at once for a work-item beyond the global size. */
export function guardGlobalSize(body: Body, launch: LaunchBinding, dimensions: number): Body {
  const b = new Builder();
  return b.body(() => {
    const outside = Array.from({ length: dimensions }, (_, dimension) => {
      const id = b.add({ op: 'id', type: U32, args: [], id: 'global', dimension });
      return b.op('ge', id, launch.globalSize(b, dimension));
    }).reduce((any, each) => b.op('or', any, each));
    b.if(outside, () => b.return());
    for (const node of body) b.add(node);
  });
}

/** Requires: `guardGlobalSize`. `simplify` is what finds the shared reads. */
export function mergeWorkItems(body: Body, simplify: (body: Body) => Body): Merged {
  const alone = { body, rows: 1 };
  const rows = 4;
  const reads = countReads(body);
  if (reads < 2 || countNodes(body) * rows > LARGEST_MERGED_NODES) return alone;
  const nested = withoutReturns(body);
  const plan = planLockstep(nested);
  if (!plan) return alone;
  const merged = simplify(runInLockstep(nested, plan, rows));
  return countReads(merged) <= (1 - LEAST_READS_SAVED) * reads * rows ? { body: merged, rows } : alone;
}

function withoutReturns(body: Body): Body {
  const label = { name: 'work_item' };
  const leaving = rewriteBody(body, (node, b) =>
    node.op === 'return' ? b.add({ op: 'break', type: VOID, args: [], label }) : undefined,
  );
  return removeBlocks([{ op: 'block', type: VOID, args: [], label, body: leaving }]);
}

const isRead = (node: Node): boolean =>
  (node.op === 'read' && node.root.kind === 'allocation') || (node.op === 'texture' && node.access !== 'store');

function countReads(body: Body): number {
  let count = 0;
  visit(body, (node) => {
    if (isRead(node)) count++;
  });
  return count;
}
