/**
 * Exact integer expressions over a box of work-items and a launch's arguments. Each can be computed at run time, in
 * doubles, and carries its values on a few sample boxes, by which the compiler sees what is usually true.
 */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { isInteger, numeric } from '../../ir/types';
import type { IdBounds } from '../units/versions';

export const F64 = numeric('f64');

/** Whether a value is of a kind that has bounds. */
export const isTracked = ({ type }: Value): boolean => isInteger(type) && type.lanes === 1 && type.bits <= 32;

/** Where expressions are being computed. */
export interface Evaluation {
  readonly builder: Builder;
  readonly ids: IdBounds;
  readonly values: Map<Atom, Value>;
}

/** A quantity of magnitude at most 2^32 that is not a sum of others. */
export interface Atom {
  /** Equal for equal atoms. */
  readonly key: number;
  readonly samples: readonly number[];
  build(at: Evaluation): Value;
}

/** A sum of multiples of atoms, and a constant. */
export interface Bound {
  readonly terms: ReadonlyMap<Atom, number>;
  readonly constant: number;
}

export const fixed = (constant: number): Bound => ({ terms: new Map(), constant });
export const fromAtom = (atom: Atom): Bound => ({ terms: new Map([[atom, 1]]), constant: 0 });

/** `a + factor * b`. */
export function plus(a: Bound, b: Bound, factor = 1): Bound {
  const terms = new Map(a.terms);
  for (const [atom, own] of b.terms) {
    const total = (terms.get(atom) ?? 0) + own * factor;
    if (total === 0) terms.delete(atom);
    else terms.set(atom, total);
  }
  return { terms, constant: a.constant + b.constant * factor };
}

export const minus = (a: Bound, b: Bound): Bound => plus(a, b, -1);
export const times = (a: Bound, factor: number): Bound => plus(fixed(0), a, factor);

/** Whether a double holds it exactly, whatever the atoms are. */
export function isExact({ terms, constant }: Bound): boolean {
  return Math.abs(constant) < 2 ** 48 && [...terms.values()].reduce((sum, each) => sum + Math.abs(each), 0) < 2 ** 16;
}

export function sampleOf({ terms, constant }: Bound, sample: number): number {
  return [...terms].reduce((sum, [atom, factor]) => sum + factor * atom.samples[sample], constant);
}

/** Equal for bounds that differ only in their constants. */
export function termsKey({ terms }: Bound): string {
  return [...terms]
    .map(([atom, factor]) => `${atom.key}*${factor}`)
    .sort()
    .join();
}

export function evaluate({ terms, constant: offset }: Bound, at: Evaluation): Value {
  const { builder, values } = at;
  const products = [...terms].map(([atom, factor]) => {
    const value = values.get(atom) ?? atom.build(at);
    values.set(atom, value);
    return factor === 1 ? value : builder.op('mul', value, factor);
  });
  if (offset !== 0 || products.length === 0) products.push(constant(F64, offset));
  return products.reduce((sum, product) => builder.op('add', sum, product));
}
