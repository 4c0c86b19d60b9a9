/** Divides byte offsets by their structure, so that the `i * 4` of `x[i]` becomes `i` again and not `(i * 4) >> 2`. */

import type { Builder } from '../ir/builder';
import { constantNumber, u32 } from '../ir/constants';
import type { Value } from '../ir/nodes';
import { I32, type NumericType, type Type, U32 } from '../ir/types';

/** `bytes + Σ value * factor`, modulo 2³². */
interface Sum {
  bytes: number;
  readonly terms: { readonly value: Value; readonly factor: number }[];
}

const MAX_DEPTH = 8;
const MAX_ALIGN = 16;
/** A factor this large has few bits left to divide. */
const LARGE = 2 ** 28;

/** The power of two, up to 16, that is known to divide an offset. */
export function knownAlignment(offset: Value): number {
  return 2 ** Math.min(trailingZeros(offset, MAX_DEPTH), Math.log2(MAX_ALIGN));
}

/** `offset % divisor`, where that is a constant. The divisor is a power of two. */
export function knownRemainder(offset: Value, divisor: number): number | undefined {
  const { bytes, terms } = asSum(offset);
  const divisible = terms.every(({ value, factor }) => (factor * knownAlignment(value)) % divisor === 0);
  return divisible ? bytes & (divisor - 1) : undefined;
}

/**
 * `floor(offset / divisor)` for a power of two, as an i32 or a u32, whichever takes fewer conversions. Where the
 * offset's terms add up to 2³² or more, it keeps high bits that the offset has lost: see `wrapIndex`.
 */
export function quotient(builder: Builder, offset: Value, divisor: number): Value {
  const shift = Math.log2(divisor);
  if (offset.op === 'const') return u32(Number(offset.lanes[0]) >>> shift);
  if (offset.op === 'and' && ((constantNumber(offset.args[1]) ?? 0) | (divisor - 1)) === -1) {
    return quotient(builder, offset.args[0], divisor);
  }
  const { bytes, terms } = asSum(offset);
  const whole = terms.filter(({ factor }) => factor % divisor === 0);
  if (whole.length === 0) return builder.op('shr', offset, shift);
  const scaled = whole.map(({ value, factor }) => ({ value, factor: factor / divisor }));
  const rest = terms.filter((term) => !whole.includes(term));
  if (rest.length > 0) {
    // This part alone may be negative: a pointer can stand before its buffer.
    const part = evaluate(builder, { bytes: bytes & (divisor - 1), terms: rest }, I32);
    scaled.push({ value: builder.op('shr', part, shift), factor: 1 });
  }
  return evaluate(builder, { bytes: bytes >> shift, terms: scaled }, scaled[0].value.type === I32 ? I32 : U32);
}

/** Wraps an index where a 32-bit byte offset would. */
export function wrapIndex(builder: Builder, index: Value, unitBytes: number): Value {
  const mask = 2 ** 32 / unitBytes - 1;
  if (index.op === 'const') return u32(Number(index.lanes[0]) & mask);
  const isShiftedOffset =
    index.op === 'shr' && index.type === U32 && constantNumber(index.args[1]) === Math.log2(unitBytes);
  return isShiftedOffset ? index : builder.op('and', index, mask);
}

/** An offset or index plus a constant. */
export function advance(builder: Builder, value: Value, amount: number): Value {
  if (amount === 0) return value;
  return value.op === 'const' ? u32(Number(value.lanes[0]) + amount) : builder.op('add', value, amount);
}

const isWord = (type: Type): boolean => type === I32 || type === U32;

function asSum(offset: Value): Sum {
  const sum: Sum = { bytes: 0, terms: [] };
  const add = (value: Value, factor: number, depth: number): void => {
    const args = 'args' in value && depth > 0 ? value.args : [];
    const [first, second] = args;
    const scale = second && constantNumber(second);
    // Once a value is scaled it is the program's own index, which is best left as it was written.
    const unscaled = Math.abs(factor) === 1;
    if (value.op === 'const') sum.bytes = (sum.bytes + Math.imul(Number(value.lanes[0]), factor)) | 0;
    else if ((value.op === 'convert' || value.op === 'bitcast') && first && isWord(first.type)) {
      add(first, factor, depth - 1);
    } else if (
      (value.op === 'add' || value.op === 'sub') &&
      first &&
      (unscaled || (factor % MAX_ALIGN !== 0 && hasScaledPart(value)))
    ) {
      add(first, factor, depth - 1);
      add(second, value.op === 'sub' ? -factor : factor, depth - 1);
    } else if ((value.op === 'mul' || value.op === 'shl') && scale !== undefined && factor % MAX_ALIGN !== 0) {
      const product = factor * (value.op === 'mul' ? scale | 0 : 2 ** (scale & 31));
      if (Math.abs(product) < LARGE) add(first, product, depth - 1);
      else sum.terms.push({ value, factor });
    } else sum.terms.push({ value, factor });
  };
  add(offset, 1, MAX_DEPTH);
  return sum;
}

/** Whether it is like the `4 * i + 1` of `x[4 * i + 1]`, whose parts tell the element and the lane. */
function hasScaledPart(sum: Value): boolean {
  return 'args' in sum && sum.args.some((arg) => arg.op !== 'const' && trailingZeros(arg, MAX_DEPTH) > 0);
}

function evaluate(builder: Builder, { bytes, terms }: Sum, type: NumericType): Value {
  const total = terms
    .map(({ value, factor }) => {
      const converted = builder.convert(type, value);
      return factor === 1 ? converted : builder.op('mul', converted, factor);
    })
    .reduce((sum, term) => builder.op('add', sum, term));
  return bytes === 0 ? total : builder.op(bytes < 0 ? 'sub' : 'add', total, Math.abs(bytes));
}

function trailingZeros(value: Value, depth: number): number {
  if (!isWord(value.type)) return 0;
  if (value.op === 'const') {
    const lane = Number(value.lanes[0]);
    return lane === 0 ? 32 : 31 - Math.clz32(lane & -lane);
  }
  if (depth === 0 || value.op === 'param') return 0;
  const of = (index: number): number => trailingZeros(value.args[index], depth - 1);
  switch (value.op) {
    case 'convert':
    case 'bitcast':
      return of(0);
    case 'add':
    case 'sub':
      return Math.min(of(0), of(1));
    case 'select':
      return Math.min(of(1), of(2));
    case 'mul':
      return of(0) + of(1);
    case 'shl':
      return of(0) + ((constantNumber(value.args[1]) ?? 0) & 31);
    case 'and':
      return Math.max(of(0), of(1));
    default:
      return 0;
  }
}
