/**
 * Turns the offset of every access into an address in the heap. Accesses keep their roots, which still say what may alias.
 *
 * Requires: bounds have been enforced.
 */

import type { Builder } from '../../ir/builder';
import type { Body, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { type GuardedAccess, isAccess, withOffset } from '../machine';
import { copyStride, type MemoryLayout } from '../memory-layout';
import { isImage } from './enforce-bounds';

/** `copy` says which copy of private memory is the work-item's, where several work-items are under way at once. */
export function placeRoots(body: Body, layout: MemoryLayout, copy?: (builder: Builder) => Value): Body {
  return rewriteBody(body, (node, builder) => {
    if (!isAccess(node)) return undefined;
    let base = layout.base(builder, node.root);
    if (copy && node.root.kind === 'private')
      base = builder.op('add', base, builder.op('mul', copy(builder), copyStride(node.root)));
    const placed = withOffset(node, builder.op('add', base, node.args[0]));
    const guarded: GuardedAccess = { ...placed, guarded: true };
    return builder.add(isImage(node.root, layout.kernel) ? guarded : placed);
  });
}
