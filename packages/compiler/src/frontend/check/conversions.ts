/** Implicit conversions and casts (OpenCL C, "Conversions and Type Casting"). */
import type { NumericType } from '../../ir/types';
import type { Token } from '../preprocess/token';
import type { Expression, VariableSymbol } from '../tree';
import {
  type AddressSpace,
  BOOL,
  INT,
  isComplete,
  isInteger,
  isScalar,
  isVector,
  type NumberType,
  numberType,
  type PointerType,
  pointerTo,
  qualified,
  sameType,
  sizeOf,
  type Type,
  typeName,
  UINT,
  unqualified,
} from '../types';
import { anyInvalid, type Checker, invalid } from './checker';
import { bitcastNode, constantOf, convertNode, opaqueNode, unaryNode, vectorNode } from './fold';
import { isNullPointer, staticAddress } from './static-values';
import { warnOfWrappedSize } from './wrapped-size';

/** The variable of which an lvalue is a part, unless it is reached through a pointer. */
export function owningVariable(lvalue: Expression): VariableSymbol | undefined {
  let node = lvalue;
  while (node.kind === 'member' || node.kind === 'element' || node.kind === 'swizzle') node = node.base;
  return node.kind === 'variable' || node.kind === 'literal' ? node.variable : undefined;
}

/** A pointer to `type` at the start of an object. */
export function addressNode(checker: Checker, base: Expression, type: Type, at: Token): Expression {
  const variable = owningVariable(base);
  checker.unset?.set(variable);
  if (variable) variable.addressTaken = true;
  const target = qualified(type, base.lvalue ?? { ...unqualified(type), space: 'private' });
  return { kind: 'address', type: pointerTo(target), at, base };
}

/** An expression used for its value: an array becomes a pointer, and a known constant its value. */
export function rvalue(checker: Checker, expression: Expression): Expression {
  const { type, at } = expression;
  if (expression.kind === 'constant') return expression;
  if (expression.kind === 'variable' && expression.variable.known) return { ...expression.variable.known, at };
  if (type.kind === 'array') return addressNode(checker, expression, type.element, at);
  if (type.kind === 'record' && !isComplete(type)) {
    return checker.error('incomplete-type', at, `'${type.name}' is declared but not defined`);
  }
  checker.checkValueType(type, at);
  if (!expression.lvalue) return expression;
  if (type.kind === 'number' && type.isAtomic) return atomicMisuse(checker, type, at);
  checker.unset?.read(owningVariable(expression), at);
  return expression.lvalue.isVolatile ? opaqueNode(expression) : expression;
}

export function atomicMisuse(checker: Checker, type: NumberType, at: Token): Expression {
  return checker.error('invalid-operands', at, `only the atomic functions can use an '${type.name}'`, {
    help: 'use atomic_load, atomic_store or atomic_init',
  });
}

/** Converts between numbers of one width, or from a scalar to every lane of a vector. */
export function convertNumber(value: Expression, to: NumberType): Expression {
  const from = (value.type as NumberType).ir;
  if (from === to.ir) return value;
  if (from.lanes === to.ir.lanes) return convertNode(value, to);
  // "true" fills a lane with ones.
  const scalar = from.scalar === 'bool' ? unaryNode('neg', convertNode(value, INT), value.at) : value;
  return vectorNode(to, [convertNumber(scalar, numberType(to.ir.scalar))], value.at);
}

/** The integer promotions. Vectors have none. */
export function promoted(type: NumberType): NumberType {
  return type.ir.lanes === 1 && type.ir.family !== 'float' && type.ir.bits < 32 ? INT : type;
}

/** Floats outrank integers, wider types narrower ones, and unsigned types signed ones. */
export function rank({ family, bits }: NumericType): number {
  return (family === 'float' ? 1000 : 0) + bits * 2 + (family === 'unsigned' ? 1 : 0);
}

/** A scalar or pointer as a `bool`. */
export function truthValue(checker: Checker, expression: Expression, at: Token = expression.at): Expression {
  const value = rvalue(checker, expression);
  if (anyInvalid(value)) return value;
  if (value.type.kind === 'pointer') return convertNode(pointerBits(value), BOOL);
  if (isScalar(value.type)) return convertNumber(value, BOOL);
  return checker.error('invalid-conversion', at, `a condition must be a scalar, not '${typeName(value.type)}'`, {
    help: isVector(value.type) ? 'reduce a vector comparison with any() or all()' : undefined,
  });
}

/** A pointer as a `uint`. It is a constant for the usual spelling of `offsetof`. */
export function pointerBits(pointer: Expression): Expression {
  const address = staticAddress(pointer);
  return address && !address.variable ? constantOf(UINT, address.offset, pointer.at) : convertNode(pointer, UINT);
}

/** Whether a pointer into `from` may be used as one into `to`. In the library, `constant` data passes for `const`. */
export function spaceFits(from: AddressSpace | undefined, to: PointerType, builtin: boolean): boolean {
  const { space, isConst } = to.target;
  return from === space || (space === 'generic' && (from !== 'constant' || (builtin && isConst)));
}

/** Converts as if by assignment. `purpose` ends the sentence of an error: "in this assignment". */
export function coerce(checker: Checker, expression: Expression, to: Type, at: Token, purpose: string): Expression {
  const value = rvalue(checker, expression);
  const from = value.type;
  if (from.kind === 'error' || to.kind === 'error') return invalid(at);
  if (from.kind === 'number' && to.kind === 'number' && (from.ir === to.ir || from.ir.lanes === 1)) {
    warnOfWrappedSize(checker, value, to);
    return convertNumber(value, to);
  }
  if (sameType(from, to) && to.kind !== 'void') return value;
  const change = (): string => `'${typeName(from)}' to '${typeName(to)}' ${purpose}`;
  if (to.kind === 'pointer' && isNullPointer(value)) return convertNode(constantOf(UINT, 0, at), to);
  if (to.kind === 'pointer' && from.kind === 'pointer') {
    // On a 3.0 device without the generic address space, `int *` and `private int *` are one type.
    const isPortable =
      checker.dialect.version === 300 && from.target.space === 'generic' && to.target.space === 'private';
    if (!checker.dialect.isLibrary && !isPortable && !spaceFits(from.target.space, to, false)) {
      return spaceError(checker, from, to, at);
    }
    if (!targetsAgree(from, to)) checker.warn(at, `converting ${change()} changes the type pointed to`);
    else if (from.target.isConst && !to.target.isConst && to.target.space !== 'constant') {
      checker.warn(at, `converting ${change()} drops 'const'`);
    }
    return convertNode(value, to);
  }
  if (from.kind === 'pointer' && to === BOOL) return truthValue(checker, value);
  if ((from.kind === 'pointer' && isInteger(to)) || (to.kind === 'pointer' && isInteger(from))) {
    checker.warn(at, `converting ${change()} needs a cast`);
    return cast(checker, value, to, at);
  }
  if (to.kind === 'sampler' && isInteger(from)) {
    if (value.kind === 'constant') return convertNode(convertNumber(value, INT), to);
    return checker.error('not-constant', at, 'a sampler must be a constant or a parameter');
  }
  return checker.error('invalid-conversion', at, `cannot convert ${change()}`, { help: vectorHelp(from, to) });
}

export function targetsAgree(a: PointerType, b: PointerType): boolean {
  return a.target.type.kind === 'void' || b.target.type.kind === 'void' || sameType(a.target.type, b.target.type);
}

export function spaceError(checker: Checker, from: PointerType, to: PointerType, at: Token): Expression {
  const spaces = `a pointer to ${from.target.space} memory cannot become one to ${to.target.space} memory`;
  return checker.error('address-space', at, `${spaces} ('${typeName(from)}' to '${typeName(to)}')`, {
    help: to.target.space === 'private' ? `write '${from.target.space}' before the type pointed to` : undefined,
  });
}

function vectorHelp(from: Type, to: Type): string | undefined {
  if (from.kind !== 'number' || to.kind !== 'number') return undefined;
  if (from.ir.lanes === to.ir.lanes) return `use convert_${numberType(to.ir.scalar, to.ir.lanes).name}()`;
  return from.ir.lanes > to.ir.lanes
    ? `choose lanes, as in '.${to.ir.lanes > 4 ? 'lo' : 'xyzw'.slice(0, to.ir.lanes)}'`
    : undefined;
}

export function cast(checker: Checker, expression: Expression, to: Type, at: Token): Expression {
  // `(void)x` marks a variable as unused, and does not read it.
  if (to.kind === 'void' && expression.kind === 'variable') return convertNode(constantOf(INT, 0, at), to);
  const value = rvalue(checker, expression);
  const from = value.type;
  if (from.kind === 'error' || to.kind === 'error') return invalid(at);
  if (to.kind === 'void' || (sameType(from, to) && to.kind !== 'image')) return convertNode(value, to, at);
  if (from.kind === 'number' && to.kind === 'number') {
    if (from.ir.lanes === 1 || (checker.dialect.isLibrary && from.ir.lanes === to.ir.lanes)) {
      warnOfWrappedSize(checker, value, to);
      return convertNumber(value, to);
    }
  } else if (from.kind === 'pointer' && to.kind === 'pointer') {
    const fits = spaceFits(from.target.space, to, false) || spaceFits(to.target.space, from, false);
    if (fits || checker.dialect.isLibrary || isNullPointer(value)) return convertNode(value, to, at);
    return spaceError(checker, from, to, at);
  } else if (from.kind === 'pointer' && to.kind === 'number' && isInteger(to)) {
    return convertNumber(pointerBits(value), to);
  } else if (to.kind === 'pointer' && isInteger(from)) {
    return convertNode(convertNumber(value, UINT), to, at);
  } else if (to.kind === 'sampler') {
    return coerce(checker, value, to, at, 'in this cast');
  }
  return checker.error('invalid-conversion', at, `cannot cast '${typeName(from)}' to '${typeName(to)}'`, {
    help: vectorHelp(from, to),
  });
}

/** `as_T(x)`. */
export function reinterpret(checker: Checker, expression: Expression, to: NumberType, at: Token): Expression {
  const operand = rvalue(checker, expression);
  const value = operand.type.kind === 'pointer' ? pointerBits(operand) : operand;
  const from = value.type;
  if (from.kind === 'error') return value;
  if (from.kind === 'number' && from !== BOOL && sizeOf(from) === sizeOf(to)) return bitcastNode(value, to, at);
  const sizes = `${sizeOf(from)} bytes and ${sizeOf(to)}`;
  return checker.error('invalid-conversion', at, `cannot reinterpret '${typeName(from)}' as '${to.name}' (${sizes})`);
}

/** `(float4)(a, b, c)` and `float4 v = {a, b, c}`. */
export function vectorLiteral(
  checker: Checker,
  type: NumberType,
  operands: readonly Expression[],
  at: Token,
): Expression {
  let lanes = 0;
  const parts = operands.map((operand) => {
    const width = operand.type.kind === 'number' ? operand.type.ir.lanes : 1;
    lanes += width;
    return coerce(checker, operand, numberType(type.ir.scalar, width), operand.at, `in this '${type.name}'`);
  });
  if (parts.some((part) => anyInvalid(part))) return invalid(at);
  if (lanes === type.ir.lanes) return vectorNode(type, parts, at);
  return checker.error('invalid-initializer', at, `'${type.name}' needs ${type.ir.lanes} elements, not ${lanes}`);
}

/** The value of an integer constant expression. `what` names it in an error. */
export function constantInteger(checker: Checker, expression: Expression, at: Token, what: string): bigint | undefined {
  const value = rvalue(checker, expression);
  if (value.kind === 'constant' && isInteger(value.type)) return BigInt(value.value.lanes[0]);
  if (!anyInvalid(value)) checker.error('not-constant', at, `${what} must be an integer constant`);
  return undefined;
}

/** Evaluates an expression once, for `use` to mention as often as it likes: `({ T once = value; use(once); })`. */
export function evaluatedOnce(value: Expression, use: (once: Expression) => Expression): Expression {
  const { type, at } = value;
  if (value.kind === 'constant' || value.kind === 'error') return use(value);
  const declared = { ...unqualified(type), space: 'private' } as const;
  const variable: VariableSymbol = {
    kind: 'variable',
    name: 'once',
    at,
    declared,
    initializer: [{ offset: 0, type, value }],
  };
  const result = use({ kind: 'variable', type, at, variable });
  return { kind: 'statements', type: result.type, at, body: { kind: 'declare', variable }, result };
}
