/**
 * Bounds 32-bit integers over a box of work-items.
 *
 * An interval holds an integer that equals the value modulo 2^32, which sums and products preserve. Comparing or dividing
 * needs the value itself, and so adds the assumption that the interval lies in the type's range.
 */

import type { Builder } from '../../ir/builder';
import { constantNumber } from '../../ir/constants';
import type { Node, Value } from '../../ir/nodes';
import { asNumeric } from '../../ir/types';
import {
  type Atom,
  type Bound,
  type Evaluation,
  evaluate,
  F64,
  fixed,
  fromAtom,
  isExact,
  isTracked,
  minus,
  plus,
  sampleOf,
  termsKey,
  times,
} from './bounds';
import type { Counter } from './counters';
import type { Samples } from './samples';

/** Bounds that are assumed not to be negative. Each holds on all the samples. */
export type Assumptions = readonly Bound[];

export interface Interval {
  readonly low: Bound;
  readonly high: Bound;
  readonly assumes: Assumptions;
}

const MOST_ASSUMPTIONS = 96;

export class Intervals {
  private readonly known = new Map<Value, Interval>();
  private readonly atoms = new Map<string | Value, Atom>();

  constructor(
    private readonly samples: Samples,
    private readonly counters: ReadonlyMap<Value, Counter>,
  ) {}

  /** The assumptions under which `a + gap <= b` throughout the box, if it is so on the samples. */
  below(a: Value, b: Value, gap = 0): Assumptions | undefined {
    const [first, second] = [this.exact(a), this.exact(b)];
    return this.assume([...first.assumes, ...second.assumes], plus(minus(second.low, first.high), fixed(-gap)));
  }

  /** For a division: the quotient, if it is the same throughout the box, as the row is in a launch of one dimension. */
  sharedQuotient({ args: [a, b] }: Node): Interval | undefined {
    const { rowLength } = this.samples;
    if (!rowLength || this.samples.uniform(b)?.lanes[0] !== rowLength || this.samples.uniform(a)) return undefined;
    const [dividend, divisor] = [this.exact(a), this.exact(b)];
    if (minus(divisor.high, divisor.low).terms.size > 0 || divisor.high.constant !== divisor.low.constant)
      return undefined;
    const row = this.divide(dividend.low, divisor.low);
    const last = plus(plus(this.multiply(row, divisor.low), divisor.low), fixed(-1));
    const bounds = [dividend.low, plus(divisor.low, fixed(-1)), minus(last, dividend.high)];
    const assumes = this.assume([...dividend.assumes, ...divisor.assumes], ...bounds);
    return assumes && { low: row, high: row, assumes };
  }

  private assume(earlier: Assumptions, ...bounds: Bound[]): Assumptions | undefined {
    for (let sample = 0; sample < this.samples.count; sample++)
      if (bounds.some((bound) => !(sampleOf(bound, sample) >= 0))) return undefined;
    return [...new Set([...earlier, ...bounds.filter((bound) => bound.terms.size > 0)])];
  }

  private exact(value: Value): Interval {
    const range = wholeRange(value);
    if (value.op === 'const') return point(fixed(Number(value.lanes[0])));
    const { low, high, assumes } = this.of(value);
    const inRange = this.assume(assumes, minus(low, range.low), minus(range.high, high));
    return inRange ? { low, high, assumes: inRange } : range;
  }

  /** Asking for each value in program order keeps the recursion shallow. */
  of(value: Value): Interval {
    if (value.op === 'const') return point(fixed(Number(value.lanes[0]) | 0));
    let interval = this.known.get(value);
    if (!interval) {
      // A loop's limit may depend on its own counter.
      this.known.set(value, wholeRange(value));
      interval = value.op === 'param' ? undefined : (this.derive(value) ?? this.uniform(value));
      const usable =
        interval && isExact(interval.low) && isExact(interval.high) && interval.assumes.length <= MOST_ASSUMPTIONS;
      interval = interval && usable ? interval : wholeRange(value);
      this.known.set(value, interval);
    }
    return interval;
  }

  private derive(node: Node): Interval | undefined {
    if (node.op === 'id') {
      const range = this.samples.idRange(node);
      const [low, high] = [0, 1].map((end) => {
        const samples = range.map((ends) => ends[end]);
        if (node.id === 'local') return fixed(samples[0]);
        return this.atom(`${node.id} ${node.dimension} ${end}`, samples, (at) =>
          at.builder.convert(F64, at.ids(node)[end]),
        );
      });
      return { low, high, assumes: [] };
    }
    const counter = this.counters.get(node);
    if (counter) return this.counted(node, counter);
    const operands = node.op === 'select' ? node.args.slice(1) : node.args;
    if (asNumeric(node.type).bits !== 32 || !operands.every(isTracked)) return undefined;
    const [a, b] = operands;
    const number = b && constantNumber(b);
    switch (node.op) {
      case 'convert':
      case 'bitcast':
        return asNumeric(a.type).bits === 32 ? this.of(a) : this.exact(a);
      case 'add':
      case 'sub':
        return sum(this.of(a), scaled(this.of(b), node.op === 'add' ? 1 : -1));
      case 'neg':
        return scaled(this.of(a), -1);
      case 'shl':
        return number === undefined ? undefined : scaled(this.of(a), 2 ** (number & 31));
      case 'mul':
        if (number !== undefined) return scaled(this.of(a), number | 0);
        return this.samples.uniform(node) ? undefined : this.product(this.of(a), this.of(b));
      default:
        return this.samples.uniform(node) ? undefined : this.nonlinear(node, a, b);
    }
  }

  private nonlinear(node: Node, a: Value, b: Value): Interval | undefined {
    const row = node.op === 'div' || node.op === 'rem' ? this.sharedQuotient(node) : undefined;
    if (row && node.op === 'div') return row;
    if (row)
      return sum(this.exact(a), {
        ...scaled(point(this.multiply(row.low, this.exact(b).low)), -1),
        assumes: row.assumes,
      });
    const number = b && constantNumber(b);
    switch (node.op) {
      case 'shr':
        return number === undefined ? undefined : this.quotient(this.exact(a), 2 ** (number & 31));
      case 'div':
        return number !== undefined && number > 0 ? this.quotient(this.exact(a), number) : undefined;
      case 'and':
        return number !== undefined && number >= 0 ? { low: fixed(0), high: fixed(number), assumes: [] } : undefined;
      case 'rem': {
        const [dividend, divisor] = [this.exact(a), this.exact(b)];
        const assumes = this.assume(
          [...dividend.assumes, ...divisor.assumes],
          dividend.low,
          plus(divisor.low, fixed(-1)),
        );
        return assumes && { low: fixed(0), high: plus(divisor.high, fixed(-1)), assumes };
      }
      case 'min':
      case 'max':
      case 'select': {
        const [first, second] = [this.exact(a), this.exact(b)];
        return {
          low: this.extreme(node.op === 'select' ? 'min' : node.op, first.low, second.low),
          high: this.extreme(node.op === 'select' ? 'max' : node.op, first.high, second.high),
          assumes: [...new Set([...first.assumes, ...second.assumes])],
        };
      }
      default:
        return undefined;
    }
  }

  /** Inside the loop. Neither the start nor the step that ends the loop may wrap, in either type. */
  private counted(node: Node, { start, limit, step, inclusive }: Counter): Interval | undefined {
    const [first, bound] = [this.exact(start), this.exact(limit)];
    const last = plus(step > 0 ? bound.high : bound.low, fixed(inclusive ? 0 : -Math.sign(step)));
    const [low, high] = step > 0 ? [first.low, last] : [last, first.high];
    const values = [first.low, first.high, plus(last, fixed(step))];
    const fits = [node, limit]
      .map(wholeRange)
      .flatMap((range) => values.flatMap((each) => [minus(each, range.low), minus(range.high, each)]));
    const assumes = this.assume([...first.assumes, ...bound.assumes], ...fits);
    return assumes && { low, high, assumes };
  }

  /** A value that is the same for the whole launch is an atom. */
  private uniform(node: Node): Interval | undefined {
    const sample = this.samples.uniform(node);
    if (!sample) return undefined;
    const offset = node.op === 'read' ? constantNumber(node.args[0]) : undefined;
    const samples = new Array<number>(this.samples.count).fill(Number(sample.lanes[0]));
    const key = offset === undefined ? node : `${node.type.name} ${offset}`;
    return point(this.atom(key, samples, ({ builder }) => builder.convert(F64, recompute(builder, node))));
  }

  private product(a: Interval, b: Interval): Interval | undefined {
    const [low, high] = [this.multiply(a.low, b.low), this.multiply(a.high, b.high)];
    const assumes = this.assume([...a.assumes, ...b.assumes], a.low, b.low, minus(fixed(2 ** 32), high));
    return assumes && { low, high, assumes };
  }

  private quotient({ low, high, assumes: earlier }: Interval, divisor: number): Interval | undefined {
    const assumes = this.assume(earlier, low);
    return assumes && { low: this.divide(low, fixed(divisor)), high: this.divide(high, fixed(divisor)), assumes };
  }

  private multiply(a: Bound, b: Bound): Bound {
    return this.combined(
      'mul',
      [a, b],
      (p, q) => p * q,
      (builder, p, q) => builder.op('mul', p, q),
    );
  }

  private divide(a: Bound, b: Bound): Bound {
    return this.combined(
      'div',
      [a, b],
      (p, q) => Math.floor(p / q),
      (builder, p, q) => builder.op('floor', builder.op('div', p, q)),
    );
  }

  private extreme(op: 'min' | 'max', a: Bound, b: Bound): Bound {
    return this.combined(op, [a, b], Math[op], (builder, p, q) => builder.op(op, p, q));
  }

  private combined(
    name: string,
    [a, b]: readonly [Bound, Bound],
    compute: (a: number, b: number) => number,
    build: (builder: Builder, a: Value, b: Value) => Value,
  ): Bound {
    if (a.terms.size + b.terms.size === 0) return fixed(compute(a.constant, b.constant));
    const samples = Array.from({ length: this.samples.count }, (_, at) => compute(sampleOf(a, at), sampleOf(b, at)));
    const key = [name, termsKey(a), a.constant, termsKey(b), b.constant].join(' ');
    return this.atom(key, samples, (at) => build(at.builder, evaluate(a, at), evaluate(b, at)));
  }

  private atom(key: string | Value, samples: readonly number[], build: (at: Evaluation) => Value): Bound {
    const atom = this.atoms.get(key) ?? { key: this.atoms.size, samples, build };
    this.atoms.set(key, atom);
    return fromAtom(atom);
  }
}

const point = (bound: Bound): Interval => ({ low: bound, high: bound, assumes: [] });

function wholeRange({ type }: Value): Interval {
  const { bits, family } = asNumeric(type);
  const low = family === 'signed' ? -(2 ** (bits - 1)) : 0;
  return { low: fixed(low), high: fixed(low + 2 ** bits - 1), assumes: [] };
}

function sum(a: Interval, b: Interval): Interval {
  return { low: plus(a.low, b.low), high: plus(a.high, b.high), assumes: [...new Set([...a.assumes, ...b.assumes])] };
}

function scaled({ low, high, assumes }: Interval, factor: number): Interval {
  return { low: times(factor < 0 ? high : low, factor), high: times(factor < 0 ? low : high, factor), assumes };
}

function recompute(builder: Builder, value: Value, copies = new Map<Value, Value>()): Value {
  if (value.op === 'const' || value.op === 'param') return value;
  const copy =
    copies.get(value) ?? builder.add({ ...value, args: value.args.map((arg) => recompute(builder, arg, copies)) });
  copies.set(value, copy);
  return copy;
}
