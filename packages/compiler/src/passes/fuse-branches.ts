/**
 * Joins the arms of a branch that do the same arithmetic on different elements, as the six cases of a tetrahedral
 * lookup do, into one computation that selects which elements to read. Neighbouring work-items that take different arms
 * then read together, and read only what their own arm needs.
 *
 *     c ? a[i] * 2 : a[j] * 2   =>   a[c ? i : j] * 2
 */

import type { Builder } from '../ir/builder';
import { constantNumber, u32 } from '../ir/constants';
import type { Body, IfNode, Node, Value, Variable } from '../ir/nodes';
import { rewriteBody } from '../ir/rewrite';
import { countNodes, mapBodies, someNode, visit, withArgs } from '../ir/walk';
import { removeDeadCode } from './dead-code';
import { hoistArm } from './flatten-control';
import { readOnlyTest } from './simplify';
import { splitConstant } from './simplify/integers';
import { isSameOperation } from './simplify/value-table';
import { isSafeToSpeculate } from './speculation';

/** The share of the reads that has to go, and the most that the code may grow by. */
const WORTHWHILE = { readsSaved: 0.25, growth: 0.25 };
/** Bounds the depth of the recursion, and the work done twice for arms that do not match. */
const LARGEST_ARM_NODES = 400;

/** Returns the body itself unless the whole gains, or the pass is `forced`. */
export function fuseBranches(body: Body, forced = false): Body {
  if (!someNode(body, (node) => node.op === 'if' && node.ifFalse.length > 0)) return body;
  const isReadOnly = readOnlyTest(body);
  const isLookup = (value: Value): boolean =>
    value.op === 'read' && !value.volatile && value.root.kind === 'allocation' && isReadOnly(value.root);
  const isPlain = (node: Node): boolean => node.op === 'set' || (node.op !== 'call' && isSafeToSpeculate(node));

  let fusedAny = false;
  const fused = rewriteBody(body, (node, b) => {
    if (node.op !== 'if') return undefined;
    const flat = mapBodies(node, (arm) => b.body(() => b.copy(arm))) as IfNode;
    const fits = [flat.ifTrue, flat.ifFalse].every((arm) => arm.length <= LARGEST_ARM_NODES && arm.every(isPlain));
    let pairedReads = 0;
    const joined = b.body(() => {
      if (fits) pairedReads = joinArms(b, flat, isLookup);
    });
    for (const each of pairedReads > 0 ? joined : [flat]) b.add(each);
    fusedAny ||= pairedReads > 0;
    return null;
  });
  if (!fusedAny) return body;

  const result = removeDeadCode(fused);
  if (forced) return result;
  const lookups = (list: Body): number => {
    let count = 0;
    visit(list, (node) => {
      if (isLookup(node)) count++;
    });
    return count;
  };
  const fewer = lookups(result) <= (1 - WORTHWHILE.readsSaved) * lookups(body);
  return fewer && countNodes(result) <= (1 + WORTHWHILE.growth) * countNodes(body) ? result : body;
}

/** Adds straight-line code that does what the branch does. Returns how many pairs of reads became one. */
function joinArms(b: Builder, node: IfNode, isLookup: (value: Value) => boolean): number {
  const [condition] = node.args;
  const outcomes: Map<Variable, Value>[] = [];
  const hoisted = b.body(() => outcomes.push(hoistArm(b, node.ifTrue), hoistArm(b, node.ifFalse)));
  for (const each of hoisted) b.add(each);
  const inArms = new Set<Value>(hoisted);
  const known = new Map<Value, Map<Value, Value>>();
  let pairedReads = 0;

  /** A value made before the branch is followed only to a read that it repackages. */
  const isFollowed = (value: Value): value is Node =>
    isLookup(value) ||
    (inArms.has(value) && !['select', 'get', 'read', 'texture'].includes(value.op)) ||
    ((value.op === 'construct' || value.op === 'bitcast' || value.op === 'convert') && value.args.some(isFollowed));

  const pair = (x: Value, y: Value): Value => {
    if (!isFollowed(x) || !isFollowed(y) || !isSameOperation(x, y)) return b.select(condition, x, y);
    if (x.op !== 'read' || y.op !== 'read') {
      const comparable = x.args.every((arg, index) => arg.type === y.args[index].type);
      return comparable
        ? b.add(
            withArgs(
              x,
              x.args.map((arg, index) => join(arg, y.args[index])),
            ),
          )
        : b.select(condition, x, y);
    }
    pairedReads++;
    const offset = joinOffsets(b, condition, x.args[0], y.args[0]);
    return b.add({ ...x, args: [offset], align: Math.min(x.align, y.align), inBounds: x.inBounds && y.inBounds });
  };
  const join = (x: Value, y: Value): Value => {
    if (x === y) return x;
    const partners = known.get(x) ?? new Map<Value, Value>();
    known.set(x, partners);
    const result = partners.get(y) ?? pair(x, y);
    partners.set(y, result);
    return result;
  };

  const [ifTrue, ifFalse] = outcomes;
  for (const variable of new Set([...ifTrue.keys(), ...ifFalse.keys()])) {
    b.set(variable, join(ifTrue.get(variable) ?? b.get(variable), ifFalse.get(variable) ?? b.get(variable)));
  }
  return pairedReads;
}

/** Keeps a constant term outermost, so that the elements of one record share their select. */
function joinOffsets(b: Builder, condition: Value, first: Value, second: Value): Value {
  const [[x, from], [y, to]] = [first, second].map((offset): [Value, number] => {
    const [rest, term] = splitConstant(offset) ?? [offset, u32(0)];
    return [rest, constantNumber(term) ?? 0];
  });
  return b.op('add', b.select(condition, b.op('add', x, from - to), y), to);
}
