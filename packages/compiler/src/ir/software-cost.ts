/**
 * What `double` and `half` cost on WebGPU, where they are software. Whatever copies code or bounds time counts with
 * this: a driver inlines each operation as tens or hundreds of instructions.
 */

import type { Body, IrFunction, Node } from './nodes';
import { isOperator } from './operators';
import { asNumeric, isDouble } from './types';
import { visit } from './walk';

const INSTRUCTIONS: Partial<Record<string, number>> = {
  neg: 1,
  abs: 1,
  opaque: 0,
  add: 80,
  sub: 80,
  mul: 100,
  mad: 180,
  fma: 250,
  div: 200,
  sqrt: 200,
};
/** For a comparison, a conversion or a rounding. */
const OTHER_INSTRUCTIONS = 20;
/** For one lane: the operands are widened to floats, and the result is rounded. */
const HALF_INSTRUCTIONS = 30;

/** For one lane of an operation, such as `div`. */
export const instructionsFor = (operation: string): number => INSTRUCTIONS[operation] ?? OTHER_INSTRUCTIONS;

const costsOfFunctions = new WeakMap<IrFunction, number>();

/** Roughly the instructions that software floats add for this node, and for what it calls. Mostly 0. */
export function softwareCost(node: Node): number {
  if (node.op === 'call') return softwareCostOfFunction(node.callee);
  if (node.op !== 'convert' && !isOperator(node.op)) return 0;
  if (isDouble(node.type) || isDouble(node.args[0].type)) return instructionsFor(node.op) * asNumeric(node.type).lanes;
  const givesHalf = node.type.kind === 'numeric' && node.type.scalar === 'f16';
  return givesHalf ? HALF_INSTRUCTIONS * node.type.lanes : 0;
}

export function softwareCostOfBody(body: Body): number {
  let cost = 0;
  visit(body, (node) => {
    cost += softwareCost(node);
  });
  return cost;
}

export function softwareCostOfFunction(fn: IrFunction): number {
  const cost = costsOfFunctions.get(fn) ?? softwareCostOfBody(fn.body);
  costsOfFunctions.set(fn, cost);
  return cost;
}
