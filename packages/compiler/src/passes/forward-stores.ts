/**
 * Replaces a read by the value that the work-item has just written there, as vendors' compilers do. Another work-item
 * can change that memory in between only by a race, unless there is a barrier, an atomic or a volatile access.
 *
 *     a[i] = x; y = a[i];   =>   a[i] = x; y = x;
 *
 * Requires: numbered values, so that equal offsets are one value. Looks no further than straight-line code.
 */

import { constantNumber } from '../ir/constants';
import { declaredEffect } from '../ir/effects';
import type { Body, Node, Root, Value } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { childBodies } from '../ir/walk';

/** The same body where there is nothing to forward. */
export function forwardStores(body: Body): Body {
  const forwarded = new Map<Node, Value>();
  const scan = (list: Body): void => {
    const lastWrites = new Map<Root, readonly Value[]>();
    for (const node of list) {
      const children = childBodies(node);
      children.forEach(scan);
      if (node.op !== 'read' && node.op !== 'write') {
        if (children.length > 0 || node.op === 'barrier' || node.op === 'update' || declaredEffect(node) === 'writes')
          lastWrites.clear();
      } else if (node.volatile) lastWrites.clear();
      else if (node.op === 'write') lastWrites.set(node.root, node.args);
      else {
        const [offset, value] = lastWrites.get(node.root) ?? [];
        if (value?.type === node.type && sameOffset(offset, node.args[0])) forwarded.set(node, value);
      }
    }
  };
  scan(body);
  if (forwarded.size === 0) return body;
  return rewriteBody(body, (_node, rewriter, original) => {
    const value = forwarded.get(original);
    return value && rewriter.mapped(value);
  });
}

function sameOffset(a: Value, b: Value): boolean {
  return a === b || (a.op === 'const' && constantNumber(a) === constantNumber(b));
}
