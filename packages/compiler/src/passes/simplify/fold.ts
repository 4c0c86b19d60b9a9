/** Evaluates operators and casts on constants, with the meanings that `ir/operators.ts` and `ir/nodes.ts` give. */

import { roundToEven } from '@texelcl/formats';
import { constant, fitLane, readConstant, writeConstant } from '../../ir/constants';
import type { Constant, Lane } from '../../ir/nodes';
import type { Operator } from '../../ir/operators';
import type { NumericType } from '../../ir/types';

export function foldOperator(op: Operator, result: NumericType, args: readonly Constant[]): Constant {
  const [{ type, lanes }, second, third] = args;
  return constant(
    result,
    lanes.map((a, index) => {
      const b = second?.lanes[index] ?? 0;
      const order = compareLanes(op, a, b);
      if (order !== undefined) return order;
      if (type.family === 'float') return foldFloat(op, type, Number(a), Number(b), Number(third?.lanes[index]));
      return typeof a === 'bigint' ? foldWide(op, a, BigInt(b)) : foldInteger(op, type, a, Number(b));
    }),
  );
}

/** For a comparison, `min` or `max`. */
export function compareLanes(op: Operator, a: Lane, b: Lane): Lane | undefined {
  switch (op) {
    case 'eq':
      return Number(a === b);
    case 'ne':
      return Number(a !== b);
    case 'lt':
      return Number(a < b);
    case 'le':
      return Number(a <= b);
    case 'gt':
      return Number(a > b);
    case 'ge':
      return Number(a >= b);
    case 'min':
      return b < a ? b : a;
    case 'max':
      return b > a ? b : a;
    default:
      return undefined;
  }
}

type FloatRule = (a: number, b: number, c: number) => number;
const FLOAT_RULES: Partial<Record<Operator, FloatRule>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  // It may round twice. The simplifier folds no `fma`, and the CPU's samples of a launch are only estimates.
  fma: (a, b, c) => a * b + c,
  neg: (a) => -a,
  opaque: (a) => a,
  fmin: (a, b) => (Number.isNaN(a) || b < a ? b : a),
  fmax: (a, b) => (Number.isNaN(a) || b > a ? b : a),
  abs: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  rint: (a) => (a === 0 || !Number.isFinite(a) ? a : Math.sign(a) * Math.abs(roundToEven(a))),
  sqrt: Math.sqrt,
  rsqrt: (a) => 1 / Math.sqrt(a),
  exp2: (a) => 2 ** a,
  log2: Math.log2,
  sin: Math.sin,
  cos: Math.cos,
};

function foldFloat(op: Operator, type: NumericType, a: number, b: number, c: number): number {
  const result = op === 'mad' ? Number(fitLane(type.scalar, a * b)) + c : (FLOAT_RULES[op] as FloatRule)(a, b, c);
  // The processor's own NaN may have its sign bit set, which a later bitcast would show.
  return Number.isNaN(result) ? Number.NaN : result;
}

function foldInteger(op: Operator, type: NumericType, a: number, b: number): number {
  switch (op) {
    case 'add':
      return a + b;
    case 'sub':
      return a - b;
    case 'mul':
      return Math.imul(a, b);
    case 'div':
      return b === 0 ? a : Math.trunc(a / b);
    case 'rem':
      return b === 0 ? 0 : a % b;
    case 'neg':
      return -a;
    case 'abs':
      return Math.abs(a);
    case 'and':
      return a & b;
    case 'or':
      return a | b;
    case 'xor':
      return a ^ b;
    case 'not':
      return type.family === 'bool' ? a ^ 1 : ~a;
    case 'shl':
      return a << (b & (type.bits - 1));
    case 'shr':
      return type.family === 'signed' ? a >> (b & (type.bits - 1)) : a >>> (b & (type.bits - 1));
    case 'clz':
      return Math.clz32(a);
    case 'ctz':
      return a === 0 ? 32 : 31 - Math.clz32(a & -a);
    default:
      return (a >>> 0).toString(2).replaceAll('0', '').length;
  }
}

function foldWide(op: Operator, a: bigint, b: bigint): bigint {
  switch (op) {
    case 'add':
      return a + b;
    case 'sub':
      return a - b;
    case 'mul':
      return a * b;
    case 'div':
      return b === 0n ? a : a / b;
    case 'rem':
      return b === 0n ? 0n : a % b;
    case 'neg':
      return -a;
    case 'abs':
      return a < 0n ? -a : a;
    case 'and':
      return a & b;
    case 'or':
      return a | b;
    case 'xor':
      return a ^ b;
    case 'not':
      return ~a;
    case 'shl':
      return a << (b & 63n);
    default:
      return a >> (b & 63n);
  }
}

export function foldConvert(type: NumericType, value: Constant): Constant {
  if (value.type.family !== 'float' || type.family === 'float' || type.family === 'bool') {
    return constant(type, value.lanes);
  }
  // OpenCL allows any result out of range. Saturating is what both targets do at run time.
  const bits = BigInt(type.bits);
  const signed = type.family === 'signed';
  const [low, high] = signed ? [-(1n << (bits - 1n)), (1n << (bits - 1n)) - 1n] : [0n, (1n << bits) - 1n];
  return constant(
    type,
    value.lanes.map((lane) => (lane <= low ? low : lane >= high ? high : lane)),
  );
}

const scratch = new DataView(new ArrayBuffer(128));

export function foldBitcast(type: NumericType, value: Constant): Constant | undefined {
  writeConstant(scratch, 0, value);
  return readConstant(scratch, 0, type);
}
