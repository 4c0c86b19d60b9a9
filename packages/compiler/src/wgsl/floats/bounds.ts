/** What is known of a float from how it was computed: the interval that all its lanes lie in, and whether one may be NaN. */

import { constantNumber } from '../../ir/constants';
import type { MemoryNode, Node, Value } from '../../ir/nodes';
import { asNumeric, isFloat } from '../../ir/types';
import { IMAGE_RECORD } from '../../launch-block';
import type { ShaderContext } from '../context';

export interface Bounds {
  readonly min: number;
  readonly max: number;
  readonly nan: boolean;
}

const ANY: Bounds = { min: Number.NEGATIVE_INFINITY, max: Number.POSITIVE_INFINITY, nan: true };
const MAX_DEPTH = 12;
/** Covers the rounding of one operation, fused or not. */
const ROUNDING_SLACK = 2 ** -20;
const LARGEST_FLOAT = 2 ** 128 * (1 - 2 ** -24);
/** The last float below 2³¹. No allocation has room for an image that is longer. */
const LARGEST_IMAGE_SIZE = 2 ** 31 - 128;
const IMAGE_SIZES: readonly number[] = [
  IMAGE_RECORD.width,
  IMAGE_RECORD.height,
  IMAGE_RECORD.depth,
  IMAGE_RECORD.array_size,
];

const between = (min: number, max: number): Bounds => ({ min, max, nan: false });

export const isFiniteFloat = ({ min, max, nan }: Bounds): boolean =>
  !nan && min >= -LARGEST_FLOAT && max <= LARGEST_FLOAT;

export class FloatBounds {
  private readonly known = new Map<Value, Bounds>();

  constructor(private readonly context: ShaderContext) {}

  of(value: Value, depth = MAX_DEPTH): Bounds {
    if (value.op === 'const') {
      const numbers = value.lanes.map(Number).filter((lane) => !Number.isNaN(lane));
      return { min: Math.min(...numbers), max: Math.max(...numbers), nan: numbers.length < value.lanes.length };
    }
    if (value.op === 'param' || depth === 0) return ANY;
    const bounds = this.known.get(value) ?? this.derive(value, depth - 1);
    this.known.set(value, bounds);
    return bounds;
  }

  private derive(node: Node, depth: number): Bounds {
    const arg = (index: number): Bounds => this.of(node.args[index], depth);
    switch (node.op) {
      case 'opaque':
      case 'swizzle':
        return arg(0);
      case 'construct':
      case 'insert':
        return union(node.args.map((_, index) => arg(index)));
      case 'select':
        return union([arg(1), arg(2)]);
      case 'neg':
        return negated(arg(0));
      case 'abs':
        return { ...arg(0), min: 0, max: Math.max(-arg(0).min, arg(0).max) };
      case 'floor':
      case 'ceil':
      case 'trunc':
      case 'rint':
        return { ...arg(0), min: Math.floor(arg(0).min), max: Math.ceil(arg(0).max) };
      case 'min':
      case 'fmin':
        return this.least(arg(0), arg(1), node.op === 'fmin');
      case 'max':
      case 'fmax':
        return negated(this.least(negated(arg(0)), negated(arg(1)), node.op === 'fmax'));
      case 'texture': {
        const argument = this.context.kernel.variant.args[node.parameter];
        const storage = argument.kind === 'image' ? argument.storage : undefined;
        return storage?.kind === 'texture' && storage.format.includes('unorm') ? between(0, 1) : ANY;
      }
      default:
        // Halves overflow early, and doubles are too rare to matter.
        return asNumeric(node.type).bits === 32 ? this.deriveRounded(node, arg) : ANY;
    }
  }

  private deriveRounded(node: Node, arg: (index: number) => Bounds): Bounds {
    switch (node.op) {
      case 'convert': {
        if (isFloat(node.args[0].type)) return ANY;
        const { min, max } = this.ofInteger(node.args[0]);
        return between(Math.fround(min), Math.fround(max));
      }
      case 'add':
        return sum(arg(0), arg(1));
      case 'sub':
        return sum(arg(0), negated(arg(1)));
      case 'mul':
        return product(arg(0), arg(1));
      case 'mad':
      case 'fma':
        return sum(product(arg(0), arg(1)), arg(2));
      default:
        return ANY;
    }
  }

  /** Where one operand is a NaN, the result may be the other, so only an operand that is never NaN caps it. */
  private least(x: Bounds, y: Bounds, dropsNan: boolean): Bounds {
    const caps = [x, y].filter(({ nan }) => !nan).map(({ max }) => max);
    const nan = dropsNan || this.context.options.minMaxIgnoreNan ? x.nan && y.nan : x.nan || y.nan;
    return { min: Math.min(x.min, y.min), max: Math.min(Math.max(x.max, y.max), ...caps), nan };
  }

  /** Knows the forms that the image library converts: a size, a size less one, and a masked channel. */
  private ofInteger(value: Value): Bounds {
    const { family, bits } = asNumeric(value.type);
    if (value.op === 'read' && this.isImageSize(value)) return between(0, LARGEST_IMAGE_SIZE);
    const operand = value.op === 'add' || value.op === 'and' ? constantNumber(value.args[1]) : undefined;
    if (value.op === 'and' && operand !== undefined && operand >= 0) return between(0, operand);
    if (value.op === 'add' && operand === -1 && value.args[0].op === 'read' && this.isImageSize(value.args[0])) {
      return between(-1, LARGEST_IMAGE_SIZE);
    }
    return family === 'signed' ? between(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) : between(0, 2 ** bits - 1);
  }

  private isImageSize({ root, args }: MemoryNode): boolean {
    const at = constantNumber(args[0]);
    if (root.kind !== 'launch' || at === undefined) return false;
    const { layout, reflection } = this.context.kernel;
    const index = layout.offsets.findLastIndex((start) => start <= at);
    return reflection.parameters[index]?.kind === 'image' && IMAGE_SIZES.includes(at - layout.offsets[index]);
  }
}

const negated = ({ min, max, nan }: Bounds): Bounds => ({ min: -max, max: -min, nan });

function union(all: readonly Bounds[]): Bounds {
  return {
    min: Math.min(...all.map(({ min }) => min)),
    max: Math.max(...all.map(({ max }) => max)),
    nan: all.some(({ nan }) => nan),
  };
}

function sum(x: Bounds, y: Bounds): Bounds {
  return isFiniteFloat(x) && isFiniteFloat(y) ? rounded(x.min + y.min, x.max + y.max) : ANY;
}

function product(x: Bounds, y: Bounds): Bounds {
  if (!isFiniteFloat(x) || !isFiniteFloat(y)) return ANY;
  const corners = [x.min * y.min, x.min * y.max, x.max * y.min, x.max * y.max];
  return rounded(Math.min(...corners), Math.max(...corners));
}

function rounded(min: number, max: number): Bounds {
  return between(min - Math.abs(min) * ROUNDING_SLACK, max + Math.abs(max) * ROUNDING_SLACK);
}
