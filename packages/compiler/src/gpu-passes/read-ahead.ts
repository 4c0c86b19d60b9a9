/**
 * Makes a loop issue the reads of several trips before it uses the first. A launch of few work-items that each walk a
 * long row or column, as a recursive filter does, is otherwise as slow as one trip to memory per element.
 *
 *     for (; i < n; i++)       =>   for (; i + 1 < n; i += 2) { a = in[i], b = in[i + 1]; s = s * k + a; s = s * k + b; }
 *       s = s * k + in[i];          for (; i < n; i++) s = s * k + in[i];
 *
 * The first loop does a whole batch of trips with no exit between them, as a driver moves a read down past any exit.
 * The loop itself follows, for what is left. A batch in which one trip reads what an earlier one writes is also left to
 * that loop. The tests and addresses of a batch are computed for trips that may never happen, so they must be safe to
 * speculate.
 */

import { constant } from '../ir/constants';
import type { Body, IfNode, IrFunction, LoopNode, MemoryNode, Node, Root, Value, Variable } from '../ir/nodes';
import { type Rewriter, rewriteBody } from '../ir/rewrite';
import { softwareCost } from '../ir/software-cost';
import { accessBytes, asNumeric, VOID } from '../ir/types';
import { childBodies, mapBodies, someNode, visit } from '../ir/walk';
import { isExit, leadingExit } from '../passes/loops';
import { readOnlyTest } from '../passes/simplify';
import { isSafeToSpeculate, mayHearFromOthers } from '../passes/speculation';
import type { Variant } from '../variant';
import { haveArrived } from './wait-for';

type ReadOnlyTest = ReturnType<typeof readOnlyTest>;

/** The trips of a batch, by the most that a trip may cost; see `costOf`. A loop gets the first row that fits. */
type Batching = readonly { readonly largestCost: number; readonly trips: readonly number[]; readonly name: string }[];

/** Marks the loop over batches, since simplifying gives it a new label. No C identifier has a space. */
const BATCHES = { plain: 'batch of trips', awaited: 'awaited batch of trips' };

/** A costlier trip hides the latency of its reads by itself, and its copies are slow to compile. */
const BATCHING: Batching = [
  // The short batches take what is too little for a long one.
  { largestCost: 24, trips: [32, 8], name: BATCHES.plain },
  { largestCost: 120, trips: [16], name: BATCHES.awaited },
];
/** Short batches, which the short loops of tests can fill. */
const FORCED_BATCHING: Batching = [{ largestCost: 2000, trips: [3], name: BATCHES.awaited }];
/** WGSL has no 64-bit integers, so each operation on them becomes about this many. */
const WIDE_OPERATION_COST = 8;

/** Returns the body itself if no loop gains. */
export function readAhead(body: Body, variant: Variant, simplify: (body: Body) => Body): Body {
  const isReadOnly = readOnlyTest(body);
  const batchesFor = (node: Node): LoopNode[] => {
    if (node.op !== 'loop' || !canBatch(node, isReadOnly)) return [];
    const cost = costOf(node.body);
    const row = (variant.forced ? FORCED_BATCHING : BATCHING).find(({ largestCost }) => cost <= largestCost);
    return row?.trips.map((trips) => batchesOf(node, trips, row.name)) ?? [];
  };
  if (!someNode(body, (node) => batchesFor(node).length > 0)) return body;
  const repeat = (list: Body): Body => list.flatMap((node) => [...batchesFor(node), mapBodies(node, repeat)]);
  // Simplifying joins the trips, and makes their nodes distinct.
  return rewriteBody(simplify(repeat(body)), (node, b) => {
    if (node.op !== 'loop' || !Object.values(BATCHES).includes(node.label.name)) return undefined;
    const { reads, late } = findEarly(node.body, isReadOnly);
    const exits = node.body.filter((inner) => isExit(inner, node));
    // The loop that follows can do every trip.
    if (exits.length === 0 || exits.some((exit) => late.has(exit))) return null;
    b.add({ ...node, body: b.body(() => copyBatch(b, node, reads, exits)) });
    return null;
  });
}

/** In operations of the GPU. Drivers inline every call. */
function costOf(body: Body): number {
  let cost = 0;
  visit(body, (node) => {
    const { type } = node;
    if (node.op === 'call') cost += costOfFunction(node.callee);
    else if (softwareCost(node) > 0) cost += softwareCost(node);
    else if (type.kind === 'numeric' && type.bits === 64) cost += WIDE_OPERATION_COST * type.lanes;
    else cost += type.kind === 'numeric' ? Math.ceil(type.lanes / 4) : 1;
  });
  return cost;
}

const functionCosts = new WeakMap<IrFunction, number>();

function costOfFunction(fn: IrFunction): number {
  const cost = functionCosts.get(fn) ?? costOf(fn.body);
  functionCosts.set(fn, cost);
  return cost;
}

/** Whether it is an innermost loop that tests first, has no other exit of its own, and has reads to issue early. */
function canBatch(node: LoopNode, isReadOnly: ReadOnlyTest): boolean {
  const test = leadingExit(node);
  if (!test || node.unroll === false) return false;
  const isObstacle = (inner: Node): boolean =>
    ['loop', 'barrier', 'target'].includes(inner.op) || (inner.op === 'break' && inner.label === node.label);
  return (
    !someNode(
      node.body.filter((inner) => inner !== test),
      isObstacle,
    ) && findEarly(node.body, isReadOnly).reads.size > 0
  );
}

function batchesOf(loop: LoopNode, trips: number, name: string): LoopNode {
  const label = { name };
  const trip = loop.body.map((node) =>
    isExit(node, loop) ? { ...node, ifTrue: [{ ...node.ifTrue[0], label }] } : node,
  );
  return { ...loop, label, body: Array.from({ length: trips }, () => trip).flat() };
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
  if (label.name === BATCHES.awaited) waitForAll(b, [...reads.keys()]);
  b.copy(body.filter((node) => !early.has(node) && !tests.has(node) && !exits.some((exit) => exit === node)));
}

/** Where trips have much arithmetic, a driver issues each read only as its trip comes. So the first waits for them all. */
function waitForAll(b: Rewriter, reads: readonly Node[]): void {
  if (reads.length < 2) return;
  const values = reads.map((read) => b.mapped(read));
  b.replace(reads[0], b.select(haveArrived(b, values), values[0], constant(asNumeric(values[0].type), 0)));
}

interface Early {
  /** The reads whose addresses are known at the start of the list, each with the earlier writes that it may overlap. */
  readonly reads: ReadonlyMap<Node, readonly MemoryNode[]>;
  /** What cannot be computed at the start. */
  readonly late: ReadonlySet<Value | Variable>;
}

function findEarly(list: Body, isReadOnly: ReadOnlyTest): Early {
  const reads = new Map<Node, readonly MemoryNode[]>();
  const late = new Set<Value | Variable>();
  const writes: MemoryNode[] = [];
  const conditional = new Set<Node>();
  const synchronises = someNode(list, mayHearFromOthers);
  const updated = new Set<Root>();
  visit(list, (node) => node.op === 'update' && updated.add(node.root));
  for (const node of list) {
    const known = !node.args.some((arg) => late.has(arg));
    if (!known || !canComputeEarly(node, late)) late.add(node);
    if (known && node.op === 'texture' && isReadOnly(node.parameter)) reads.set(node, []);
    const isPlainRead = node.op === 'read' && node.root.kind === 'allocation' && !node.volatile;
    if (known && isPlainRead && (isReadOnly(node.root) || !(synchronises || updated.has(node.root)))) {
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

/** Given that its arguments can be. A statement is judged by its arguments alone, as only they are moved. */
function canComputeEarly(node: Node, late: ReadonlySet<Value | Variable>): boolean {
  if (node.type === VOID) return true;
  if (node.op === 'get') return !late.has(node.variable);
  if (node.op === 'read') return node.root.kind === 'launch' || node.root.kind === 'data';
  return node.op !== 'texture' && isSafeToSpeculate(node);
}

/** The nodes, and all those of the list that they are computed from. */
function withOperands(nodes: Iterable<Value>, list: Body): Set<Value> {
  const needed = new Set<Value>(nodes);
  for (const node of list.toReversed()) if (needed.has(node)) for (const arg of node.args) needed.add(arg);
  return needed;
}
