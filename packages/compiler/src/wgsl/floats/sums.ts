/**
 * Keeps a driver from regrouping a sum where that changes the result by more than rounding.
 *
 * Where a term occurs with both signs, the source is measuring a rounding error, which algebra would make zero. Every
 * sum that such an error flows into is then done exactly as written. Two constants are never allowed to meet either.
 * Other sums, such as convolutions and dot products, stay free and cost nothing.
 *
 *     t = sum + y; c = (t - sum) - y;      t = opaque(sum + y); c = opaque(t - sum) - y;
 *     (x + 0x1p23f) - 0x1p23f              opaque(x + 0x1p23f) - 0x1p23f
 *     x - x                                x - opaque(x)
 *     a * a - b * b + c stays as it is
 *
 * Requires: 32-bit types only.
 */

import type { Body, Node, Value } from '../../ir/nodes';
import { isFloat } from '../../ir/types';
import { visit } from '../../ir/walk';
import { lanesOf, range } from '../lanes';
import { applyHiding, emptyHiding } from './opaque';
import { cancel, isMultiplyAdd, isSum, negates, type Storage, storageOf, storedValue, TermFinder } from './terms';

export function protectSums(body: Body): Body {
  const nodes: Node[] = [];
  visit(body, (node) => isFloat((storedValue(node) ?? node).type) && nodes.push(node));
  const sums = nodes.filter(isSum);
  if (sums.length === 0) return body;

  const finder = new TermFinder(body);
  const flow = new DataFlow(nodes);
  const hiding = emptyHiding();
  /** Hides what a driver could take apart, or fuse with the sum. */
  const hideOperands = (sum: Node): void => {
    for (const operand of addends(sum)) {
      if (operand.op === 'mul' || finder.sources(operand).length > 0) hiding.results.add(operand);
    }
  };

  const sharesTerms = (user: Node): boolean => finder.sources(user).length > 0;
  const negating = nodes.filter((node) => sharesTerms(node) && negatesSomeTerm(node));
  const withMinus = flow.reachedFrom(negating, sharesTerms);
  const errors: Node[] = [];
  for (const sum of sums.filter((each) => withMinus.has(each))) {
    const lanes = range(lanesOf(sum));
    const sides = lanes.map((lane) => finder.sides(sum, lane));
    if (sides.some((pair) => pair && cancel(...pair))) {
      errors.push(sum);
      const [x, y] = sum.args;
      if (lanes.some((lane) => finder.nameOf(x, lane) === finder.nameOf(y, lane))) hiding.secondOperands.add(sum);
    } else if (sides.includes(undefined)) {
      hideOperands(sum);
      for (const operand of addends(sum)) finder.boundaries.add(operand);
    }
  }
  for (const node of flow.reachedFrom(errors, () => true)) if (isSum(node)) hideOperands(node);

  const hasConstant = (node: Node): boolean => sharesTerms(node) && finder.sources(node).some(isNonZeroConstant);
  const withConstant = flow.reachedFrom(nodes.filter(hasConstant), sharesTerms);
  const holdsConstant = (value: Value): boolean => isNonZeroConstant(value) || withConstant.has(value as Node);
  for (const sum of sums) {
    if (!isMultiplyAdd(sum) && sum.args.every(holdsConstant)) hideOperands(sum);
  }

  // A driver inlines every call, and a sum can then continue in the caller or in the callee.
  for (const call of nodes.filter((node) => node.op === 'call' && !node.callee.library)) {
    for (const value of [call, ...call.args.filter(isSum)]) hiding.results.add(value);
  }
  return applyHiding(body, hiding);
}

const addends = (sum: Node): readonly Value[] => (isMultiplyAdd(sum) ? sum.args.slice(2) : sum.args);

const isNonZeroConstant = (value: Value): boolean => value.op === 'const' && value.lanes.some((lane) => lane !== 0);

const negatesSomeTerm = (node: Node): boolean => range(lanesOf(node)).some((lane) => negates(node, 1, lane));

/** Which float nodes each float node can reach, as an operand or by way of a variable or a root. */
class DataFlow {
  private readonly users = new Map<Value | Storage, Node[]>();

  constructor(nodes: readonly Node[]) {
    for (const node of nodes) {
      const loaded = storedValue(node) ? undefined : storageOf(node);
      for (const used of loaded ? [loaded] : node.args) {
        if (!this.users.get(used)?.push(node)) this.users.set(used, [node]);
      }
    }
  }

  /** The starting nodes, and all that they reach through nodes that pass the test. */
  reachedFrom(start: readonly Node[], passes: (user: Node) => boolean): Set<Node> {
    const reached = new Set(start);
    const followed = new Set<Value | Storage>();
    // A set's iterator also visits what is added on the way.
    for (const node of reached) {
      const source = (storedValue(node) && storageOf(node)) || node;
      if (followed.has(source)) continue;
      followed.add(source);
      for (const user of this.users.get(source) ?? []) if (storedValue(user) || passes(user)) reached.add(user);
    }
    return reached;
  }
}
