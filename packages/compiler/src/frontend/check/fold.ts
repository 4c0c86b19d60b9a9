/** Builders of the arithmetic nodes. Each folds where its operands are constants; none checks types. */
import { constant, readConstant, writeConstant } from '../../ir/constants';
import type { Constant, Lane } from '../../ir/nodes';
import { OPERATORS, type Operator } from '../../ir/operators';
import { isInteger, type NumericType } from '../../ir/types';
import { applyToFloats, applyToIntegers, IR_OPERATORS } from '../operators';
import type { Token } from '../preprocess/token';
import type { ConstantExpression, Expression } from '../tree';
import { BOOL, type NumberType, numberType, sizeOf, type Type } from '../types';

export function constantOf(type: NumberType, lanes: Lane | readonly Lane[], at: Token): ConstantExpression {
  return { kind: 'constant', type, at, value: constant(type.ir, lanes) };
}

/** The lane of a scalar constant. */
export function scalarValue(expression: Expression): Lane | undefined {
  return expression.kind === 'constant' && expression.value.lanes.length === 1 ? expression.value.lanes[0] : undefined;
}

export function convertNode(operand: Expression, type: Type, at: Token = operand.at): Expression {
  if (operand.kind === 'constant' && type.kind === 'number') {
    const { lanes, type: from } = operand.value;
    if (from === type.ir) return { kind: 'constant', type, at, value: operand.value };
    if (from.family === 'float' && isInteger(type.ir)) {
      return constantOf(
        type,
        lanes.map((lane) => saturated(Number(lane), type.ir)),
        at,
      );
    }
    return constantOf(
      type,
      from.scalar === 'bool' && from.lanes > 1 ? lanes.map((lane) => 0 - Number(lane)) : lanes,
      at,
    );
  }
  // The `int` that a comparison gives is usually wanted as a truth value again.
  if (type === BOOL && operand.kind === 'convert' && operand.operand.type === BOOL) return operand.operand;
  return { kind: 'convert', type, at, operand };
}

/** A float that is out of an integer type's range becomes the nearer end of it, and NaN becomes 0, as at run time. */
function saturated(value: number, { bits, family }: NumericType): bigint {
  const limit = 1n << BigInt(family === 'signed' ? bits - 1 : bits);
  const least = family === 'signed' ? -limit : 0n;
  if (value >= limit) return limit - 1n;
  if (value <= least) return least;
  return Number.isNaN(value) ? 0n : BigInt(Math.trunc(value));
}

/** Keeps optimisers from seeing through a float: it is rounded where it stands, and never fused or cancelled. */
export function opaqueNode(operand: Expression): Expression {
  const { type, at } = operand;
  const isFloat = type.kind === 'number' && type.ir.family === 'float';
  return isFloat && operand.kind !== 'constant' ? { kind: 'unary', type, at, op: 'opaque', operand } : operand;
}

export function bitcastNode(operand: Expression, type: NumberType, at: Token): Expression {
  if (operand.kind === 'constant') {
    const view = new DataView(new ArrayBuffer(sizeOf(type)));
    writeConstant(view, 0, operand.value);
    const value = readConstant(view, 0, type.ir);
    if (value) return { kind: 'constant', type, at, value };
  }
  return { kind: 'bitcast', type, at, operand };
}

export function unaryNode(op: 'neg' | 'not', operand: Expression, at: Token): Expression {
  const type = operand.type as NumberType;
  if (operand.kind !== 'constant') return { kind: 'unary', type, at, op, operand };
  const apply = (lane: Lane): Lane => (op === 'neg' ? -lane : type === BOOL ? 1 - Number(lane) : ~lane);
  return constantOf(type, operand.value.lanes.map(apply), at);
}

/** `symbol` is C's spelling of the operator. `operands` is their type, where it matters by which name. */
export function binaryNode(
  symbol: string,
  left: Expression,
  right: Expression,
  at: Token,
  operands = left.type as NumberType,
): Expression {
  const op = IR_OPERATORS.get(symbol) as Operator;
  const type = OPERATORS[op].compares ? numberType('bool', operands.ir.lanes) : operands;
  const lanes = left.kind === 'constant' && right.kind === 'constant' && foldLanes(symbol, left.value, right.value);
  return lanes ? constantOf(type, lanes, at) : { kind: 'binary', type, at, op, operand: left, right };
}

function foldLanes(symbol: string, left: Constant, right: Constant): Lane[] | undefined {
  const { family, bits } = left.type;
  if (family !== 'float' && (symbol === '/' || symbol === '%') && right.lanes.some((lane) => !lane)) return undefined;
  const mask = symbol === '<<' || symbol === '>>' ? BigInt(bits - 1) : -1n;
  return left.lanes.map((lane, index) => {
    const result =
      family === 'float'
        ? applyToFloats(symbol, Number(lane), Number(right.lanes[index]))
        : applyToIntegers(symbol, BigInt(lane), BigInt(right.lanes[index]) & mask);
    return typeof result === 'boolean' ? Number(result) : result;
  });
}

/** The parts have the vector's element type, and are one scalar or fill it exactly. */
export function vectorNode(type: NumberType, parts: readonly Expression[], at: Token): Expression {
  if (!parts.every((part) => part.kind === 'constant')) return { kind: 'vector', type, at, parts };
  const lanes = parts.flatMap((part) => part.value.lanes);
  return constantOf(type, lanes.length === 1 ? lanes[0] : lanes, at);
}

export function conditionalNode(condition: Expression, ifTrue: Expression, ifFalse: Expression, at: Token): Expression {
  const { type } = ifTrue;
  if (condition.kind === 'constant') {
    const { lanes } = condition.value;
    const chosen = lanes[0] ? ifTrue : ifFalse;
    if (lanes.length === 1 && chosen.kind === 'constant') return chosen;
    if (ifTrue.kind === 'constant' && ifFalse.kind === 'constant') {
      const mixed = lanes.map((lane, index) => (lane ? ifTrue : ifFalse).value.lanes[index]);
      return constantOf(type as NumberType, mixed, at);
    }
  }
  return { kind: 'conditional', type, at, condition, ifTrue, ifFalse };
}
