/**
 * Keeps a driver from the rewrites of products that change a result by more than rounding: those that skip a NaN, an
 * overflow or a cancellation.
 *
 *     x / x                       x / opaque(x)
 *     (a * b) / b                 opaque(a * b) / b
 *     (x * 0x1p100f) * y          opaque(x * 0x1p100f) * y
 *     (x - 0.1f) * 3.3f           opaque(x - 0.1f) * 3.3f
 *     (tiny * x) * x              opaque(tiny * x) * x
 *     (1.0f - t) * x              (opaque(1.0f) - t) * x
 *     sqrt(x) * sqrt(x)           opaque(sqrt(x)) * opaque(sqrt(x))
 *     a * b * c stays as it is
 *
 * Requires: 32-bit types only.
 */

import { uniformLane } from '../../ir/constants';
import type { Body, Node, Value } from '../../ir/nodes';
import { isFloat } from '../../ir/types';
import { visit } from '../../ir/walk';
import { applyHiding, emptyHiding, type Hiding } from './opaque';

/** How many levels of a product are searched for a factor. */
const MAX_DEPTH = 3;
/** A constant further than this from 1, as a power of two, may be there to overflow or to avoid it. */
const EXTREME_EXPONENT = 40;

export function protectProducts(body: Body): Body {
  const hiding = emptyHiding();
  visit(body, (node) => {
    if (!isFloat(node.type)) return;
    const [x] = node.args;
    if (node.op === 'mul' || node.op === 'div') protectProduct(node, hiding);
    // sqrt(x * x) would become |x|, which does not overflow, and -(a - b) would become b - a, whose zero is +0.
    if (node.op === 'sqrt' && x.op === 'mul' && x.args[0] === x.args[1]) hiding.results.add(x);
    if (node.op === 'neg' && isDifference(x)) hiding.results.add(x);
  });
  return applyHiding(body, hiding);
}

function protectProduct(node: Node, { results, operands }: Hiding): void {
  const [x, y] = node.args.map(withoutSplat);
  if (x === y && node.op === 'div') operands.set(node, 1);
  if (x === y && x.op === 'sqrt') results.add(x);
  if (y.op === 'const' && !isPowerOfTwo(y) && isSumWithConstant(x)) results.add(x);
  // (a - b) * -2 would become (b - a) * 2, and (1 - t) * x would become x - t * x, which is a NaN for an infinite x.
  if (isDifference(x) && y.op === 'const' && y.lanes.some((lane) => lane < 0)) operands.set(node, 1);
  for (const sum of [x, y].filter(isSumWithConstant)) {
    const one = sum.args.findIndex((arg) => Math.abs(Number(uniformLane(arg))) === 1);
    if (one >= 0) operands.set(sum, one);
  }
  if (!isProduct(x) && !isProduct(y)) return;

  const [left, right] = [factorsOf(x, 1, MAX_DEPTH), factorsOf(y, node.op === 'div' ? -1 : 1, MAX_DEPTH)];
  const factors = [...left, ...right];
  const cancels = ({ value, power }: Factor): boolean =>
    factors.some((other) => other.value === value && other.power === -power);
  if (factors.some((factor) => cancels(factor) || isExtreme(factor.value)) || invitesSquaring(left, right)) {
    for (const operand of [x, y].filter(isProduct)) results.add(operand);
  }
}

/** Whether both sides have one factor, which a driver would square first, though another keeps the product in range. */
function invitesSquaring(left: readonly Factor[], right: readonly Factor[]): boolean {
  const [first, second] = [left, right].map((factors) =>
    factors.map(({ value }) => value).filter((value) => value.op !== 'const' && !isProduct(value)),
  );
  return first.some((value) => second.includes(value)) && new Set([...first, ...second]).size > 1;
}

interface Factor {
  readonly value: Value;
  /** 1 in the numerator, and -1 in the denominator. */
  readonly power: number;
}

function factorsOf(given: Value, power: number, depth: number): Factor[] {
  const value = withoutSplat(given);
  if (depth === 0 || !isProduct(value)) return [{ value, power }];
  const [x, y] = value.args;
  const second = value.op === 'div' ? -power : power;
  return [{ value, power }, ...factorsOf(x, power, depth - 1), ...factorsOf(y, second, depth - 1)];
}

const isProduct = (value: Value): value is Node => value.op === 'mul' || value.op === 'div';

const withoutSplat = (value: Value): Value =>
  value.op === 'construct' && value.args.length === 1 ? value.args[0] : value;

const isDifference = (value: Value): boolean => value.op === 'sub' || isSumWithConstant(value);

const isSumWithConstant = (value: Value): value is Node & { op: 'add' | 'sub' } =>
  (value.op === 'add' || value.op === 'sub') && value.args.some((arg) => arg.op === 'const');

const exponentsOf = (value: Value): number[] =>
  value.op === 'const' ? value.lanes.map((lane) => Math.log2(Math.abs(Number(lane)))) : [];

/** Whether multiplying by it is exact. */
export const isPowerOfTwo = (value: Value): boolean =>
  value.op === 'const' && exponentsOf(value).every(Number.isInteger);

const isExtreme = (value: Value): boolean =>
  exponentsOf(value).some((exponent) => Number.isFinite(exponent) && Math.abs(exponent) > EXTREME_EXPONENT);
