/** The shapes of loops that passes look for. */

import type { IfNode, LoopNode, Node } from '../ir/nodes';
import { VOID } from '../ir/types';

/** Whether the node is `if (condition) break;` for this loop. */
export function isExit(node: Node, loop: LoopNode): node is IfNode {
  if (node.op !== 'if' || node.ifFalse.length > 0) return false;
  return node.ifTrue[0]?.op === 'break' && node.ifTrue[0].label === loop.label;
}

/** The test of a loop that tests before it does anything, as `for` and `while` do. */
export function leadingExit(loop: LoopNode): IfNode | undefined {
  const first = loop.body.find(({ type }) => type === VOID);
  return first && isExit(first, loop) ? first : undefined;
}
