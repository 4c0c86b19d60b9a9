/**
 * Identities of integer operators. Sums are kept in the form `(terms) + constant`, so that two spellings of one
 * coordinate or address become one value, and a target can put the constant into its addressing.
 */

import type { Builder } from '../../ir/builder';
import { constant, constantNumber, u32, uniformLane } from '../../ir/constants';
import type { OperatorNode, Value } from '../../ir/nodes';
import { asNumeric, I32, U32 } from '../../ir/types';
import { type Range, type Ranges, wholeType } from './ranges';

const MOST_LOW_BITS = 4;

/** `value` as `rest + offset`, if it is one. */
export function splitConstant(value: Value): readonly [rest: Value, offset: Value] | undefined {
  return value.op === 'add' && value.args[1].op === 'const' ? [value.args[0], value.args[1]] : undefined;
}

/** A scalar of at most 32 bits as `base + constant`, with the constant signed. A constant has no base. */
export function asBasePlusConstant(value: Value): { readonly base?: Value; readonly constant: number } {
  if (value.op === 'const') return { constant: Number(value.lanes[0]) };
  const [base, term] = splitConstant(value) ?? [value, u32(0)];
  return { base, constant: (constantNumber(term) ?? 0) | 0 };
}

/** A constant operand of a commuting operator is second by now. */
export function simplifyInteger(b: Builder, node: OperatorNode, ranges: Ranges): Value | undefined {
  const [x, y] = node.args;
  const type = asNumeric(x.type);
  if (!y) return (node.op === 'neg' || node.op === 'not') && x.op === node.op ? x.args[0] : undefined;
  const lane = uniformLane(y);
  const k = lane === undefined ? undefined : Number(lane);
  const allOnes = lane !== undefined && lane === constant(type, -1).lanes[0];
  const left = splitConstant(x);
  const right = splitConstant(y);
  switch (node.op) {
    case 'add':
      if (k === 0) return x;
      if (y.op === 'const') return left && b.op('add', left[0], b.op('add', left[1], y));
      if (left) return b.op('add', b.op('add', left[0], y), left[1]);
      return right && b.op('add', b.op('add', x, right[0]), right[1]);
    case 'sub':
      if (x === y) return constant(type, 0);
      if (y.op === 'and' && y.args[0] === x && y.args[1].op === 'const') return b.op('and', x, b.op('not', y.args[1]));
      if (y.op === 'const') return b.op('add', x, b.op('neg', y));
      if (left) return b.op('add', b.op('sub', left[0], y), left[1]);
      if (right) return b.op('sub', b.op('sub', x, right[0]), right[1]);
      return x.op === 'add' && x.args.includes(y) ? x.args[x.args[0] === y ? 1 : 0] : undefined;
    case 'mul':
      if (k === 0) return y;
      if (k === 1) return x;
      if (k === undefined) return undefined;
      if (x.op === 'mul' && staysSmall(x.args[1], k)) return b.op('mul', x.args[0], b.op('mul', x.args[1], y));
      return left && staysSmall(left[1], k) ? b.op('add', b.op('mul', left[0], y), b.op('mul', left[1], y)) : undefined;
    case 'div':
    case 'rem': {
      if (k === 1) return node.op === 'div' ? x : constant(type, 0);
      const powerOfTwo = k !== undefined && k > 1 && k <= 2 ** 31 && (k & (k - 1)) === 0;
      if (!powerOfTwo || !(type.family === 'unsigned' || ranges.of(x).min >= 0)) return undefined;
      return node.op === 'div' ? b.op('shr', x, Math.log2(k)) : b.op('and', x, k - 1);
    }
    case 'and':
      if (k === 0) return y;
      if (allOnes || x === y) return x;
      return k === undefined ? undefined : simplifyMask(b, x, k, ranges);
    case 'or':
      return k === 0 || x === y ? x : allOnes ? y : undefined;
    case 'xor':
      return k === 0 ? x : x === y ? constant(type, 0) : undefined;
    case 'shl':
    case 'shr':
      if (k === 0 || uniformLane(x) === 0) return x;
      if (node.op === 'shl' && type.bits === 32 && k !== undefined && ranges.of(x).zeros + (k & 31) >= 32) {
        return constant(type, 0);
      }
      if (node.op === 'shr' || k === undefined || !left || !staysSmall(left[1], 2 ** (k & 31))) return undefined;
      return b.op('add', b.op('shl', left[0], y), b.op('shl', left[1], y));
    default:
      return simplifyOrder(node, ranges) ?? withoutLowBits(b, node, ranges);
  }
}

/** The WGSL emitter divides byte offsets back into indices term by term, which a wrapped constant would defeat. */
function staysSmall(value: Value, factor: number): boolean {
  const lane = uniformLane(value);
  return typeof lane === 'number' && Math.abs((lane | 0) * (factor | 0)) < 2 ** 28;
}

/** `(4 * x + 6) & ~3` is `4 * x + 4`. `cleared` are the bits that the mask lacks. */
function roundedDown(b: Builder, x: Value, cleared: number, ranges: Ranges): Value | undefined {
  if (x.type !== I32 && x.type !== U32) return undefined;
  const { base, constant: term } = asBasePlusConstant(x);
  return base && cleared < 2 ** ranges.of(base).zeros ? b.op('add', base, term & ~cleared) : undefined;
}

function simplifyMask(b: Builder, x: Value, mask: number, ranges: Ranges): Value | undefined {
  if (asNumeric(x.type).bits > 32) return undefined;
  if (mask < 0 || mask >= 2 ** 31) return roundedDown(b, x, ~mask, ranges);
  const { min, max } = ranges.of(x);
  if (min >= 0 && max <= mask && (mask & (mask + 1)) === 0) return x;
  const [rest, offset] = splitConstant(x) ?? [x, constant(asNumeric(x.type), 0)];
  return mask < 2 ** ranges.of(rest).zeros ? b.op('and', offset, mask) : undefined;
}

/** `4 * x + 3 < 4 * n` is `4 * x < 4 * n`, so that merged neighbours share their test of an aligned bound. */
function withoutLowBits(b: Builder, { op, args: [x, y] }: OperatorNode, ranges: Ranges): Value | undefined {
  if ((op !== 'lt' && op !== 'ge') || x.op !== 'add' || (x.type !== I32 && x.type !== U32)) return undefined;
  const { base, constant: term } = asBasePlusConstant(x);
  const low = base ? term & (2 ** Math.min(ranges.of(base).zeros, ranges.of(y).zeros, MOST_LOW_BITS) - 1) : 0;
  return low === 0 ? undefined : b.op(op, b.op('sub', x, low), y);
}

/** For `id + 1` and `id + 3`, where neither can wrap: ranges that compare as the two do, here just 1 and 3. */
function relativeRanges(x: Value, y: Value, ranges: Ranges): readonly [Range, Range] | undefined {
  if ((x.type !== I32 && x.type !== U32) || (x.op !== 'add' && y.op !== 'add')) return undefined;
  const [left, right] = [asBasePlusConstant(x), asBasePlusConstant(y)];
  if (!left.base || left.base !== right.base) return undefined;
  const { min, max } = ranges.of(left.base);
  const whole = wholeType(asNumeric(x.type));
  if ([left, right].some((sum) => min + sum.constant < whole.min || max + sum.constant > whole.max)) return undefined;
  const exactly = (value: number): Range => ({ min: value, max: value, zeros: 0 });
  return [exactly(left.constant), exactly(right.constant)];
}

/** Comparisons, `min` and `max` whose operands' ranges settle them. */
function simplifyOrder(node: OperatorNode, ranges: Ranges): Value | undefined {
  const swapped = node.op === 'gt' || node.op === 'ge';
  const [x, y] = swapped ? node.args.toReversed() : node.args;
  const [a, c] = relativeRanges(x, y, ranges) ?? [ranges.of(x), ranges.of(y)];
  const atMost = x === y || a.max <= c.min;
  const atLeast = x === y || a.min >= c.max;
  const [below, above] = [a.max < c.min, a.min > c.max];
  const answer = (yes: boolean, no: boolean): Value | undefined =>
    yes || no ? constant(asNumeric(node.type), yes ? 1 : 0) : undefined;
  switch (node.op) {
    case 'min':
      return atMost ? x : atLeast ? y : undefined;
    case 'max':
      return atLeast ? x : atMost ? y : undefined;
    case 'eq':
      return answer(x === y, below || above);
    case 'ne':
      return answer(below || above, x === y);
    case 'lt':
    case 'gt':
      return answer(below, atLeast);
    default:
      return answer(atMost, above);
  }
}
