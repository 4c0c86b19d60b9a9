/** Instruction selection for the IR's operators and `select`. Halves have been widened by `lowerHalves`. */

import { uniformLane } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { OPERATORS, type Operator } from '../../ir/operators';
import { type NumericType, numeric } from '../../ir/types';
import { isNeverNan, splatSource } from './facts';
import { type Code, hasInstruction, i32Const, op } from './instructions';
import {
  constantPart,
  extractLane,
  fromLanes,
  type Held,
  laneType,
  mapParts,
  narrowMasks,
  normalize,
  partType,
  type Registers,
  scalarOf,
  shapeOf,
  signOf,
  widenPart,
} from './registers';

/** An argument: its parts, and the IR value for what can be told from its definition. */
export interface Operand extends Held {
  readonly value: Value;
}

const RENAMED: Partial<Record<Operator, string>> = { rint: 'nearest', popcount: 'popcnt' };
const OVERFLOWING: ReadonlySet<Operator> = new Set(['add', 'sub', 'mul', 'div', 'neg', 'not', 'shl', 'abs']);

export function emitOperator(registers: Registers, operator: Operator, operands: readonly Operand[]): Code[] {
  const { type } = operands[0];
  const { compares } = OPERATORS[operator];
  const finish = (code: Code, of: NumericType): Code =>
    OVERFLOWING.has(operator) ? normalize(registers, of, code) : code;
  const values = operands.map((operand) => operand.value);
  const part = (index: number): Code | undefined => {
    const codes = operands.map((operand) => operand.parts[index]);
    if (type.family === 'float') return floatOperator(registers, operator, type, codes, values);
    return integerVectorOperator(operator, type, codes, operands[1]);
  };
  const lane = (index: number): Code => {
    const codes = operands.map(({ value }, at) =>
      value.op === 'const'
        ? constantPart(registers, scalarOf(type), value.lanes[index])
        : extractLane(operands[at], index),
    );
    const divisor = values[1]?.op === 'const' ? Number(values[1].lanes[index]) : undefined;
    return finish(integerOperator(registers, operator, scalarOf(type), codes, divisor), scalarOf(type));
  };

  if (type.lanes === 1 && type.family !== 'float') return [lane(0)];
  const parts = mapParts(type, part).filter((code) => code !== undefined);
  if (parts.length === 0) return fromLanes(compares ? numeric('bool', type.lanes) : type, lane);
  if (compares && type.lanes > 1 && type.bits === 64) return narrowMasks(registers, parts);
  return parts.map((code) => finish(code, type));
}

export function emitSelect(registers: Registers, [condition, ifTrue, ifFalse]: readonly Operand[]): Code[] {
  const { type } = ifTrue;
  return mapParts(type, (index) => {
    const [yes, no] = [ifTrue.parts[index], ifFalse.parts[index]];
    if (condition.type.lanes === 1) return scalarSelect(type, condition.parts[0], yes, no);
    const mask = type.bits === 64 ? widenPart(condition, index, 's') : condition.parts[index];
    if (isZero(ifFalse.value))
      return uniformLane(ifTrue.value) === -1 && type.family === 'signed' ? mask : op('v128.and', yes, mask);
    if (isZero(ifTrue.value)) return op('v128.andnot', no, mask);
    return selectLanes(registers, yes, no, mask);
  });
}

/** Each lane of `mask` is all ones or all zeros. On x86 the relaxed form is one instruction, and the other three. */
function selectLanes(registers: Registers, yes: Code, no: Code, mask: Code): Code {
  return op(
    registers.relaxedSimd ? 'i32x4.relaxed_laneselect' : 'v128.bitselect',
    yes,
    no,
    registers.keep('v128', mask),
  );
}

function isZero(value: Value): boolean {
  const lane = uniformLane(value);
  return Object.is(lane, 0) || lane === 0n;
}

/** V8 selects floats by a branch, which pixel data makes unpredictable, but integers by a conditional move. */
function scalarSelect(type: NumericType, condition: Code, yes: Code, no: Code): Code {
  if (partType(type) !== 'f32') return op('select', yes, no, condition);
  const bits = (code: Code): Code => op('i32.reinterpret_f32', code);
  return op('f32.reinterpret_i32', op('select', bits(yes), bits(no), condition));
}

function floatOperator(
  registers: Registers,
  operator: Operator,
  type: NumericType,
  codes: readonly Code[],
  values: readonly Value[],
): Code {
  const shape = shapeOf(type);
  const [a, b, c] = codes;
  switch (operator) {
    // No engine may change what float instructions give, so there is nothing to hide from it.
    case 'opaque':
      return a;
    case 'mad':
      return op(`${shape}.add`, op(`${shape}.mul`, a, b), c);
    case 'fma':
      return asVectors(registers, type, codes, (wide, parts) => op(`${wide}.relaxed_madd`, ...parts));
    case 'min':
    case 'max':
    case 'fmin':
    case 'fmax':
      return asVectors(registers, type, codes, (wide, parts) => extreme(registers, operator, wide, parts, values));
    default:
      return op(`${shape}.${RENAMED[operator] ?? operator}`, ...codes);
  }
}

/** For an operator that is one instruction only on vectors. Scalars go through the first lane. */
function asVectors(
  registers: Registers,
  type: NumericType,
  codes: readonly Code[],
  apply: (shape: string, parts: readonly Code[]) => Code,
): Code {
  if (type.lanes > 1) return apply(shapeOf(type), codes);
  const shape = shapeOf(numeric(type.scalar, 2));
  const splats = codes.map((code) => registers.keep('v128', op(`${shape}.splat`, code)));
  return [op(`${shape}.extract_lane`, apply(shape, splats)), 0];
}

/** `pmin` and `pmax` give their first operand if either is a NaN. */
function extreme(
  registers: Registers,
  operator: 'min' | 'max' | 'fmin' | 'fmax',
  shape: string,
  [a, b]: readonly Code[],
  values: readonly Value[],
): Code {
  const name = `${shape}.p${operator.slice(-3)}`;
  if (operator === 'min' || operator === 'max' || isNeverNan(values[0])) return op(name, a, b);
  if (isNeverNan(values[1])) return op(name, b, a);
  return selectLanes(registers, op(name, a, b), b, op(`${shape}.eq`, a, a));
}

/** Undefined where the operator has to go lane by lane. */
function integerVectorOperator(
  operator: Operator,
  type: NumericType,
  codes: readonly Code[],
  second: Operand | undefined,
): Code | undefined {
  if (operator === 'abs' && type.family === 'unsigned') return codes[0];
  const name = [
    `v128.${operator}`,
    `${shapeOf(type)}.${operator}`,
    `${shapeOf(type)}.${operator}_${signOf(type)}`,
  ].find(hasInstruction);
  if (!name || !second) return name === undefined ? undefined : op(name, ...codes);
  if (operator !== 'shl' && operator !== 'shr') return op(name, ...codes);
  const count = uniformLane(second.value);
  if (count !== undefined) return op(name, codes[0], i32Const(Number(BigInt(count) & BigInt(type.bits - 1))));
  if (!splatSource(second.value)) return undefined;
  return op(name, codes[0], op('i32.and', [op('i32x4.extract_lane', codes[1]), 0], i32Const(type.bits - 1)));
}

function integerOperator(
  registers: Registers,
  operator: Operator,
  type: NumericType,
  [a, b]: readonly Code[],
  divisor: number | undefined,
): Code {
  const kind = laneType(type);
  const sign = signOf(type);
  const number = (value: number): Code => constantPart(registers, type, value);
  const apply = (name: string, ...operands: Code[]): Code =>
    op(hasInstruction(`${kind}.${name}`) ? `${kind}.${name}` : `${kind}.${name}_${sign}`, ...operands);
  switch (operator) {
    case 'neg':
      return apply('sub', number(0), a);
    case 'not':
      return type.family === 'bool' ? op('i32.eqz', a) : apply('xor', a, number(-1));
    case 'abs':
      return sign === 'u' ? a : op('select', apply('sub', number(0), a), a, apply('lt', a, number(0)));
    case 'min':
    case 'max':
      return op('select', a, b, apply(operator === 'min' ? 'lt' : 'gt', a, b));
    case 'shl':
    case 'shr':
      return apply(operator, a, type.bits < 32 ? apply('and', b, number(type.bits - 1)) : b);
    case 'div':
    case 'rem': {
      if (divisor !== undefined && divisor !== 0 && divisor !== -1) return apply(operator, a, b);
      // The instructions trap on 0 and on MIN / -1, where dividing by 1 gives what the IR asks for.
      let traps = apply('eqz', b);
      if (sign === 's' && type.bits >= 32) {
        const lowest = constantPart(registers, type, -(2 ** (type.bits - 1)));
        traps = op('i32.or', traps, op('i32.and', apply('eq', a, lowest), apply('eq', b, number(-1))));
      }
      return apply(operator, a, op('select', number(1), b, traps));
    }
    default:
      return apply(RENAMED[operator] ?? operator, ...(b === undefined ? [a] : [a, b]));
  }
}
