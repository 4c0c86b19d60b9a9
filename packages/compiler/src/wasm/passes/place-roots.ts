/**
 * Turns the offset of every access into an address in the heap. Accesses keep their roots, which still say what may alias.
 *
 * Requires: bounds have been enforced.
 */

import type { Builder } from '../../ir/builder';
import type { Body, Root, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes } from '../../ir/types';
import { visit } from '../../ir/walk';
import { accessedType, type GuardedAccess, isAccess, withOffset } from '../machine';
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
export function uniformElements(body: Body): Map<Root, number | undefined> {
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
    const guarded: GuardedAccess = { ...placed, guarded: true };
    return builder.add(isImage(root, layout.kernel) ? guarded : placed);
  });
}
