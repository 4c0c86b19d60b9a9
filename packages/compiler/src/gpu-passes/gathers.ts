/** Recognises a warp or a remap: a kernel whose reads of buffers follow rows that it computes, as in `in[(int)v * pitch + u]`. */

import type { Body, Node, Value, Variable } from '../ir/nodes';
import { isFloat } from '../ir/types';
import { visit } from '../ir/walk';

/** Whether most of its reads do. */
export function gathersRows(body: Body): boolean {
  /** What comes from a float or from memory, and what comes from such a value times a pitch. */
  const [computed, rows] = [new Set<Value | Variable>(), new Set<Value | Variable>()];
  let [reads, gathered] = [0, 0];
  visit(body, (node) => {
    const result = node.op === 'set' ? node.variable : node;
    const isRead = node.op === 'read' && node.root.kind === 'allocation';
    const choosesRow = node.op === 'mul' && !isFloat(node.type) && uses(node, computed) && node.args.some(isArgument);
    if (isRead) reads++;
    if (isRead && uses(node, rows)) gathered++;
    if (isRead || isFloat(node.type) || uses(node, computed)) computed.add(result);
    if (choosesRow || (!isRead && uses(node, rows))) rows.add(result);
  });
  return gathered > reads / 2;
}

const uses = (node: Node, sources: ReadonlySet<Value | Variable>): boolean =>
  node.op === 'get' ? sources.has(node.variable) : node.args.some((arg) => sources.has(arg));

/** Perhaps with the mask that says that it is aligned. */
function isArgument(value: Value): boolean {
  if (value.op === 'and' || value.op === 'convert') return isArgument(value.args[0]);
  return value.op === 'read' && value.root.kind === 'launch';
}
