/**
 * Makes control flow plainer, which suits every target and lets values be shared across what were branches: a jump to
 * the end of a block becomes an `else`, and a branch that only picks cheap values becomes selects.
 *
 *     { if (c) goto end; f(); } end:   =>   if (!c) f();
 *     if (c) x = a + 1; else x = b;    =>   x = c ? a + 1 : b;
 */

import { type Builder, isJump } from '../ir/builder';
import type { Body, IfNode, Label, Node, Value, Variable } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { VOID } from '../ir/types';
import { mapBodies, someNode } from '../ir/walk';
import { isArithmetic } from './speculation';

/** Each early exit that becomes an `else` nests the rest one deeper, and WGSL allows only so much. */
const MOST_EXITS_NESTED = 8;
/** Operations in both arms together that are cheaper than a branch. */
const MOST_SPECULATED = 8;
const FREE_OPERATIONS: ReadonlySet<Node['op']> = new Set(['get', 'id', 'read', 'swizzle', 'bitcast']);

export function flattenControl(body: Body): Body {
  return rewriteBody(removeBlocks(body), (node, b) => {
    if (node.op !== 'if') return undefined;
    const flat = mapBodies(node, (arm) => b.body(() => b.copy(arm))) as IfNode;
    if (speculationCost(flat.ifTrue) + speculationCost(flat.ifFalse) > MOST_SPECULATED) b.add(flat);
    else speculate(b, flat);
    return null;
  });
}

/** Control nodes have no result, so they can be replaced without renaming any value. */
export function removeBlocks(body: Body): Body {
  const result: Node[] = [];
  for (const original of body) {
    const node = mapBodies(original, removeBlocks);
    if (node.op !== 'block') {
      result.push(node);
      continue;
    }
    const inner = withoutFinalBreaks(node.body, node.label, MOST_EXITS_NESTED);
    if (someNode(inner, (each) => each.op === 'break' && each.label === node.label))
      result.push({ ...node, body: inner });
    else for (const each of inner) result.push(each);
    if (isJump(result.at(-1))) break;
  }
  return result;
}

/** A kernel's body that always runs to its end, so that other code can follow it. */
export function withoutReturns(body: Body): Body {
  const label = { name: 'work_item' };
  const leaving = rewriteBody(body, (node, b) =>
    node.op === 'return' ? b.add({ op: 'break', type: VOID, args: [], label }) : undefined,
  );
  return removeBlocks([{ op: 'block', type: VOID, args: [], label, body: leaving }]);
}

/** For a list whose end is the end of the labelled block. */
function withoutFinalBreaks(body: Body, label: Label, exitsLeft: number): Body {
  const leaves = (list: Body): boolean => {
    const last = list.at(-1);
    return last?.op === 'break'
      ? last.label === label
      : last?.op === 'if' && leaves(last.ifTrue) && leaves(last.ifFalse);
  };
  for (let index = 0; index < body.length - 1 && exitsLeft > 0; index++) {
    const node = body[index];
    if (node.op !== 'if') continue;
    const exitArm = leaves(node.ifTrue) ? 'ifTrue' : leaves(node.ifFalse) ? 'ifFalse' : undefined;
    if (!exitArm) continue;
    const otherArm = exitArm === 'ifTrue' ? 'ifFalse' : 'ifTrue';
    if (isJump(node[otherArm].at(-1))) continue;
    const nested: Node = { ...node, [otherArm]: [...node[otherArm], ...body.slice(index + 1)] };
    return [...body.slice(0, index), mapBodies(nested, (arm) => withoutFinalBreaks(arm, label, exitsLeft - 1))];
  }
  const last = body.at(-1);
  if (!last || last.op === 'loop') return body;
  if (last.op === 'break' && last.label === label) return body.slice(0, -1);
  return body.with(
    -1,
    mapBodies(last, (arm) => withoutFinalBreaks(arm, label, exitsLeft)),
  );
}

function speculationCost(arm: Body): number {
  return arm.reduce((cost, node) => cost + costOf(node), 0);
}

function costOf(node: Node): number {
  if (node.op === 'set' && node.variable.type.kind === 'numeric') return 1;
  if (!isArithmetic(node)) return Number.POSITIVE_INFINITY;
  if (node.op === 'div' || node.op === 'rem' || node.op === 'sqrt') return MOST_SPECULATED / 2;
  return FREE_OPERATIONS.has(node.op) ? 0 : 1;
}

/** Adds a straight-line arm's values unconditionally, and returns what it would have assigned. */
export function hoistArm(b: Builder, arm: Body): Map<Variable, Value> {
  const assigned = new Map<Variable, Value>();
  const values = rewriteBody(arm, (node) => {
    if (node.op === 'get') return assigned.get(node.variable);
    if (node.op !== 'set') return undefined;
    assigned.set(node.variable, node.args[0]);
    return null;
  });
  for (const value of values) b.add(value);
  return assigned;
}

function speculate(b: Builder, node: IfNode): void {
  const [ifTrue, ifFalse] = [hoistArm(b, node.ifTrue), hoistArm(b, node.ifFalse)];
  for (const variable of new Set([...ifTrue.keys(), ...ifFalse.keys()])) {
    const [x, y] = [ifTrue, ifFalse].map((arm) => arm.get(variable) ?? b.get(variable));
    b.set(variable, b.select(node.args[0], x, y));
  }
}
