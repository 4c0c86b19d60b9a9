/** The unary, binary and conditional operators (OpenCL C, "Operators" and "Usual Arithmetic Conversions"). */
import type { Scalar } from '../../ir/types';
import { COMPARISONS } from '../operators';
import type { Token } from '../preprocess/token';
import type { Expression } from '../tree';
import {
  BOOL,
  INT,
  isComplete,
  isHandle,
  isInteger,
  isIntegral,
  isScalar,
  isVector,
  type NumberType,
  numberType,
  type PointerType,
  PTRDIFF,
  pointerTo,
  SIZE,
  sameType,
  sizeOf,
  type Type,
  typeName,
  UINT,
  VOID_TYPE,
} from '../types';
import { anyInvalid, type Checker, invalid } from './checker';
import {
  convertNumber,
  pointerBits,
  promoted,
  rank,
  rvalue,
  spaceError,
  spaceFits,
  targetsAgree,
  truthValue,
} from './conversions';
import { binaryNode, conditionalNode, constantOf, convertNode, opaqueNode, scalarValue, unaryNode } from './fold';
import { isNullPointer } from './static-values';
import { warnOfWrappedSize } from './wrapped-size';

const INTEGER_OPERATORS: ReadonlySet<string> = new Set(['%', '&', '|', '^', '<<', '>>']);

/** The type that a comparison of two values of this type has. */
function maskType({ ir }: NumberType): NumberType {
  return ir.lanes === 1 ? INT : numberType(`i${ir.bits}` as Scalar, ir.lanes);
}

function compareWithZero(symbol: string, value: Expression, at: Token): Expression {
  return binaryNode(symbol, value, constantOf(value.type as NumberType, 0, at), at);
}

export function unary(checker: Checker, operator: Token, expression: Expression): Expression {
  const value = rvalue(checker, expression);
  const { type } = value;
  if (type.kind === 'error') return value;
  if (operator.text === '!' && (isScalar(type) || type.kind === 'pointer')) {
    return convertNode(unaryNode('not', truthValue(checker, value), operator), INT);
  }
  if (type.kind !== 'number' || (operator.text === '~' && !isIntegral(type))) {
    return checker.error('invalid-operands', operator, `'${operator.text}' does not apply to '${typeName(type)}'`);
  }
  if (operator.text === '!') return convertNode(compareWithZero('==', value, operator), maskType(type));
  if (operator.text === '+') return convertNode(value, promoted(type), operator);
  return unaryNode(operator.text === '-' ? 'neg' : 'not', convertNumber(value, promoted(type)), operator);
}

/** The type to which the usual arithmetic conversions bring two operands, if there is one. */
function commonType(left: Expression, right: Expression): NumberType | undefined {
  const [a, b] = [left.type, right.type];
  if (a.kind !== 'number' || b.kind !== 'number') return undefined;
  if (a.ir.lanes === 1 && b.ir.lanes === 1) {
    const [x, y] = [promoted(a), promoted(b)];
    // On a 64-bit device `size_t` outranks `uint`.
    if (y === SIZE && x.ir === y.ir) return y;
    return rank(x.ir) >= rank(y.ir) ? x : y;
  }
  if (a.ir.lanes > 1 && b.ir.lanes > 1) return a.ir === b.ir ? a : undefined;
  const [vector, scalar] = a.ir.lanes > 1 ? [a, b] : [b, a];
  return rank(scalar.ir) <= rank(vector.ir) ? vector : undefined;
}

function operandError(checker: Checker, symbol: string, left: Type, right: Type, at: Token): Expression {
  const [vector, other] = isVector(left) ? [left, right] : [right, left];
  let help: string | undefined;
  if (symbol === '%' && [left, right].some((type) => type.kind === 'number' && !isIntegral(type))) help = 'use fmod()';
  else if (vector.kind === 'number' && other.kind === 'number' && isVector(vector)) {
    if (other.ir.lanes === vector.ir.lanes && other.ir !== vector.ir) help = `use convert_${vector.name}()`;
    else if (isScalar(other) && rank(other.ir) > rank(vector.ir)) {
      help = `a scalar may not outrank the vector's elements: cast it to '${numberType(vector.ir.scalar).name}'`;
    }
  }
  const message = `'${symbol}' does not apply to '${typeName(left)}' and '${typeName(right)}'`;
  return checker.error('invalid-operands', at, message, { help });
}

export function binary(checker: Checker, symbol: string, first: Expression, second: Expression, at: Token): Expression {
  const left = rvalue(checker, first);
  const right = rvalue(checker, second);
  if (left.type.kind === 'error' || right.type.kind === 'error') return invalid(at);
  let result: Expression | undefined;
  if (symbol === '&&' || symbol === '||') result = logical(checker, symbol, left, right, at);
  else if (left.type.kind === 'pointer' || right.type.kind === 'pointer')
    result = onPointers(checker, symbol, left, right, at);
  else result = onNumbers(checker, symbol, left, right, at);
  return result ?? operandError(checker, symbol, left.type, right.type, at);
}

function onNumbers(
  checker: Checker,
  symbol: string,
  left: Expression,
  right: Expression,
  at: Token,
): Expression | undefined {
  if (INTEGER_OPERATORS.has(symbol) && !(isIntegral(left.type) && isIntegral(right.type))) return undefined;
  if (symbol === '<<' || symbol === '>>') {
    const type = promoted(left.type as NumberType);
    const count = promoted(right.type as NumberType);
    if (count.ir.lanes !== 1 && count.ir.lanes !== type.ir.lanes) return undefined;
    return binaryNode(symbol, convertNumber(left, type), convertNumber(convertNumber(right, count), type), at);
  }
  const type = commonType(left, right);
  if (!type) return undefined;
  if ((symbol === '/' || symbol === '%') && isInteger(type) && right.kind === 'constant' && !scalarValue(right)) {
    checker.warn(at, 'division by zero');
  }
  for (const side of [left, right]) warnOfWrappedSize(checker, side, type);
  const result = binaryNode(symbol, convertNumber(left, type), convertNumber(right, type), at, type);
  if (symbol === '*' && !checker.mayContract) return opaqueNode(result);
  return COMPARISONS.has(symbol) ? convertNode(result, maskType(type)) : result;
}

function logical(
  checker: Checker,
  symbol: string,
  left: Expression,
  right: Expression,
  at: Token,
): Expression | undefined {
  if (isVector(left.type) || isVector(right.type)) {
    const type = commonType(left, right);
    if (!type) return undefined;
    const [a, b] = [left, right].map((side) => compareWithZero('!=', convertNumber(side, type), at));
    return convertNode(binaryNode(symbol[0], a, b, at), maskType(type));
  }
  if (![left, right].every(({ type }) => type.kind === 'number' || type.kind === 'pointer')) return undefined;
  const [a, b] = [truthValue(checker, left), truthValue(checker, right)];
  if (a.kind === 'constant') return convertNode(Boolean(scalarValue(a)) === (symbol === '||') ? a : b, INT, at);
  return convertNode({ kind: symbol === '&&' ? 'and' : 'or', type: BOOL, at, operand: a, right: b }, INT);
}

function elementSize(checker: Checker, { target }: PointerType, at: Token): number {
  if (!isComplete(target.type) && target.type.kind !== 'void') {
    checker.error('incomplete-type', at, `pointer arithmetic needs the size of '${typeName(target.type)}'`);
  }
  return sizeOf(target.type);
}

function onPointers(
  checker: Checker,
  symbol: string,
  left: Expression,
  right: Expression,
  at: Token,
): Expression | undefined {
  const [a, b] = [left.type, right.type];
  const both = a.kind === 'pointer' && b.kind === 'pointer';
  if (!both && !isInteger(a) && !isInteger(b)) return undefined;
  if (both && !isNullPointer(left) && !isNullPointer(right) && (symbol === '-' || COMPARISONS.has(symbol))) {
    if (!commonPointer(checker, a, b)) return spaceError(checker, a, b, at);
    if (symbol !== '-' && !targetsAgree(a, b)) checker.warn(at, `'${typeName(a)}' is compared with '${typeName(b)}'`);
  }
  const bits = (side: Expression): Expression =>
    side.type.kind === 'pointer' ? pointerBits(side) : convertNumber(side, UINT);
  if (COMPARISONS.has(symbol)) return convertNode(binaryNode(symbol, bits(left), bits(right), at), INT);
  if (both) {
    if (symbol !== '-' || !sameType(a.target.type, b.target.type)) return undefined;
    const bytes = convertNode(binaryNode('-', bits(left), bits(right), at), PTRDIFF);
    return binaryNode('/', bytes, constantOf(PTRDIFF, elementSize(checker, a, at) || 1, at), at);
  }
  if (symbol !== '+' && (symbol !== '-' || a.kind !== 'pointer')) return undefined;
  const type = (a.kind === 'pointer' ? a : b) as PointerType;
  const stride = constantOf(UINT, elementSize(checker, type, at), at);
  const scaled = (side: Expression): Expression => {
    if (side.type === type) return side;
    const bytes = binaryNode('*', bits(side), stride, at);
    return symbol === '-' ? unaryNode('neg', bytes, at) : bytes;
  };
  return { kind: 'offset', type, at, operand: scaled(left), right: scaled(right) };
}

/** The type that can point to what either does. */
function commonPointer(checker: Checker, a: PointerType, b: PointerType): PointerType | undefined {
  const wider = spaceFits(b.target.space, a, false) || checker.dialect.isLibrary ? a : b;
  if (wider === b && !spaceFits(a.target.space, b, false)) return undefined;
  return pointerTo({
    type: sameType(a.target.type, b.target.type) ? a.target.type : VOID_TYPE,
    isConst: a.target.isConst || b.target.isConst,
    isVolatile: a.target.isVolatile || b.target.isVolatile,
    space: wider.target.space,
  });
}

export function conditional(checker: Checker, operands: readonly Expression[], at: Token): Expression {
  const [condition, left, right] = operands.map((operand) => rvalue(checker, operand));
  if (anyInvalid(condition, left, right)) return invalid(at);
  if (condition.type.kind === 'number' && !isIntegral(condition.type) && !checker.dialect.isLibrary) {
    return checker.error(
      'invalid-operands',
      condition.at,
      `the condition of '?:' cannot be a '${condition.type.name}'`,
      {
        help: 'compare it with 0',
      },
    );
  }
  if (isVector(condition.type)) return laneByLane(checker, condition, left, right, at);
  const test = truthValue(checker, condition);
  const [a, b] = [left.type, right.type];
  let type: Type | undefined;
  if (a.kind === 'number' && b.kind === 'number') type = commonType(left, right);
  else if (a.kind === 'void' || b.kind === 'void') type = VOID_TYPE;
  else if (a.kind === 'pointer' && isNullPointer(right)) type = a;
  else if (b.kind === 'pointer' && isNullPointer(left)) type = b;
  else if (a.kind === 'pointer' && b.kind === 'pointer') {
    type = commonPointer(checker, a, b);
    if (!type) return spaceError(checker, b, a, at);
  } else if (sameType(a, b) && !isHandle(a)) type = a;
  if (!type) return operandError(checker, '?:', a, b, at);
  if (anyInvalid(test)) return test;
  const [ifTrue, ifFalse] = [left, right].map((side) => {
    if (type.kind === 'number') return convertNumber(side, type);
    if (sameType(side.type, type)) return side;
    return convertNode(type.kind === 'pointer' && isInteger(side.type) ? convertNumber(side, UINT) : side, type);
  });
  return conditionalNode(test, ifTrue, ifFalse, at);
}

/** A vector condition chooses by the top bit of each lane, as `select` does. */
function laneByLane(checker: Checker, mask: Expression, left: Expression, right: Expression, at: Token): Expression {
  const maskOf = mask.type as NumberType;
  const [a, b] = [left.type, right.type];
  // Two scalars are not promoted here.
  const scalars = a.kind === 'number' && b.kind === 'number' && isScalar(a) && isScalar(b);
  const type = scalars
    ? numberType((rank(a.ir) >= rank(b.ir) ? a : b).ir.scalar, maskOf.ir.lanes)
    : commonType(left, right);
  if (!type) return operandError(checker, '?:', a, b, at);
  if (type.ir.lanes !== maskOf.ir.lanes || type.ir.bits !== maskOf.ir.bits) {
    const message = `the condition '${maskOf.name}' and the result '${type.name}' differ in the number or size of lanes`;
    return checker.error('invalid-operands', at, message);
  }
  const compared = mask.kind === 'convert' && mask.operand.type === numberType('bool', maskOf.ir.lanes);
  const test = compared ? mask.operand : compareWithZero('<', convertNumber(mask, maskType(maskOf)), at);
  return conditionalNode(test, convertNumber(left, type), convertNumber(right, type), at);
}

export function comma(checker: Checker, first: Expression, second: Expression, at: Token): Expression {
  const [operand, right] = [rvalue(checker, first), rvalue(checker, second)];
  return { kind: 'comma', type: right.type, at, operand, right };
}
