/**
 * What `double` costs on WebGPU, where it is software. Whatever copies code or bounds time counts with this: a driver
 * inlines each operation as some hundred instructions.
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

/** For one lane of an operation, such as `div`. */
export const instructionsFor = (operation: string): number => INSTRUCTIONS[operation] ?? OTHER_INSTRUCTIONS;

const costsOfFunctions = new WeakMap<IrFunction, number>();

/** Roughly the instructions that software double adds for this node, and for what it calls. Mostly 0. */
export function doubleCost(node: Node): number {
  if (node.op === 'call') return doubleCostOfFunction(node.callee);
  if (node.op !== 'convert' && !isOperator(node.op)) return 0;
  if (!isDouble(node.type) && !isDouble(node.args[0].type)) return 0;
  return instructionsFor(node.op) * asNumeric(node.type).lanes;
}

export function doubleCostOfBody(body: Body): number {
  let cost = 0;
  visit(body, (node) => {
    cost += doubleCost(node);
  });
  return cost;
}

export function doubleCostOfFunction(fn: IrFunction): number {
  const cost = costsOfFunctions.get(fn) ?? doubleCostOfBody(fn.body);
  costsOfFunctions.set(fn, cost);
  return cost;
}
