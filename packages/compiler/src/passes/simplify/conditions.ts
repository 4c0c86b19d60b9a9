/** Identities of bools and selects. C turns every condition into an integer and back; these undo that. */

import type { Builder } from '../../ir/builder';
import { constant, uniformLane } from '../../ir/constants';
import type { Constant, OperatorNode, SelectNode, Value } from '../../ir/nodes';
import { OPERATORS, type Operator } from '../../ir/operators';
import { asNumeric, isFloat, isInteger } from '../../ir/types';

const OPPOSITES: Partial<Record<Operator, Operator>> = { eq: 'ne', ne: 'eq', lt: 'ge', ge: 'lt', gt: 'le', le: 'gt' };

export function simplifyBool(b: Builder, node: OperatorNode): Value | undefined {
  const [x, y] = node.args;
  if (node.op === 'not') {
    if (x.op === 'not') return x.args[0];
    const opposite = OPPOSITES[x.op as Operator];
    if (!opposite || x.op === 'const' || x.op === 'param') return undefined;
    // With a NaN, `a < b` and `a >= b` are both false.
    return isFloat(x.args[0].type) && x.op !== 'eq' && x.op !== 'ne' ? undefined : b.op(opposite, x.args[0], x.args[1]);
  }
  const k = uniformLane(y);
  if (node.op === 'and') return k === 1 || x === y ? x : k === 0 ? y : undefined;
  if (node.op === 'or') return k === 0 || x === y ? x : k === 1 ? y : undefined;
  if (k === undefined) return undefined;
  return (k === 1) === (node.op === 'eq') ? x : b.op('not', x);
}

export function simplifySelect(b: Builder, node: SelectNode): Value | undefined {
  const [condition, x, y] = node.args;
  const known = uniformLane(condition);
  if (known !== undefined) return known ? x : y;
  if (x === y) return x;
  if (condition.op === 'not') return b.select(condition.args[0], y, x);
  if (condition.op === 'construct' && condition.args.length === 1) return b.select(condition.args[0], x, y);
  if (x.op === 'select' && x.args[0] === condition) return b.select(condition, x.args[1], y);
  if (y.op === 'select' && y.args[0] === condition) return b.select(condition, x, y.args[2]);
  if (condition.op === 'const') {
    return b.construct(
      asNumeric(node.type),
      condition.lanes.map((lane, index) => b.lane(lane ? x : y, index)),
    );
  }
  if (node.type !== condition.type) return undefined;
  if (y === condition) return b.op('and', condition, x);
  if (x === condition) return b.op('or', condition, y);
  const [kx, ky] = [uniformLane(x), uniformLane(y)];
  if (kx !== undefined) return kx ? b.op('or', condition, y) : b.op('and', b.op('not', condition), y);
  if (ky !== undefined) return ky ? b.op('or', b.op('not', condition), x) : b.op('and', condition, x);
  return undefined;
}

interface Choice {
  readonly condition: Value;
  readonly ifTrue: Constant;
  readonly ifFalse: Constant;
}

/** An integer that is one of two constants, as C's truth values and vector masks are. */
export function asChoice(value: Value): Choice | undefined {
  if (!isInteger(value.type)) return undefined;
  if (value.op === 'convert' && asNumeric(value.args[0].type).family === 'bool') {
    return { condition: value.args[0], ifTrue: constant(value.type, 1), ifFalse: constant(value.type, 0) };
  }
  if (value.op !== 'select') return undefined;
  const [condition, ifTrue, ifFalse] = value.args;
  const sameLanes = asNumeric(condition.type).lanes === value.type.lanes;
  return sameLanes && ifTrue.op === 'const' && ifFalse.op === 'const' ? { condition, ifTrue, ifFalse } : undefined;
}

export function simplifyChoices(b: Builder, node: OperatorNode): Value | undefined {
  const [x, y] = node.args;
  const left = asChoice(x);
  if (!left) return undefined;
  const logical = node.op === 'and' || node.op === 'or' || node.op === 'xor' || node.op === 'not';
  if ((!y || y.op === 'const') && (logical || node.op === 'shr' || OPERATORS[node.op].compares)) {
    const apply = (operand: Value): Value => b.op(node.op, operand, ...node.args.slice(1));
    return b.select(left.condition, apply(left.ifTrue), apply(left.ifFalse));
  }
  const right = logical ? asChoice(y) : undefined;
  const mask = uniformLane(left.ifTrue);
  const bothMasks = right && Number(uniformLane(left.ifFalse)) === 0 && Number(uniformLane(right.ifFalse)) === 0;
  if (!bothMasks || mask === undefined || mask !== uniformLane(right.ifTrue)) return undefined;
  return b.select(b.op(node.op, left.condition, right.condition), left.ifTrue, left.ifFalse);
}
