/**
 * Turns the offset of every access into an address in the heap. Accesses keep their roots, which still say what may alias.
 *
 *     read in, offset   ->   read in, (the address of `in`, from the job block) + offset
 *
 * Requires: bounds have been enforced.
 */

import type { Builder } from '../../ir/builder';
import type { Body, FixedRoot, Root, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes } from '../../ir/types';
import { visit } from '../../ir/walk';
import type { Size3 } from '../../variant';
import { accessedType, isAccess, LANE, localIndex, withOffset } from '../machine';
import { copyStride, type MemoryLayout } from '../memory-layout';
import { isImage } from './enforce-bounds';

/** Private memory, where several work-items are under way at once. */
export interface PrivateCopies {
  readonly count: number;
  /** Which copy is the work-item's. */
  index(builder: Builder): Value;
  /** From `uniformElements`. */
  readonly elements: ReadonlyMap<Root, number | undefined>;
}

/**
 * The size of the elements of each root that is only ever accessed one whole element at a time. The copies of such a root
 * are interleaved, so that work-items which run together find the same element side by side.
 */
function uniformElements(body: Body): Map<Root, number | undefined> {
  const elements = new Map<Root, number | undefined>();
  visit(body, (node) => {
    if (!isAccess(node) || node.root.kind !== 'private') return;
    const bytes = accessBytes(accessedType(node));
    const aligned = node.op !== 'update' && node.align % bytes === 0 && node.root.bytes % bytes === 0;
    const agrees = !elements.has(node.root) || elements.get(node.root) === bytes;
    elements.set(node.root, aligned && agrees ? bytes : undefined);
  });
  return elements;
}

/**
 * Lays out a thread's scratch memory for the phases of a kernel: `first`, local memory, and then private memory for as
 * many work-items as are under way at once. Across a barrier that is the whole group, and otherwise `lanes`.
 */
export function reserveMemory(
  phases: readonly Body[],
  layout: MemoryLayout,
  first: FixedRoot,
  localSize: Size3 | undefined,
  lanes: number,
): PrivateCopies {
  const all = phases.flat();
  const wholeGroup = phases.length > 1 ? localSize : undefined;
  const count = wholeGroup ? wholeGroup[0] * wholeGroup[1] * wholeGroup[2] : lanes;
  layout.reserve([first]);
  layout.localMemory = layout.reserve(fixedRoots(all, 'local'));
  layout.reserve(fixedRoots(all, 'private'), count);
  return {
    count,
    index: (builder) => (wholeGroup ? localIndex(builder, wholeGroup) : builder.target(LANE)),
    elements: uniformElements(all),
  };
}

/** Those of the body and of the procedures that it calls. A pure function's private memory has one copy, and is not here. */
function fixedRoots(body: Body, kind: FixedRoot['kind'], roots = new Set<FixedRoot>()): Set<FixedRoot> {
  visit(body, (node) => {
    if (isAccess(node) && node.root.kind === kind) roots.add(node.root);
    if (node.op === 'call' && node.callee.effect) fixedRoots(node.callee.body, kind, roots);
  });
  return roots;
}

export function placeRoots(body: Body, layout: MemoryLayout, copies?: PrivateCopies): Body {
  return rewriteBody(body, (node, builder) => {
    if (!isAccess(node)) return undefined;
    const { root } = node;
    let [offset] = node.args;
    if (copies && root.kind === 'private') {
      const element = copies.elements.get(root);
      if (element) offset = builder.op('mul', offset, copies.count);
      offset = builder.op('add', offset, builder.op('mul', copies.index(builder), element ?? copyStride(root)));
    }
    const placed = withOffset(node, builder.op('add', layout.base(builder, root), offset));
    // An image has no bounds check of its own: its coordinates are good only under the conditions round the access.
    return builder.add(isImage(root, layout.kernel) ? { ...placed, guarded: true } : placed);
  });
}
