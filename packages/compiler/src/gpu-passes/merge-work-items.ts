/**
 * Lets one GPU invocation do several work-items where that pays: a stencil's rows then share most of their reads, a
 * light kernel keeps more reads in flight, and neighbours' bytes make whole words. OpenCL promises no order between
 * work-items that no barrier joins, so any interleaving of them is allowed. Where the kernel observes its group, whole
 * work-groups are merged.
 *
 *     out[y] = in[y] + in[y + 1];   =>   a = in[2 * y], b = in[2 * y + 1], c = in[2 * y + 2];
 *                                        out[2 * y] = a + b;
 *                                        if (2 * y + 1 < size) out[2 * y + 1] = b + c;
 *
 * Requires: `guardGlobalSize`, unless the kernel observes its group.
 */

import type { Builder } from '../ir/builder';
import { bool } from '../ir/constants';
import type { Body, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { VOID } from '../ir/types';
import { LAUNCH_HEADER } from '../launch-block';
import { addId, type LaunchBinding } from '../passes/bind-launch';
import { removeBlocks } from '../passes/flatten-control';
import type { Lowering } from '../passes/pipeline';
import type { Size3 } from '../variant';
import { type MergedItems, runInLockstep } from './lockstep';
import { planLockstep } from './lockstep-plan';
import { type Merge, proposeMerges } from './merge-policy';

/** What one invocation does. */
export interface Invocation {
  readonly body: Body;
  /** How many work-items that is, along each axis. */
  readonly items: Size3;
}

export function mergeWorkItems(body: Body, { source, variant, launch, simplify }: Lowering): Invocation | undefined {
  for (const merge of proposeMerges(body, variant, source.reflection.observesGroup)) {
    const { axis, count } = merge;
    const nested = withoutReturns(body);
    const plan = planLockstep(nested, axis);
    if (!plan) continue;
    const merged = simplify(runInLockstep(nested, plan, ARRANGEMENTS[merge.arrangement](merge, launch)));
    if (merge.paysOff?.(merged) ?? true) return { body: merged, items: axis === 0 ? [count, 1, 1] : [1, count, 1] };
  }
  return undefined;
}

const ARRANGEMENTS: Record<Merge['arrangement'], (merge: Merge, launch: LaunchBinding) => MergedItems> = {
  neighbours: ({ axis, count }) => ({
    count,
    id: (b, _, item) => b.op('add', b.op('mul', addId(b, 'global', axis), count), item),
    exists: () => bool(true),
  }),

  spread({ axis, count }, launch) {
    const invocations = (b: Builder): Value =>
      b.op('div', b.op('add', launch.header(b, LAUNCH_HEADER.globalSize, axis), count - 1), count);
    return {
      count,
      id: (b, _, item) => b.op('add', addId(b, 'global', axis), b.op('mul', invocations(b), item)),
      // An invocation that only rounds up the dispatch would repeat the work of another.
      exists: (b) => b.op('lt', addId(b, 'global', axis), invocations(b)),
    };
  },

  groups({ axis, count }, launch) {
    const group = (b: Builder, item: number): Value => b.op('add', b.op('mul', addId(b, 'group', axis), count), item);
    const first = (b: Builder, item: number): Value =>
      b.op('mul', group(b, item), launch.header(b, LAUNCH_HEADER.localSize, axis));
    return {
      count,
      id: (b, node, item) =>
        node.id === 'group' ? group(b, item) : b.op('add', first(b, item), addId(b, 'local', axis)),
      exists: (b, item) =>
        item === 0 ? bool(true) : b.op('lt', group(b, item), launch.header(b, LAUNCH_HEADER.numGroups, axis)),
    };
  },
};

function withoutReturns(body: Body): Body {
  const label = { name: 'work_item' };
  const leaving = rewriteBody(body, (node, b) =>
    node.op === 'return' ? b.add({ op: 'break', type: VOID, args: [], label }) : undefined,
  );
  return removeBlocks([{ op: 'block', type: VOID, args: [], label, body: leaving }]);
}
