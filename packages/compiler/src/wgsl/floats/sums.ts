/**
 * Keeps a driver from regrouping a sum where that changes the result by more than rounding.
 *
 * Where a term occurs with both signs, the source is measuring a rounding error, which algebra would make zero. Every
 * sum that such an error flows into is then done exactly as written. A constant is never allowed to move into a sum
 * that may cancel, or to meet another. Other sums, such as convolutions and dot products, stay free and cost nothing.
 *
 *     t = sum + y; c = (t - sum) - y;      t = opaque(sum + y); c = opaque(t - sum) - y;
 *     x - x                                x - opaque(x)
 *     (x - y) + 1e-6f                      opaque(x - y) + 1e-6f
 *     (x + 0x1p23f) - 0x1p23f              opaque(x + 0x1p23f) - 0x1p23f
 *     1.0f + x > 1.0f                      opaque(1.0f + x) > 1.0f
 *     a * a - b * b + c stays as it is
 *
 * Requires: 32-bit types only.
 */

import type { Body, Node, Value } from '../../ir/nodes';
import { isOperator, OPERATORS } from '../../ir/operators';
import { isFloat } from '../../ir/types';
import { visit } from '../../ir/walk';
import { lanesOf, range } from '../lanes';
import { DataFlow } from './data-flow';
import { applyHiding, emptyHiding, type Hiding } from './opaque';
import { cancel, isMultiplyAdd, isSum, negates, storedValue, TermFinder } from './terms';

/** Besides sums and copies. What comes out of anything else, such as `exp` or `fmax`, is no longer a correction. */
const CARRY_AN_ERROR = new Set(['mul', 'div', 'mad', 'fma', 'opaque']);

export function protectSums(body: Body): Body {
  const nodes: Node[] = [];
  const comparisons: Node[] = [];
  visit(body, (node) => {
    if (isFloat((storedValue(node) ?? node).type)) nodes.push(node);
    else if (isOperator(node.op) && OPERATORS[node.op].compares && node.args.some(holdsSum)) comparisons.push(node);
  });
  if (!nodes.some(isSum)) return body;

  const protection = new SumProtection(body, nodes);
  protection.protectRoundingErrors();
  protection.protectConstants(comparisons);
  protection.protectComparedTerms(comparisons);
  protection.protectCalls();
  return applyHiding(body, protection.hiding);
}

/** Gathers what one function has to hide. */
class SumProtection {
  readonly hiding: Hiding = emptyHiding();
  private readonly finder: TermFinder;
  private readonly flow: DataFlow;
  private readonly sums: readonly Node[];

  /** `nodes` are those that compute or store a float. */
  constructor(
    body: Body,
    private readonly nodes: readonly Node[],
  ) {
    this.finder = new TermFinder(body);
    this.flow = new DataFlow(nodes);
    this.sums = nodes.filter(isSum);
  }

  protectRoundingErrors(): void {
    const { finder, flow, sharesTerms } = this;
    const negating = this.nodes.filter((node) => sharesTerms(node) && negatesSomeTerm(node));
    const withMinus = flow.reachedFrom(negating, sharesTerms);
    const carriesError = (user: Node): boolean => sharesTerms(user) || CARRY_AN_ERROR.has(user.op);
    const errors: Node[] = [];
    for (const sum of this.sums.filter((each) => withMinus.has(each))) {
      const lanes = range(lanesOf(sum));
      const sides = lanes.map((lane) => finder.sides(sum, lane));
      if (sides.some((pair) => pair && cancel(...pair))) {
        const [x, y] = sum.args;
        const looksEqual = lanes.some((lane) => finder.nameOf(x, lane) === finder.nameOf(y, lane));
        if (looksEqual) this.hiding.operands.set(sum, 1);
        // `x - x`, as at the centre of an unrolled window, measures no error.
        if (x !== y || isMultiplyAdd(sum)) errors.push(sum);
      } else if (sides.includes(undefined)) {
        // Too long to search. Cut here, its operands count as one term each in later sums.
        this.hideOperands(sum);
        for (const operand of addends(sum)) finder.boundaries.add(operand);
      }
    }
    for (const node of flow.reachedFrom(errors, carriesError)) if (isSum(node)) this.hideOperands(node);
  }

  protectConstants(comparisons: readonly Node[]): void {
    const { finder, flow, sharesTerms } = this;
    const addsConstant = (node: Node): boolean => node.op !== 'select' && finder.sources(node).some(isNonZeroConstant);
    const withConstant: ReadonlySet<Value> = flow.reachedFrom(this.nodes.filter(addsConstant), sharesTerms);
    const holdsConstant = (value: Value): boolean => isNonZeroConstant(value) || withConstant.has(value);
    const sums = this.sums.filter((sum) => !isMultiplyAdd(sum));
    for (const node of [...sums, ...comparisons]) if (node.args.every(holdsConstant)) this.hideOperands(node);
    for (const sum of sums) if (sum.args.some(isNonZeroConstant) && sum.args.some(holdsSum)) this.hideOperands(sum);
  }

  /** A driver takes `x + y > x` for `y > 0`. */
  protectComparedTerms(comparisons: readonly Node[]): void {
    for (const comparison of comparisons) {
      const [x, y] = comparison.args;
      const isTermOfOther = (lane: number): boolean =>
        this.finder.hasTerm(x, y, lane) || this.finder.hasTerm(y, x, lane);
      if (range(lanesOf(x)).some(isTermOfOther)) this.hideOperands(comparison);
    }
  }

  /** A driver inlines every call, and a sum can then continue in the caller or in the callee. */
  protectCalls(): void {
    for (const call of this.nodes.filter((node) => node.op === 'call' && !node.callee.library)) {
      for (const value of [call, ...call.args.filter(isSum)]) this.hiding.results.add(value);
    }
  }

  private readonly sharesTerms = (node: Value): boolean => this.finder.sources(node).length > 0;

  /** Hides what a driver could take apart, or fuse with the sum. */
  private hideOperands(sum: Node): void {
    for (const operand of addends(sum)) {
      if (operand.op === 'mul' || this.sharesTerms(operand)) this.hiding.results.add(operand);
    }
  }
}

const addends = (sum: Node): readonly Value[] => (isMultiplyAdd(sum) ? sum.args.slice(2) : sum.args);

const isNonZeroConstant = (value: Value): boolean => value.op === 'const' && value.lanes.some((lane) => lane !== 0);

const negatesSomeTerm = (node: Node): boolean => range(lanesOf(node)).some((lane) => negates(node, 1, lane));

/** Whether it is a sum, but for its sign and the order of its lanes. */
function holdsSum(value: Value): boolean {
  const passesOn = value.op === 'neg' || value.op === 'swizzle' || value.op === 'construct';
  return passesOn ? value.args.some(holdsSum) : isSum(value);
}
