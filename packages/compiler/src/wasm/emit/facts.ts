/** What a short look at a value's definition proves about it. Each fact buys a cheaper instruction. */

import type { Value } from '../../ir/nodes';
import { asNumeric } from '../../ir/types';

const DEPTH = 6;

/** Every lane that is not a NaN lies from `low` to `high`. */
export interface FloatBounds {
  readonly low: number;
  readonly high: number;
  readonly mayBeNan: boolean;
}

const ANY_NUMBER: FloatBounds = { low: Number.NEGATIVE_INFINITY, high: Number.POSITIVE_INFINITY, mayBeNan: false };
const ANY_FLOAT: FloatBounds = { ...ANY_NUMBER, mayBeNan: true };

export const isNeverNan = (value: Value): boolean => !floatBounds(value).mayBeNan;

export function floatBounds(value: Value, depth = DEPTH): FloatBounds {
  if (value.op === 'const') {
    const lanes = value.lanes.map(Number);
    return lanes.some(Number.isNaN)
      ? ANY_FLOAT
      : { low: Math.min(...lanes), high: Math.max(...lanes), mayBeNan: false };
  }
  if (value.op === 'param' || depth === 0) return ANY_FLOAT;
  const operands = (): FloatBounds[] => value.args.map((arg) => floatBounds(arg, depth - 1));
  switch (value.op) {
    case 'convert': {
      const { bits, family } = asNumeric(value.args[0].type);
      if (family === 'float') return operands()[0].mayBeNan ? ANY_FLOAT : ANY_NUMBER;
      return bits < 32 ? { low: family === 'signed' ? -(2 ** bits) : 0, high: 2 ** bits, mayBeNan: false } : ANY_NUMBER;
    }
    case 'add':
    case 'sub': {
      const [a, b] = operands();
      const sums = value.op === 'add' ? [a.low + b.low, a.high + b.high] : [a.low - b.high, a.high - b.low];
      return a.mayBeNan || b.mayBeNan ? ANY_FLOAT : roundedOutwards(sums);
    }
    case 'abs':
    case 'neg':
      return operands()[0].mayBeNan ? ANY_FLOAT : ANY_NUMBER;
    case 'fmin':
    case 'fmax':
    case 'min':
    case 'max':
      return extremeBounds(value.op, operands());
    case 'floor':
    case 'ceil':
    case 'trunc':
    case 'rint': {
      const [{ low, high, mayBeNan }] = operands();
      return { low: Math.floor(low), high: Math.ceil(high), mayBeNan };
    }
    case 'mul': {
      const [a, b] = operands();
      const products = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
      return a.mayBeNan || b.mayBeNan ? ANY_FLOAT : roundedOutwards(products);
    }
    case 'construct':
    case 'swizzle':
      return operands().reduce(either);
    default:
      return ANY_FLOAT;
  }
}

/** To whole numbers, which the rounding of a small result cannot pass. */
function roundedOutwards(results: readonly number[]): FloatBounds {
  if (!results.every((result) => Math.abs(result) < 2 ** 24)) return ANY_FLOAT;
  return { low: Math.floor(Math.min(...results)), high: Math.ceil(Math.max(...results)), mayBeNan: false };
}

function either(a: FloatBounds, b: FloatBounds): FloatBounds {
  return { low: Math.min(a.low, b.low), high: Math.max(a.high, b.high), mayBeNan: a.mayBeNan || b.mayBeNan };
}

function extremeBounds(operator: 'min' | 'max' | 'fmin' | 'fmax', [a, b]: readonly FloatBounds[]): FloatBounds {
  const choose = operator.endsWith('min') ? Math.min : Math.max;
  let bounds: FloatBounds = { low: choose(a.low, b.low), high: choose(a.high, b.high), mayBeNan: false };
  // Beside a NaN, the result may be the other operand.
  if (a.mayBeNan) bounds = either(bounds, b);
  if (b.mayBeNan) bounds = either(bounds, a);
  const skipsNan = operator.startsWith('f');
  return { ...bounds, mayBeNan: skipsNan ? a.mayBeNan && b.mayBeNan : a.mayBeNan || b.mayBeNan };
}

/** Whether an unsigned 32-bit value is below 2^31, so that the signed instructions serve. */
export function lacksTopBit(value: Value, depth = DEPTH): boolean {
  if (value.op === 'const') return value.lanes.every((lane) => lane >= 0 && lane < 2 ** 31);
  const { bits, family } = asNumeric(value.type);
  if (bits < 32) return family !== 'signed';
  if (value.op === 'param' || depth === 0 || family !== 'unsigned') return false;
  const [first, second] = value.args;
  const known = (operand: Value): boolean => lacksTopBit(operand, depth - 1);
  switch (value.op) {
    case 'shr':
      return second.op === 'const' && second.lanes.every((lane) => Number(lane) % 32 > 0);
    case 'and':
    case 'min':
      return value.args.some(known);
    case 'convert':
      return asNumeric(first.type).bits < 32 && known(first);
    case 'construct':
    case 'swizzle':
      return value.args.every(known);
    default:
      return false;
  }
}

/** The scalar that is in every lane, if there is one. */
export function splatSource(value: Value): Value | undefined {
  if (value.op !== 'construct' || asNumeric(value.args[0].type).lanes > 1) return undefined;
  return value.args.every((part) => part === value.args[0]) ? value.args[0] : undefined;
}
