/** Address constants, and what else may initialise constant data (C99, "Constant expressions"). */
import type { Constant } from '../../ir/nodes';
import { type Expression, hasStaticStorage, type VariableSymbol } from '../tree';
import { isAggregate, isInteger, sizeOf } from '../types';
import { scalarValue } from './fold';

/** A number of bytes into a `constant` or `global` variable or, without one, a plain number such as null. */
interface StaticAddress {
  readonly variable: VariableSymbol | undefined;
  readonly offset: number;
}

export function staticAddress(pointer: Expression): StaticAddress | undefined {
  let offset = 0;
  // Alternates between pointer values and the objects that they are the address of.
  let isObject = false;
  for (let node = pointer; ; ) {
    if (isObject && node.kind === 'variable') {
      return hasStaticStorage(node.variable) ? { variable: node.variable, offset } : undefined;
    }
    if (node.kind === (isObject ? 'dereference' : 'address')) {
      isObject = !isObject;
      node = node.base;
    } else if (isObject && node.kind === 'member') {
      offset += node.offset;
      node = node.base;
    } else if (isObject && node.kind === 'element') {
      offset += (Number(scalarValue(node.index)) | 0) * sizeOf(node.type);
      if (node.index.kind !== 'constant') return undefined;
      node = node.base;
    } else if (node.kind === 'offset') {
      const [base, bytes] =
        node.operand.type.kind === 'pointer' ? [node.operand, node.right] : [node.right, node.operand];
      if (bytes.kind !== 'constant') return undefined;
      offset += Number(scalarValue(bytes)) | 0;
      node = base;
    } else if (node.kind === 'convert' && node.type.kind === 'pointer') {
      node = node.operand;
    } else {
      return node.kind === 'constant' ? { variable: undefined, offset: offset + Number(scalarValue(node)) } : undefined;
    }
  }
}

/** The bytes that a pointer leads to, if they are known: `"text"`, or `name` after `constant char name[] = "text";`. */
export function constantString(pointer: Expression): readonly number[] | undefined {
  const { variable, offset = 0 } = staticAddress(initialValue(pointer) ?? pointer) ?? {};
  if (!variable?.initializer || !isReadOnly(variable) || offset < 0) return undefined;
  if (variable.bytes) return variable.bytes.slice(offset);
  const bytes = new Uint8Array(sizeOf(variable.declared.type));
  for (const part of variable.initializer) {
    const byte = part.value && sizeOf(part.type) === 1 ? scalarValue(part.value) : undefined;
    if (byte === undefined) return undefined;
    bytes[part.offset] = Number(byte);
  }
  return [...bytes.subarray(offset)];
}

const isReadOnly = ({ declared }: VariableSymbol): boolean => declared.isConst || declared.space === 'constant';

/** Of a variable that keeps it. */
function initialValue(expression: Expression): Expression | undefined {
  const keepsIt = expression.kind === 'variable' && isReadOnly(expression.variable);
  return keepsIt ? expression.variable.initializer?.[0]?.value : undefined;
}

export function isNullPointer(expression: Expression): boolean {
  const { type } = expression;
  const cast = expression.kind === 'convert' && type.kind === 'pointer' && type.target.type.kind === 'void';
  const inner = cast ? expression.operand : expression;
  return inner.kind === 'constant' && isInteger(inner.type) && !scalarValue(inner);
}

/** A constant with the bytes of this number. It may have another type: a NaN's payload survives only as an integer. */
export function staticBits(expression: Expression): Constant | undefined {
  const inner = expression.kind === 'bitcast' ? expression.operand : expression;
  return inner.kind === 'constant' ? inner.value : undefined;
}

export function isStatic(expression: Expression): boolean {
  const { type } = expression;
  if (type.kind === 'pointer') return staticAddress(expression) !== undefined;
  if (isAggregate(type)) return expression.kind === 'variable' && isInitializedData(expression.variable);
  return type.kind === 'error' || staticBits(expression) !== undefined;
}

/** A string, or a compound literal at program scope. */
const isInitializedData = (variable: VariableSymbol): boolean =>
  variable.declared.space === 'constant' && variable.name === '';
