/**
 * Lets one GPU invocation do several rows where that pays: a stencil's rows then share most of their reads, and a light
 * kernel keeps more reads in flight. OpenCL promises no order between work-items that no barrier joins, so any
 * interleaving of them is allowed. Where the kernel observes its group, the rows are rows of whole work-groups.
 */

import { Builder } from '../ir/builder';
import { bool } from '../ir/constants';
import type { Body, IdNode, Root, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { accessBytes, U32, VOID } from '../ir/types';
import { countNodes, visit } from '../ir/walk';
import { LAUNCH_HEADER } from '../launch-block';
import type { Size3 } from '../variant';
import type { LaunchBinding } from './bind-launch';
import { removeBlocks } from './flatten-control';
import { type Rows, runInLockstep } from './lockstep';
import { planLockstep } from './lockstep-plan';

export interface Merged {
  readonly body: Body;
  readonly rows: number;
}

export const MERGING = {
  rows: 4,
  groupRows: 4,
  always: false,
  /** Beyond this many nodes in the merged body, registers run out and the driver's compile time grows. */
  largestNodes: 8000,
  /** Merging has to remove at least this share of the reads to be worth the registers. */
  leastReadsSaved: 0.25,
  /** WebGPU's default limit, less a little for the emitter's own use. */
  largestLocalBytes: 16_000,
};

const id = (b: Builder, which: IdNode['id'], dimension: number): Value =>
  b.add({ op: 'id', type: U32, args: [], id: which, dimension });

/** Makes a work-item beyond the global size leave at once, so that a dispatch can be rounded up to whole groups. */
export function guardGlobalSize(body: Body, launch: LaunchBinding, dimensions: number): Body {
  const b = new Builder();
  return b.body(() => {
    const outside = Array.from({ length: dimensions }, (_, dimension) =>
      b.op('ge', id(b, 'global', dimension), launch.header(b, LAUNCH_HEADER.globalSize, dimension)),
    ).reduce((any, each) => b.op('or', any, each));
    b.if(outside, () => b.return());
    for (const node of body) b.add(node);
  });
}

/**
 * Requires: `guardGlobalSize`, or for a kernel that observes its group, `groupSize`. `simplify` finds the shared reads.
 */
export function mergeWorkItems(
  body: Body,
  launch: LaunchBinding,
  groupSize: Size3 | undefined,
  simplify: (body: Body) => Body,
): Merged {
  const alone = { body, rows: 1 };
  const before = measure(body);
  let count = groupSize ? MERGING.groupRows : MERGING.rows;
  while (
    count > 1 &&
    (before.nodes * count > MERGING.largestNodes || before.localBytes * count > MERGING.largestLocalBytes)
  )
    count /= 2;
  if (count === 1 || before.reads === 0) return alone;
  const nested = withoutReturns(body);
  const plan = planLockstep(nested);
  if (!plan) return alone;
  const merged = simplify(
    runInLockstep(nested, plan, groupSize ? groupRows(count, groupSize, launch) : itemRows(count)),
  );
  const shares = measure(merged).reads <= (1 - MERGING.leastReadsSaved) * before.reads * count;
  return shares || MERGING.always ? { body: merged, rows: count } : alone;
}

function itemRows(count: number): Rows {
  return {
    count,
    id: (b, node, row) => b.op('add', b.op('mul', b.add({ ...node }), count), row),
    exists: () => bool(true),
  };
}

function groupRows(count: number, groupSize: Size3, launch: LaunchBinding): Rows {
  const group = (b: Builder, row: number): Value => b.op('add', b.op('mul', id(b, 'group', 1), count), row);
  return {
    count,
    id: (b, node, row) =>
      node.id === 'group' ? group(b, row) : b.op('add', b.op('mul', group(b, row), groupSize[1]), id(b, 'local', 1)),
    exists: (b, row) =>
      row === 0 ? bool(true) : b.op('lt', group(b, row), launch.header(b, LAUNCH_HEADER.numGroups, 1)),
  };
}

function withoutReturns(body: Body): Body {
  const label = { name: 'work_item' };
  const leaving = rewriteBody(body, (node, b) =>
    node.op === 'return' ? b.add({ op: 'break', type: VOID, args: [], label }) : undefined,
  );
  return removeBlocks([{ op: 'block', type: VOID, args: [], label, body: leaving }]);
}

function measure(body: Body): { nodes: number; reads: number; readBytes: number; localBytes: number } {
  const locals = new Set<Root>();
  const totals = { nodes: countNodes(body), reads: 0, readBytes: 0, localBytes: 0 };
  visit(body, (node) => {
    if ((node.op === 'read' && node.root.kind === 'allocation') || (node.op === 'texture' && node.access !== 'store')) {
      totals.reads++;
      totals.readBytes += accessBytes(node.type);
    }
    if (!('root' in node) || node.root.kind !== 'local' || locals.has(node.root)) return;
    locals.add(node.root);
    totals.localBytes += Math.ceil(node.root.bytes / 16) * 16 || Number.POSITIVE_INFINITY;
  });
  return totals;
}
