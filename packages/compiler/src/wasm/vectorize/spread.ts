/**
 * One value of a kernel as it is spread over the work-items that run together.
 *
 * Think of a table with a row for each work-item and a column for each lane. Pixels come from memory as rows and are
 * best left so; scalar code wants columns. A value keeps the form it was made in, and is transposed only on demand.
 */

import { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Body, Value } from '../../ir/nodes';
import { asNumeric, type NumericType, numeric, type Scalar } from '../../ir/types';

/** How many work-items run together. */
export type Width = 4 | 8 | 16;

/** The 32-bit lanes of one register. */
export const QUAD = 4;

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** Work-item `i` has `min(base + i * stride, bound) + offset`, all u32: an address that is kept inside its root. */
export interface Clamped {
  readonly form: 'clamped';
  readonly base: Value;
  readonly stride: number;
  readonly bound: Value;
  readonly offset: Value;
}

export type Spread = { readonly type: NumericType } & (
  | /** Work-item `i` has `base + i * stride`. Only a 32-bit integer has a stride other than 0. */
  { readonly form: 'linear'; readonly base: Value; readonly stride: number }
  | Clamped
  /** A scalar, with one lane for each work-item. */
  | { readonly form: 'across'; readonly vector: Value }
  | { readonly form: 'rows'; readonly rows: readonly Value[] }
  /** A vector, as a scalar spread for each of its lanes. */
  | { readonly form: 'columns'; readonly columns: readonly Spread[] }
);

export const linear = (base: Value, stride = 0): Spread => ({
  form: 'linear',
  type: asNumeric(base.type),
  base,
  stride,
});
export const across = (vector: Value): Spread => ({
  form: 'across',
  type: numeric(asNumeric(vector.type).scalar),
  vector,
});
export const inRows = (rows: readonly Value[]): Spread => ({ form: 'rows', type: asNumeric(rows[0].type), rows });

export function inColumns(columns: readonly Spread[]): Spread {
  return columns.length === 1
    ? columns[0]
    : { form: 'columns', type: numeric(columns[0].type.scalar, columns.length), columns };
}

/** The value, if all the work-items have the same. */
export function uniformValue(spread: Spread): Value | undefined {
  return spread.form === 'linear' && spread.stride === 0 ? spread.base : undefined;
}

/** What has been derived from spreads in one list, and so is visible in those nested in it. */
interface Derived {
  readonly rows: Map<Spread, readonly Value[]>;
  readonly columns: Map<Spread, readonly Spread[]>;
}

export class SpreadBuilder extends Builder {
  private readonly scopes: Derived[] = [];

  readonly items: readonly number[];
  readonly maskType: NumericType;

  constructor(readonly width: Width) {
    super();
    this.items = upTo(width);
    this.maskType = this.acrossType('bool');
  }

  acrossType(scalar: Scalar): NumericType {
    return numeric(scalar, this.width);
  }

  override body(build: () => void): Body {
    this.scopes.push({ rows: new Map(), columns: new Map() });
    const body = super.body(build);
    this.scopes.pop();
    return body;
  }

  /** A scalar's values as one vector. */
  vector(spread: Spread): Value {
    const type = this.acrossType(spread.type.scalar);
    if (spread.form === 'across') return spread.vector;
    if (spread.form === 'clamped') {
      const inside = this.op('min', this.vector(linear(spread.base, spread.stride)), this.vector(linear(spread.bound)));
      return this.op('add', inside, this.vector(linear(spread.offset)));
    }
    if (spread.form !== 'linear') return this.construct(type, this.rows(spread));
    const { base, stride } = spread;
    const steps = this.items.map((item) => item * stride);
    if (base.op === 'const')
      return constant(type, stride === 0 ? base.lanes[0] : steps.map((step) => Number(base.lanes[0]) + step));
    return stride === 0
      ? this.splat(base, this.width)
      : this.op('add', this.splat(base, this.width), constant(type, steps));
  }

  /** Each work-item's own value. */
  rows(spread: Spread): readonly Value[] {
    switch (spread.form) {
      case 'rows':
        return spread.rows;
      case 'linear':
        return this.items.map((item) =>
          item * spread.stride === 0 ? spread.base : this.op('add', spread.base, item * spread.stride),
        );
      case 'clamped':
        return this.rows(linear(spread.base, spread.stride)).map((each) =>
          this.op('add', this.op('min', each, spread.bound), spread.offset),
        );
      case 'across':
        return this.items.map((item) => this.lane(spread.vector, item));
      default:
        return this.derive(
          spread,
          (scope) => scope.rows,
          () => this.columnsToRows(spread.type, spread.columns),
        );
    }
  }

  columns(spread: Spread): readonly Spread[] {
    if (spread.type.lanes === 1) return [spread];
    if (spread.form === 'columns') return spread.columns;
    return this.derive(
      spread,
      (scope) => scope.columns,
      () => {
        const lanes = upTo(spread.type.lanes);
        if (spread.form === 'linear') return this.uniformColumns(spread.base, lanes);
        const rows = this.rows(spread);
        const quads =
          spread.type.lanes > QUAD
            ? undefined
            : upTo(this.width / QUAD).map((quad) => this.transpose(rows.slice(QUAD * quad), 0));
        const parts = (lane: number): Value[] =>
          quads?.map((quad) => quad[lane]) ?? rows.map((row) => this.lane(row, lane));
        return lanes.map((lane) => across(this.construct(this.acrossType(spread.type.scalar), parts(lane))));
      },
    );
  }

  /** Whether having it in this form would take a transposition. */
  needsTransposing(spread: Spread, form: 'rows' | 'columns'): boolean {
    if (spread.type.lanes === 1 || spread.form === 'linear' || spread.form === form) return false;
    if (spread.form === 'columns' && distinctVarying(spread.columns) <= 1) return false;
    return !this.scopes.some((scope) => scope[form].has(spread));
  }

  private derive<T>(spread: Spread, cache: (scope: Derived) => Map<Spread, T>, make: () => T): T {
    const known = this.scopes.map((scope) => cache(scope).get(spread)).find((each) => each !== undefined);
    const result = known ?? make();
    cache(this.scopes[this.scopes.length - 1]).set(spread, result);
    return result;
  }

  /** Equal lanes share one spread, so that work on them is done once. */
  private uniformColumns(value: Value, lanes: readonly number[]): Spread[] {
    const { scalar } = asNumeric(value.type);
    if (value.op === 'construct' && value.args.length === 1)
      return new Array<Spread>(lanes.length).fill(linear(value.args[0]));
    if (value.op !== 'const') return lanes.map((lane) => linear(this.lane(value, lane)));
    const spreads = value.lanes.map((lane) => linear(constant(numeric(scalar), lane)));
    return value.lanes.map((lane) => spreads[value.lanes.findIndex((other) => Object.is(other, lane))]);
  }

  private columnsToRows(type: NumericType, columns: readonly Spread[]): Value[] {
    if (type.lanes <= QUAD && distinctVarying(columns) > 2) {
      const padded = upTo(QUAD).map((lane) => this.vector(columns[Math.min(lane, type.lanes - 1)]));
      const rows = upTo(this.width / QUAD).flatMap((quad) => this.transpose(padded, QUAD * quad));
      return type.lanes === QUAD ? rows : rows.map((row) => this.swizzle(row, upTo(type.lanes)));
    }
    const cells = columns.map((column) => this.rows(column));
    return this.items.map((item) =>
      this.construct(
        type,
        cells.map((cell) => cell[item]),
      ),
    );
  }

  /** Up to four lanes of four vectors, from lane `first`, by eight shuffles of the kinds that are single instructions. */
  private transpose([a, b, c, d]: readonly Value[], first: number): Value[] {
    const { scalar, lanes } = asNumeric(a.type);
    const type = numeric(scalar, QUAD);
    const pick = (...cells: (readonly [Value, number])[]): Value =>
      this.construct(
        type,
        cells.map(([vector, lane]) => this.lane(vector, lane)),
      );
    const interleave = (p: Value, q: Value, lane: number): Value => {
      const next = Math.min(lane + 1, lanes - 1);
      return pick([p, lane], [q, lane], [p, next], [q, next]);
    };
    return (lanes > 2 ? [first, first + 2] : [0]).flatMap((lane) => {
      const [upper, lower] = [interleave(a, b, lane), interleave(c, d, lane)];
      return [0, 2].map((at) => pick([upper, at], [upper, at + 1], [lower, at], [lower, at + 1]));
    });
  }
}

function distinctVarying(columns: readonly Spread[]): number {
  return new Set(columns.filter((column) => !uniformValue(column))).size;
}
