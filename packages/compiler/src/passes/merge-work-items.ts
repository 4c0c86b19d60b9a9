/**
 * Lets one GPU invocation do several rows where that pays: a stencil's rows then share most of their reads, and a light
 * kernel keeps more reads in flight. OpenCL promises no order between work-items that no barrier joins, so any
 * interleaving of them is allowed. Where the kernel observes its group, the rows are rows of whole work-groups.
 */

import { Builder } from '../ir/builder';
import { bool } from '../ir/constants';
import type { Body, IdNode, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { U32, VOID } from '../ir/types';
import { LAUNCH_HEADER } from '../launch-block';
import type { Size3 } from '../variant';
import type { LaunchBinding } from './bind-launch';
import { removeBlocks } from './flatten-control';
import { type Rows, runInLockstep } from './lockstep';
import { planLockstep } from './lockstep-plan';
import { proposeRows, sharesEnough } from './merge-policy';

export interface Merged {
  readonly body: Body;
  readonly rows: number;
}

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
): Merged | undefined {
  const proposal = proposeRows(body, launch.variant, groupSize !== undefined);
  if (!proposal) return undefined;
  const { rows, needsSharing } = proposal;
  const nested = withoutReturns(body);
  const plan = planLockstep(nested);
  if (!plan) return undefined;
  const merged = simplify(runInLockstep(nested, plan, groupSize ? groupRows(rows, groupSize, launch) : itemRows(rows)));
  return !needsSharing || sharesEnough(body, merged, rows, launch.variant) ? { body: merged, rows } : undefined;
}

function itemRows(count: number): Rows {
  return {
    count,
    id: (b, _, row) => b.op('add', b.op('mul', id(b, 'global', 1), count), row),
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
