/** What a short look at a value's definition proves about it. Each fact buys a cheaper instruction. */

import type { Value } from '../../ir/nodes';
import { asNumeric, isFloat } from '../../ir/types';

const DEPTH = 4;

export function isNeverNan(value: Value, depth = DEPTH): boolean {
  if (value.op === 'const') return !value.lanes.some(Number.isNaN);
  if (value.op === 'param' || depth === 0) return false;
  const known = (operand: Value): boolean => isNeverNan(operand, depth - 1);
  switch (value.op) {
    case 'convert':
      return !isFloat(value.args[0].type) || known(value.args[0]);
    case 'fmin':
    case 'fmax':
      return value.args.some(known);
    case 'min':
    case 'max':
    case 'abs':
    case 'neg':
    case 'floor':
    case 'construct':
    case 'swizzle':
      return value.args.every(known);
    default:
      return false;
  }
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
