/** The operators that designate or change objects: `*`, `&`, `[]`, `.`, swizzles and assignment. */
import { didYouMean } from '@texelcl/formats';
import type { Token } from '../preprocess/token';
import type { Expression } from '../tree';
import {
  BOOL,
  type Field,
  INT,
  isHandle,
  isInteger,
  isIntegral,
  isVector,
  type NumberType,
  numberType,
  type RecordType,
  typeName,
  UINT,
  VECTOR_WIDTHS,
} from '../types';
import { binary } from './arithmetic';
import { anyInvalid, type Checker, invalid } from './checker';
import { addressNode, atomicMisuse, coerce, convertNumber, owningVariable, rvalue } from './conversions';
import { constantOf, opaqueNode, scalarValue } from './fold';

export function dereference(checker: Checker, expression: Expression, at: Token): Expression {
  const base = rvalue(checker, expression);
  const { type } = base;
  if (type.kind === 'pointer') return { kind: 'dereference', type: type.target.type, at, lvalue: type.target, base };
  return anyInvalid(base) ? base : checker.error('invalid-operands', at, `'${typeName(type)}' is not a pointer`);
}

export function addressOf(checker: Checker, base: Expression, at: Token): Expression {
  if (anyInvalid(base)) return base;
  if (base.kind === 'swizzle' || (base.kind === 'element' && isVector(base.base.type))) {
    return checker.error('not-assignable', at, 'the lanes of a vector have no address');
  }
  if (base.lvalue && !isHandle(base.type)) return addressNode(checker, base, base.type, at);
  return checker.error('not-assignable', at, `this '${typeName(base.type)}' has no address`);
}

export function subscript(checker: Checker, first: Expression, second: Expression, at: Token): Expression {
  if (anyInvalid(first, second)) return invalid(at);
  const swapped = isInteger(first.type) && (second.type.kind === 'pointer' || second.type.kind === 'array');
  const [base, position] = swapped ? [second, first] : [first, second];
  const { type, lvalue } = base;
  if (type.kind !== 'pointer' && type.kind !== 'array' && !isVector(type)) {
    return checker.error('invalid-operands', at, `'${typeName(type)}' is not an array, a pointer or a vector`);
  }
  if (!isInteger(position.type)) {
    return checker.error('invalid-operands', at, `an index must be an integer, not '${typeName(position.type)}'`);
  }
  if (type.kind === 'pointer') return dereference(checker, binary(checker, '+', base, position, at), first.at);
  const index = convertNumber(rvalue(checker, position), UINT);
  if (type.kind === 'array') return { kind: 'element', type: type.element, at: first.at, lvalue, base, index };
  const { ir } = type as NumberType;
  const lane = Number(scalarValue(index));
  if (lane < ir.lanes) return swizzleNode(base, [lane], at);
  return { kind: 'element', type: numberType(ir.scalar), at, lvalue, base, index };
}

/** The fields that lead to a name: more than one where it lies in an anonymous member. */
export function fieldPath(
  checker: Checker,
  type: RecordType,
  name: Token,
): { field: Field; index: number }[] | undefined {
  const index = type.fieldIndex.get(name.text);
  if (!type.fields) checker.error('incomplete-type', name, `'${type.name}' is declared but not defined`);
  else if (index === undefined) {
    const hint = didYouMean(name.text, [...type.fieldIndex.keys()]);
    checker.error('unknown-member', name, `'${type.name}' has no member '${name.text}'${hint}`);
  } else {
    const field = type.fields[index];
    const inner = field.name === '' ? fieldPath(checker, field.type as RecordType, name) : [];
    return inner && [{ field, index }, ...inner];
  }
  return undefined;
}

/** `operator` is `.` or `->`. */
export function member(checker: Checker, operand: Expression, operator: Token, name: Token): Expression {
  const indirect = operand.type.kind === 'pointer' || operand.type.kind === 'array';
  if (anyInvalid(operand)) return operand;
  if (indirect !== (operator.text === '->')) {
    const message = `'${typeName(operand.type)}' is ${indirect ? '' : 'not '}a pointer`;
    return checker.error('invalid-operands', operator, message, { help: `use '${indirect ? '->' : '.'}'` });
  }
  let base = indirect ? dereference(checker, operand, operand.at) : operand;
  const { type } = base;
  if (type.kind === 'number' && isVector(type)) return swizzle(checker, base, type, name);
  if (type.kind === 'error') return base;
  if (type.kind !== 'record') return checker.error('unknown-member', operator, `'${typeName(type)}' has no members`);
  const path = fieldPath(checker, type, name);
  for (const { field } of path ?? []) {
    const lvalue = base.lvalue && {
      isConst: base.lvalue.isConst || field.isConst,
      isVolatile: base.lvalue.isVolatile || field.isVolatile,
      space: base.lvalue.space,
    };
    base = { kind: 'member', type: field.type, at: operand.at, lvalue, base, offset: field.offset };
  }
  return path ? base : invalid(name);
}

/** OpenCL C, "Vector Components". */
function swizzle(checker: Checker, base: Expression, type: NumberType, name: Token): Expression {
  const { text } = name;
  const half = Math.ceil(type.ir.lanes / 2);
  const halves = ['lo', 'hi', 'even', 'odd'].indexOf(text);
  if (halves >= 0) {
    const lanes = Array.from({ length: half }, (_, index) => [index, half + index, 2 * index, 2 * index + 1][halves]);
    return swizzleNode(base, lanes, base.at);
  }
  const numbered = /^s[\da-f]+$/i.test(text);
  const letters = numbered ? '0123456789abcdef' : 'rgba'.includes(text[0]) ? 'rgba' : 'xyzw';
  const lanes = [...(numbered ? text.slice(1).toLowerCase() : text)].map((letter) => letters.indexOf(letter));
  let fault: string | undefined;
  if (lanes.includes(-1)) fault = `'${text}' does not name lanes of '${type.name}'`;
  else if (lanes.some((lane) => lane >= type.ir.lanes)) fault = `'${text}' goes beyond the lanes of '${type.name}'`;
  else if (lanes.length > 1 && !VECTOR_WIDTHS.includes(lanes.length)) fault = `no vector has ${lanes.length} lanes`;
  return fault ? checker.error('unknown-member', name, fault) : swizzleNode(base, lanes, base.at);
}

function swizzleNode(base: Expression, lanes: readonly number[], at: Token): Expression {
  const type = numberType((base.type as NumberType).ir.scalar, lanes.length);
  const known = base.kind === 'variable' ? base.variable.known : base;
  if (known?.kind === 'constant')
    return constantOf(
      type,
      lanes.map((lane) => known.value.lanes[lane] ?? 0),
      at,
    );
  if (base.kind !== 'swizzle') return { kind: 'swizzle', type, at, lvalue: base.lvalue, base, lanes };
  const absent = (base.base.type as NumberType).ir.lanes;
  return { ...base, type, lanes: lanes.map((lane) => base.lanes[lane] ?? absent) };
}

/** Reports why a target cannot be changed, or records that it is. */
function isModifiable(checker: Checker, target: Expression, at: Token): boolean {
  const { type, lvalue } = target;
  const variable = owningVariable(target);
  const subject = variable?.name ? `'${variable.name}'` : 'the target';
  if (lvalue && type.kind === 'number' && type.isAtomic) {
    atomicMisuse(checker, type, at);
    return false;
  }
  let fault: string | undefined;
  if (!lvalue) fault = 'this expression is not an object that can be assigned to';
  else if (lvalue.space === 'constant') fault = `${subject} is in constant memory, which is read-only`;
  else if (lvalue.isConst) fault = `${subject} is const`;
  else if (type.kind === 'record' && type.hasConstMember) fault = `${subject} has a const member`;
  else if (type.kind === 'array' || type.kind === 'void' || isHandle(type)) {
    fault = `a value of type '${typeName(type)}' cannot be assigned to`;
  } else if (target.kind === 'swizzle' && new Set(target.lanes).size < target.lanes.length) {
    fault = 'a swizzle that repeats a lane cannot be assigned to';
  }
  if (variable && !fault) variable.assigned = true;
  const notes = variable?.name && lvalue ? [{ span: variable.at, message: `${subject} is declared here` }] : [];
  if (fault) checker.error('not-assignable', at, fault, { notes });
  return !fault;
}

/** `=` and the compound assignments. */
export function assign(checker: Checker, target: Expression, operator: Token, right: Expression): Expression {
  if (anyInvalid(target) || !isModifiable(checker, target, operator)) return invalid(operator);
  if (operator.text !== '=') return update(checker, target, operator, operator.text.slice(0, -1), right, false);
  const value = coerce(checker, right, target.type, operator, 'in this assignment');
  if (!accumulates(target, value)) checker.unset?.set(owningVariable(target));
  return { kind: 'assign', type: value.type.kind === 'error' ? value.type : target.type, at: operator, target, value };
}

/** Whether an assignment has the form `sum = sum + ...`, and so is no better than `+=` at giving `sum` a value. */
function accumulates(target: Expression, value: Expression): boolean {
  let first = value;
  while ('operand' in first) first = first.operand;
  return target.kind === 'variable' && first.kind === 'variable' && first.variable === target.variable;
}

/** `++` and `--`. */
export function increment(checker: Checker, target: Expression, operator: Token, postfix: boolean): Expression {
  const { type } = target;
  if (anyInvalid(target) || !isModifiable(checker, target, operator)) return invalid(operator);
  if (type.kind === 'record' || (isVector(type) && !isIntegral(type))) {
    return checker.error('invalid-operands', operator, `'${operator.text}' does not apply to '${typeName(type)}'`);
  }
  const one = constantOf(type.kind === 'number' && type !== BOOL ? numberType(type.ir.scalar) : INT, 1, operator);
  return update(checker, target, operator, operator.text[0], one, postfix);
}

function update(
  checker: Checker,
  target: Expression,
  at: Token,
  symbol: string,
  expression: Expression,
  yieldsPrevious: boolean,
): Expression {
  const { type } = target;
  const right = rvalue(checker, expression);
  const previous: Expression = { kind: 'placeholder', type, at };
  const operand: Expression = right.kind === 'constant' ? right : { kind: 'placeholder', type: right.type, at };
  checker.unset?.read(owningVariable(target), target.at);
  const old = target.lvalue?.isVolatile ? opaqueNode(previous) : previous;
  const value = coerce(checker, binary(checker, symbol, old, operand, at), type, at, 'in this assignment');
  if (anyInvalid(value)) return value;
  return { kind: 'assign', type, at, target, value, compound: { previous, operand, right, yieldsPrevious } };
}
