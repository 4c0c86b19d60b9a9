/**
 * Removes the stores of zero to a private array that nothing has written yet. WGSL has cleared it already, and a driver
 * does not notice: it makes both sets of stores.
 *
 *     int stack[2]; stack[0] = 0; stack[1] = 0; stack[n] = 1;   =>   int stack[2]; stack[n] = 1;
 */

import type { Body, Root, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { visit } from '../../ir/walk';

export function skipClearing(body: Body): Body {
  const written = new Set<Root>();
  return rewriteBody(body, (node) => {
    // Its later trips come after all its stores.
    if (node.op === 'loop')
      visit(node.body, (inner) => 'root' in inner && inner.op !== 'read' && written.add(inner.root));
    if ((node.op !== 'write' && node.op !== 'update') || node.root.kind !== 'private') return undefined;
    if (node.op === 'write' && isZero(node.args[1]) && !written.has(node.root)) return null;
    written.add(node.root);
    return undefined;
  });
}

const isZero = (value: Value): boolean =>
  value.op === 'const' && value.lanes.every((lane) => Object.is(Number(lane), 0));
