/** What is known of a scalar integer of up to 32 bits from how it was computed: its bounds, and its low zero bits. */

import { constantNumber } from '../../ir/constants';
import type { Node, Value } from '../../ir/nodes';
import { isInteger, type NumericType } from '../../ir/types';
import type { Size3 } from '../../variant';

export interface Range {
  readonly min: number;
  readonly max: number;
  /** How many of the lowest bits are zero. */
  readonly zeros: number;
}

const UNKNOWN: Range = { min: Number.NEGATIVE_INFINITY, max: Number.POSITIVE_INFINITY, zeros: 0 };
/** The runtime refuses a global size of 2^31 or more. */
const LARGEST_ID = 2 ** 31 - 1;

/** Ranges are recorded as nodes are made, arguments first, so that asking for one is a lookup. */
export class Ranges {
  private readonly known = new Map<Value, Range>();

  constructor(
    private readonly localSize?: Size3,
    private readonly largestId = LARGEST_ID,
  ) {}

  of(value: Value): Range {
    const { type } = value;
    if (!isInteger(type) || type.lanes > 1 || type.bits > 32) return UNKNOWN;
    const exact = constantNumber(value);
    if (exact !== undefined)
      return { min: exact, max: exact, zeros: exact === 0 ? 32 : 31 - Math.clz32(exact & -exact) };
    return this.known.get(value) ?? wholeType(type);
  }

  record(node: Node): void {
    const { type } = node;
    if (!isInteger(type) || type.lanes > 1 || type.bits > 32) return;
    const range = this.derive(node, type);
    if (!range) return;
    const whole = wholeType(type);
    const fits = range.min >= whole.min && range.max <= whole.max;
    if (fits || range.zeros > 0) this.known.set(node, fits ? range : { ...whole, zeros: range.zeros });
  }

  /** For a fact about a value that does not follow from its arguments. */
  assumeZeros(value: Value, zeros: number): void {
    this.known.set(value, { ...this.of(value), zeros });
  }

  /** The range before wrapping. */
  private derive(node: Node, type: NumericType): Range | undefined {
    if (node.op === 'id') {
      const size = node.id === 'local' ? this.localSize?.[node.dimension] : undefined;
      return { min: 0, max: size ? size - 1 : this.largestId, zeros: 0 };
    }
    if (node.args.length === 0) return undefined;
    const offset = node.op === 'select' ? 1 : 0;
    const a = this.of(node.args[offset]);
    if (node.op === 'convert') return node.args[0].type.name === 'bool' ? { min: 0, max: 1, zeros: 0 } : a;
    if (node.args.length < 2) return undefined;
    const b = this.of(node.args[offset + 1]);
    const common = Math.min(a.zeros, b.zeros);
    const shift = b.min === b.max ? b.min & (type.bits - 1) : undefined;
    switch (node.op) {
      case 'add':
        return { min: a.min + b.min, max: a.max + b.max, zeros: common };
      case 'sub':
        return { min: a.min - b.max, max: a.max - b.min, zeros: common };
      case 'mul': {
        const products = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max];
        return { min: Math.min(...products), max: Math.max(...products), zeros: Math.min(32, a.zeros + b.zeros) };
      }
      case 'shl':
        if (shift === undefined) return undefined;
        return { min: a.min * 2 ** shift, max: a.max * 2 ** shift, zeros: Math.min(32, a.zeros + shift) };
      case 'shr':
        if (shift === undefined) return undefined;
        return { min: Math.floor(a.min / 2 ** shift), max: Math.floor(a.max / 2 ** shift), zeros: 0 };
      case 'div':
        return a.min >= 0 && b.min > 0 ? { min: 0, max: Math.floor(a.max / b.min), zeros: 0 } : undefined;
      case 'rem':
        return b.min > 0 ? { min: a.min >= 0 ? 0 : 1 - b.max, max: b.max - 1, zeros: 0 } : undefined;
      case 'and': {
        const zeros = Math.max(a.zeros, b.zeros);
        const max = Math.min(a.min >= 0 ? a.max : UNKNOWN.max, b.min >= 0 ? b.max : UNKNOWN.max);
        return Number.isFinite(max) ? { min: 0, max: max - (max % 2 ** zeros), zeros } : { ...UNKNOWN, zeros };
      }
      case 'or':
      case 'xor':
        if (a.min < 0 || b.min < 0) return undefined;
        return { min: 0, max: 2 ** (32 - Math.clz32(Math.max(a.max, b.max))) - 1, zeros: common };
      case 'min':
        return { min: Math.min(a.min, b.min), max: Math.min(a.max, b.max), zeros: common };
      case 'max':
        return { min: Math.max(a.min, b.min), max: Math.max(a.max, b.max), zeros: common };
      case 'select':
        return { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max), zeros: common };
      default:
        return undefined;
    }
  }
}

export function wholeType({ family, bits }: NumericType): Range {
  return family === 'signed'
    ? { min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1, zeros: 0 }
    : { min: 0, max: 2 ** bits - 1, zeros: 0 };
}
