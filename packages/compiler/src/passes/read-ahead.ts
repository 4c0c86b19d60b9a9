/**
 * Makes a loop issue the reads of several trips before it uses the first. A launch of few work-items that each walk a
 * long row or column, as a recursive filter does, is otherwise as slow as one trip to memory per element.
 *
 * A read cannot fault, so reading past the last trip is harmless. Where an earlier trip may have written the element,
 * the addresses are compared and the written value is taken.
 */

import type { Body, LoopNode, MemoryNode, Node, Value, Variable } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { accessBytes } from '../ir/types';
import { childBodies, countNodes, mapBodies, someNode, visit } from '../ir/walk';

export const READ_AHEAD = { trips: 8, largestLoopNodes: 120 };

/** Returns the body itself if no loop gains. `simplify` is what joins the trips, and makes their nodes distinct. */
export function readAhead(body: Body, simplify: (body: Body) => Body): Body {
  const gains = (node: Node): node is LoopNode => isPlainLoop(node) && earlyReads(node.body).size > 0;
  if (!someNode(body, (node) => gains(node) && countNodes(node.body) <= READ_AHEAD.largestLoopNodes)) return body;

  const repeat = (list: Body): Body =>
    list.map((node) =>
      gains(node) && countNodes(node.body) <= READ_AHEAD.largestLoopNodes
        ? { ...node, body: Array.from({ length: READ_AHEAD.trips }, () => node.body).flat() }
        : mapBodies(node, repeat),
    );
  return rewriteBody(simplify(repeat(body)), (node, b) => {
    if (!gains(node)) return undefined;
    const reads = earlyReads(node.body);
    const early = withOperands(reads.keys(), node.body);
    const hoisted = b.body(() => {
      b.copy(node.body.filter((inner) => early.has(inner)));
      for (const inner of node.body) {
        if (!early.has(inner)) b.copy([inner]);
        for (const write of reads.get(inner) ?? []) {
          const same = b.op('eq', b.mapped(write.args[0]), b.mapped(inner.args[0]));
          b.replace(inner, b.select(same, b.mapped(write.args[1]), b.mapped(inner)));
        }
      }
    });
    b.add({ ...node, body: hoisted });
    return null;
  });
}

function isPlainLoop(node: Node): node is LoopNode {
  if (node.op !== 'loop' || node.unroll === false) return false;
  return !someNode(node.body, ({ op }) => op === 'loop' || op === 'barrier' || op === 'update');
}

/** The reads whose addresses are known at the start of the list, each with the earlier writes that it may overlap. */
function earlyReads(list: Body): Map<Node, readonly MemoryNode[]> {
  const reads = new Map<Node, readonly MemoryNode[]>();
  const late = new Set<Value | Variable>();
  const writes: MemoryNode[] = [];
  const conditional = new Set<Node>();
  for (const node of list) {
    const isRead = node.op === 'read' && node.root.kind !== 'launch' && node.root.kind !== 'data';
    const known = !node.args.some((arg) => late.has(arg));
    if (!known || isRead || node.op === 'texture' || (node.op === 'get' && late.has(node.variable))) late.add(node);
    if (known && node.op === 'read' && node.root.kind === 'allocation' && !node.volatile) {
      const before = writes.filter((write) => write.root === node.root);
      const whole = (access: MemoryNode): boolean => access.align >= accessBytes(node.type);
      const comparable = (write: MemoryNode): boolean =>
        !conditional.has(write) && write.args[1].type === node.type && whole(write) && whole(node);
      if (before.every(comparable)) reads.set(node, before);
    }
    visit([node], (inner) => {
      if (inner.op === 'set') late.add(inner.variable);
      if (inner.op === 'write') writes.push(inner);
      if (inner.op === 'write' && childBodies(node).length > 0) conditional.add(inner);
    });
  }
  return reads;
}

/** The nodes, and all those of the list that they are computed from. */
function withOperands(nodes: Iterable<Node>, list: Body): Set<Value> {
  const needed = new Set<Value>(nodes);
  for (const node of list.toReversed()) if (needed.has(node)) for (const arg of node.args) needed.add(arg);
  return needed;
}
