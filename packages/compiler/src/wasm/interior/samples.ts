/** What values come to in a sample launch, on a few boxes of work-items away from its edges. */

import { readConstant } from '../../ir/constants';
import type { Body, Constant, IdNode, Value } from '../../ir/nodes';
import { isOperator } from '../../ir/operators';
import { accessBytes, asNumeric, I32, U32 } from '../../ir/types';
import { visit } from '../../ir/walk';
import { LAUNCH_HEADER } from '../../launch-block';
import { foldBitcast, foldConvert, foldOperator } from '../../passes/simplify/fold';
import type { Size3 } from '../../variant';

/** A launch block. */
export type SampleLaunch = DataView;

/** Where the boxes lie, as fractions of the range along each axis. */
const PLACES: readonly Size3[] = [
  [0.5, 0.5, 0.5],
  [0.25, 0.25, 0.25],
  [0.75, 0.25, 0.75],
  [0.25, 0.75, 0.75],
  [0.75, 0.75, 0.25],
];
const LARGEST_BOX: Size3 = [64, 16, 1];

/** The ends of each row take the general path, which in shorter rows would lose more than the rest gains. */
const SHORTEST_ROW = 256;

/** The interior's test computes uniform values again, recursively. */
const DEEPEST_UNIFORM = 64;

export class Samples {
  readonly count = PLACES.length;
  private readonly values = new Map<Value, Constant | undefined>();

  private readonly depths = new Map<Value, number>();

  /** For a launch of one dimension that divides its ids into rows. The boxes then lie in the middle of theirs. */
  readonly rowLength: number | undefined;

  /** With `localSize`, each box is a work-group. */
  constructor(
    private readonly launch: SampleLaunch,
    private readonly localSize: Size3 | undefined,
    body: Body,
  ) {
    const divisors: number[] = [];
    visit(body, ({ op, type, args }) => {
      if ((op === 'div' || op === 'rem') && (type === I32 || type === U32))
        divisors.push(Number(this.uniform(args[1])?.lanes[0]));
    });
    const isLine = !localSize && this.globalSize(1) === 1;
    this.rowLength = divisors.find((divisor) => isLine && divisor >= SHORTEST_ROW && divisor < this.globalSize(0));
  }

  private globalSize(dimension: number): number {
    return this.launch.getUint32(LAUNCH_HEADER.globalSize + 4 * dimension, true);
  }

  /** For each box, the least and the greatest value of an id. */
  idRange({ id, dimension }: IdNode): (readonly [number, number])[] {
    const size = this.globalSize(dimension);
    const row = dimension === 0 ? this.rowLength : undefined;
    const length = this.localSize?.[dimension] ?? Math.min(LARGEST_BOX[dimension], Math.ceil(size / 8));
    return PLACES.map((place) => {
      const group = Math.floor((place[dimension] * size) / length);
      if (id === 'group') return [group, group];
      let first = id === 'local' ? 0 : group * length;
      if (row) first += Math.floor((row - length) / 2) - (first % row);
      return [first, first + length - 1];
    });
  }

  /** Undefined unless the value follows from the launch block alone. */
  uniform(value: Value): Constant | undefined {
    if (value.op === 'const') return value;
    if (!this.values.has(value)) this.values.set(value, this.fold(value));
    return this.values.get(value);
  }

  private fold(value: Value): Constant | undefined {
    if (value.op === 'const' || value.op === 'param') return undefined;
    const args = value.args.map((arg) => this.uniform(arg)).filter((arg) => arg !== undefined);
    const depth = 1 + Math.max(0, ...value.args.map((arg) => this.depths.get(arg) ?? 0));
    if (args.length < value.args.length || depth > DEEPEST_UNIFORM) return undefined;
    this.depths.set(value, depth);
    const type = asNumeric(value.type);
    switch (value.op) {
      case 'read': {
        const offset = Number(args[0].lanes[0]);
        const inside = value.root.kind === 'launch' && offset + accessBytes(type) <= this.launch.byteLength;
        return inside ? readConstant(this.launch, offset, type) : undefined;
      }
      case 'convert':
        return foldConvert(type, args[0]);
      case 'bitcast':
        return foldBitcast(type, args[0]);
      case 'swizzle':
        return { op: 'const', type, lanes: value.lanes.map((lane) => args[0].lanes[lane]) };
      case 'select':
        return args[0].lanes.length > 1 ? undefined : args[args[0].lanes[0] ? 1 : 2];
      default:
        return isOperator(value.op) ? foldOperator(value.op, type, args) : undefined;
    }
  }
}
