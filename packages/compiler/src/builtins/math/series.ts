/** The derived constants, as text for a template. */

import { InternalError } from '../../ir/internal-error';
import type { Gentype } from '../gentype';
import { real } from '../template';
import { POLYNOMIALS, SPLIT_CONSTANTS } from './coefficients';

type ByPrecision = Readonly<Partial<Record<Gentype['element'], readonly number[]>>>;

/** A polynomial of the variable `x`, by Horner's rule. */
export function polynomial(type: Gentype, name: keyof typeof POLYNOMIALS, x: string): string {
  return literals(type, POLYNOMIALS[name]).reduceRight((inner, term) => `(${term} + ${x} * ${inner})`);
}

/** An odd function whose slope at zero is 1, of the variable `x`, whose square is the variable `square`. */
export function oddSeries(type: Gentype, name: keyof typeof POLYNOMIALS, x: string, square: string): string {
  return `(${x} + ${x} * ${square} * ${polynomial(type, name, square)})`;
}

/** The literals that add up to a constant, largest first. */
export function parts(type: Gentype, name: keyof typeof SPLIT_CONSTANTS): string[] {
  return literals(type, SPLIT_CONSTANTS[name]);
}

/** A double as the sum of two floats. */
export function floatPair(value: number): readonly [string, string] {
  return [real(Math.fround(value)), real(value - Math.fround(value))];
}

function literals({ element }: Gentype, lists: ByPrecision): string[] {
  const list = lists[element];
  if (!list) throw new InternalError(`there are no coefficients for ${element}`);
  return list.map(real);
}
