/**
 * Makes a loop issue the reads of several trips before it uses the first. A launch of few work-items that each walk a
 * long row or column, as a recursive filter does, is otherwise as slow as one trip to memory per element.
 *
 * The loop becomes one that does a whole batch of trips with no exit between them, as a driver moves a read down past
 * any exit, followed by the loop itself for what is left. A batch in which one trip reads what an earlier one writes
 * is also left to that loop.
 */

import type { Body, IfNode, LoopNode, MemoryNode, Node, Value, Variable } from '../ir/nodes';
import { type Rewriter, rewriteBody } from '../ir/rewrite';
import { accessBytes } from '../ir/types';
import { childBodies, countNodes, mapBodies, someNode, visit } from '../ir/walk';

const READ_AHEAD = { trips: 16, largestLoopNodes: 120 };

/** Marks the loop over batches, since simplifying gives it a new label. No C identifier has a space. */
const BATCHES = 'batch of trips';

/** Returns the body itself if no loop gains. `simplify` is what joins the trips, and makes their nodes distinct. */
export function readAhead(body: Body, simplify: (body: Body) => Body): Body {
  if (!someNode(body, gains)) return body;
  const repeat = (list: Body): Body =>
    list.flatMap((node) => (gains(node) ? [batchesOf(node), node] : [mapBodies(node, repeat)]));
  return rewriteBody(simplify(repeat(body)), (node, b) => {
    if (node.op !== 'loop' || node.label.name !== BATCHES) return undefined;
    const { reads, late } = findEarly(node.body);
    const exits = node.body.filter((inner) => isExit(inner, node));
    // The loop that follows can do every trip.
    if (exits.length === 0 || exits.some((exit) => late.has(exit))) return null;
    b.add({ ...node, body: b.body(() => copyBatch(b, node, reads, exits)) });
    return null;
  });
}

function gains(node: Node): node is LoopNode {
  if (node.op !== 'loop' || node.unroll === false || countNodes(node.body) > READ_AHEAD.largestLoopNodes) return false;
  const test = node.body.findIndex(({ type }) => type.kind === 'void');
  if (test < 0 || !isExit(node.body[test], node)) return false;
  const blocks = (inner: Node): boolean =>
    ['loop', 'barrier', 'update'].includes(inner.op) || (inner.op === 'break' && inner.label === node.label);
  return !someNode(node.body.toSpliced(test, 1), blocks) && findEarly(node.body).reads.size > 0;
}

function isExit(node: Node, loop: LoopNode): node is IfNode {
  if (node.op !== 'if' || node.ifFalse.length > 0) return false;
  return node.ifTrue[0]?.op === 'break' && node.ifTrue[0].label === loop.label;
}

function batchesOf(loop: LoopNode): LoopNode {
  const label = { name: BATCHES };
  const trip = loop.body.map((node) =>
    isExit(node, loop) ? { ...node, ifTrue: [{ ...node.ifTrue[0], label }] } : node,
  );
  return { ...loop, label, body: Array.from({ length: READ_AHEAD.trips }, () => trip).flat() };
}

function copyBatch(b: Rewriter, { body, label }: LoopNode, reads: Early['reads'], exits: readonly IfNode[]): void {
  const pairs = [...reads].flatMap(([read, writes]) => writes.map((write) => [read.args[0], write.args[0]]));
  const conditions = exits.map((exit) => exit.args[0]);
  const tests = withOperands([...conditions, ...pairs.flat()], body);
  const early = withOperands(reads.keys(), body);
  b.copy(body.filter((node) => tests.has(node)));
  const overlaps = pairs.map(([read, write]) => b.op('eq', b.mapped(read), b.mapped(write)));
  const reasons = [...conditions.map((condition) => b.mapped(condition)), ...overlaps];
  b.breakIf(
    reasons.reduce((any, each) => b.op('or', any, each)),
    label,
  );
  b.copy(body.filter((node) => early.has(node) && !tests.has(node)));
  b.copy(body.filter((node) => !early.has(node) && !tests.has(node) && !exits.some((exit) => exit === node)));
}

interface Early {
  /** The reads whose addresses are known at the start of the list, each with the earlier writes that it may overlap. */
  readonly reads: ReadonlyMap<Node, readonly MemoryNode[]>;
  /** What cannot be computed at the start. */
  readonly late: ReadonlySet<Value | Variable>;
}

function findEarly(list: Body): Early {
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
        !conditional.has(write) &&
        !late.has(write.args[0]) &&
        write.args[1].type === node.type &&
        whole(write) &&
        whole(node);
      if (before.every(comparable)) reads.set(node, before);
    }
    visit([node], (inner) => {
      if (inner.op === 'set') late.add(inner.variable);
      if (inner.op === 'write') writes.push(inner);
      if (inner.op === 'write' && childBodies(node).length > 0) conditional.add(inner);
    });
  }
  return { reads, late };
}

/** The nodes, and all those of the list that they are computed from. */
function withOperands(nodes: Iterable<Value>, list: Body): Set<Value> {
  const needed = new Set<Value>(nodes);
  for (const node of list.toReversed()) if (needed.has(node)) for (const arg of node.args) needed.add(arg);
  return needed;
}
