/** Folding and algebra for the pure numeric nodes. `simplifyValue` returns a simpler value, or nothing. */

import type { Builder } from '../../ir/builder';
import { uniformLane } from '../../ir/constants';
import type { CastNode, Constant, Node, OperatorNode, Value } from '../../ir/nodes';
import { isOperator, OPERATORS } from '../../ir/operators';
import { asNumeric, isInteger, type NumericType } from '../../ir/types';
import { asChoice, simplifyBool, simplifyChoices, simplifySelect } from './conditions';
import { foldBitcast, foldConvert, foldOperator } from './fold';
import { simplifyInteger, splitConstant } from './integers';
import { simplifyLanes } from './lanes';
import type { Ranges } from './ranges';

export interface Assumptions {
  readonly ranges: Ranges;
  readonly fastMath: boolean;
}

const isConstant = (value: Value): value is Constant => value.op === 'const';
const isOperatorNode = (node: Value): node is OperatorNode => isOperator(node.op);

export function simplifyValue(b: Builder, node: Node, assumptions: Assumptions): Value | undefined {
  switch (node.op) {
    case 'select':
      return simplifySelect(b, node);
    case 'swizzle':
    case 'insert':
    case 'construct':
      return simplifyLanes(b, node);
    case 'convert':
      return simplifyConvert(b, node, assumptions.ranges);
    case 'bitcast':
      return simplifyBitcast(b, node);
    default:
      return isOperatorNode(node) ? simplifyOperator(b, node, assumptions) : undefined;
  }
}

function simplifyOperator(b: Builder, node: OperatorNode, { ranges, fastMath }: Assumptions): Value | undefined {
  const { args } = node;
  if (node.op === 'opaque' || node.op === 'fma') return undefined;
  if (args.every(isConstant)) return foldOperator(node.op, asNumeric(node.type), args);
  const { family } = asNumeric(args[0].type);
  const commutes = OPERATORS[node.op].commutes || (family !== 'float' && (node.op === 'min' || node.op === 'max'));
  if (commutes && args[0].op === 'const') return b.op(node.op, args[1], args[0]);
  if (family === 'bool') return simplifyBool(b, node);
  if (family === 'float') return simplifyFloat(b, node, fastMath);
  return simplifyChoices(b, node) ?? simplifyInteger(b, node, ranges);
}

function simplifyFloat(b: Builder, node: OperatorNode, fastMath: boolean): Value | undefined {
  const [x, y] = node.args;
  const k = y && uniformLane(y);
  switch (node.op) {
    case 'add':
    case 'sub':
      // Adding +0 turns -0 into +0.
      return k === 0 && (fastMath || Object.is(k, -0) === (node.op === 'add')) ? x : undefined;
    case 'mul':
      return k === 1 ? x : k === 0 && fastMath ? y : undefined;
    case 'div': {
      if (typeof k !== 'number') return undefined;
      const exponent = Math.log2(Math.abs(k));
      const normal = Math.abs(exponent) <= (asNumeric(x.type).bits === 16 ? 14 : 126);
      return normal && (fastMath || 2 ** Math.round(exponent) === Math.abs(k)) ? b.op('mul', x, 1 / k) : undefined;
    }
    case 'neg':
      return x.op === 'neg' ? x.args[0] : undefined;
    case 'floor':
    case 'ceil':
    case 'trunc':
    case 'rint':
      return x.op === 'convert' && isInteger(x.args[0].type) ? x : undefined;
    case 'fmin':
    case 'fmax':
      return fastMath ? b.op(node.op === 'fmin' ? 'min' : 'max', x, y) : undefined;
    default:
      return undefined;
  }
}

function simplifyConvert(b: Builder, node: CastNode, ranges: Ranges): Value | undefined {
  const [x] = node.args;
  const type = asNumeric(node.type);
  const from = asNumeric(x.type);
  if (from === type) return x;
  if (x.op === 'const') return foldConvert(type, x);
  if (type.family === 'bool') return b.op('ne', x, 0);
  const choice = asChoice(x);
  if (choice) return b.select(choice.condition, b.convert(type, choice.ifTrue), b.convert(type, choice.ifFalse));
  if (x.op === 'convert' && keepsValue(x.args[0], from, type, ranges)) return b.convert(type, x.args[0]);
  const untruncated = isInteger(type) && type.bits < from.bits && withoutTruncation(b, x, type.bits);
  if (untruncated) return b.convert(type, untruncated);
  const sum = isInteger(type) && isInteger(from) && type.bits === from.bits && splitConstant(x);
  return sum ? b.op('add', b.convert(type, sum[0]), b.convert(type, sum[1])) : undefined;
}

/** A sum of which only the low bits are kept, less the narrowing of a term that keeps at least as many, as in `c += x`. */
function withoutTruncation(b: Builder, sum: Value, keptBits: number): Value | undefined {
  if (sum.op !== 'add' || !isInteger(sum.type)) return undefined;
  const [term, other] = sum.args;
  const narrow = term.op === 'convert' ? term.args[0] : undefined;
  if (narrow?.op !== 'convert' || !isInteger(narrow.type) || narrow.type.bits < keptBits) return undefined;
  return narrow.args[0].type === sum.type ? b.op('add', narrow.args[0], other) : undefined;
}

/** Whether converting `value` to `last` by way of `middle` is the same as converting it directly. */
function keepsValue(value: Value, middle: NumericType, last: NumericType, ranges: Ranges): boolean {
  const first = asNumeric(value.type);
  if (first.family === 'float') return middle.family === 'float' && middle.bits >= first.bits;
  if (!isInteger(first) || !isInteger(middle)) return false;
  if (isInteger(last) && last.bits <= middle.bits) return true;
  if (middle.bits > first.bits && (middle.family === 'signed' || first.family === 'unsigned')) return true;
  return middle.bits >= first.bits && ranges.of(value).min >= 0 && ranges.of(value).max < 2 ** (middle.bits - 1);
}

function simplifyBitcast(b: Builder, node: CastNode): Value | undefined {
  const [x] = node.args;
  const type = asNumeric(node.type);
  if (x.type === type) return x;
  if (x.op === 'const') return foldBitcast(type, x);
  if (x.op === 'bitcast') return b.bitcast(type, x.args[0]);
  return isInteger(type) && isInteger(x.type) && type.lanes === x.type.lanes ? b.convert(type, x) : undefined;
}
