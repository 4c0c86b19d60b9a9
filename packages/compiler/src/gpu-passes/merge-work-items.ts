/**
 * Lets one GPU invocation do several work-items where that pays: a stencil's rows then share most of their reads, a
 * light kernel keeps more reads in flight, and neighbours' bytes make whole words. OpenCL promises no order between
 * work-items that no barrier joins, so any interleaving of them is allowed.
 *
 *     out[y] = in[y] + in[y + 1];   =>   a = in[2 * y], b = in[2 * y + 1], c = in[2 * y + 2];
 *                                        out[2 * y] = a + b;
 *                                        if (2 * y + 1 < size) out[2 * y + 1] = b + c;
 *
 * Requires: `guardGlobalSize`, unless the kernel observes its group.
 */

import { Builder } from '../ir/builder';
import type { Body, Value } from '../ir/nodes';
import { addId } from '../passes/bind-launch';
import { withoutReturns } from '../passes/flatten-control';
import type { Lowering } from '../passes/pipeline';
import type { Size3 } from '../variant';
import { type Arranged, invocationsAlong, itemsOf } from './arrangements';
import { foldLine } from './fold-line';
import { runInLockstep } from './lockstep';
import { planLockstep } from './lockstep-plan';

/** What one invocation does. */
export interface Invocation {
  readonly body: Body;
  /** How many work-items that is, along each axis. */
  readonly items: Size3;
  /** For a kernel that observes its group: how many invocations share local memory and barriers. */
  readonly groupSize?: Size3;
}

export interface Merge extends Arranged {
  /** For a launch of one dimension: merge the rows of the picture that it walks. See `fold-line.ts`. */
  readonly folded?: boolean;
  /** Judges the merged body, where the gain cannot be told in advance. */
  readonly paysOff?: (merged: Body) => boolean;
}

/** Makes the first of the merges that is possible and pays off, if any. */
export function mergeWorkItems(invocation: Invocation, merges: readonly Merge[], lowering: Lowering): Invocation {
  if (merges.length === 0) return invocation;
  const nested = withoutReturns(invocation.body);
  for (const merge of merges) {
    const groupSize = groupSizeAfter(merge, invocation.groupSize);
    const line = merge.folded ? foldLine(nested, lowering.launch) : undefined;
    if (merge.folded && !line) continue;
    const together = inLockstep(line ? lowering.simplify(line.folded) : nested, merge, lowering);
    const merged = together && lowering.simplifyInGroup(together, groupSize);
    if (!merged || merge.paysOff?.(merged) === false) continue;
    return {
      body: line ? lowering.simplify(line.unfold(merged, merge.count)) : merged,
      items: scaled(invocation.items, line ? 0 : merge.axis, merge.count),
      groupSize,
    };
  }
  return invocation;
}

function inLockstep(body: Body, merge: Merge, { launch }: Lowering): Body | undefined {
  const items = itemsOf(merge, launch);
  const plan = planLockstep(body, items);
  const merged = plan && runInLockstep(body, plan, items);
  if (!merged || merge.arrangement !== 'spread') return merged;

  // An invocation that only rounds up the dispatch would repeat the work of another.
  const b = new Builder();
  const isSurplus = (): Value =>
    b.op('ge', addId(b, 'global', merge.axis), invocationsAlong(b, launch, merge.axis, merge.count));
  return [...b.body(() => b.if(isSurplus(), () => b.return())), ...merged];
}

function groupSizeAfter({ arrangement, axis, count }: Merge, before: Size3 | undefined): Size3 | undefined {
  return before && arrangement !== 'groups' ? scaled(before, axis, 1 / count) : before;
}

function scaled([x, y, z]: Size3, axis: 0 | 1, factor: number): Size3 {
  return axis === 0 ? [x * factor, y, z] : [x, y * factor, z];
}
