/** Arithmetic to 40 digits, with the functions that decimal.js lacks. */

import { Decimal } from 'decimal.js';

export type Exact = Decimal;
export const Exact: typeof Decimal = Decimal.clone({ precision: 40 });

export const PI: Exact = Exact.acos(-1);
export const LN2: Exact = Exact.ln(2);

/** A double's own value. (Decimal's constructor takes the shortest digits that identify it.) */
export function exactly(value: number): Exact {
  if (!Number.isFinite(value) || value === 0) return new Exact(value);
  return new Exact(Math.abs(value) < 1e21 ? value.toPrecision(100) : BigInt(value).toString());
}

/** The series below cancels nothing, and the continued fraction converges quickly from here on. */
const ERF_SERIES_LIMIT = 3;

export function erf(x: Exact): Exact {
  if (x.abs().gt(ERF_SERIES_LIMIT)) return new Exact(1).minus(erfc(x.abs())).times(x.s);
  const twiceSquare = x.times(x).times(2);
  let sum = x;
  for (let term = x, odd = 3; term.abs().gt(sum.abs().times(1e-40)); odd += 2) {
    term = term.times(twiceSquare).div(odd);
    sum = sum.plus(term);
  }
  return sum.times(x.times(x).neg().exp()).times(2).div(PI.sqrt());
}

export function erfc(x: Exact): Exact {
  if (x.lte(ERF_SERIES_LIMIT)) return new Exact(1).minus(erf(x));
  if (x.gt(100)) return new Exact(0);
  let fraction = x;
  for (let k = Math.ceil(1200 / x.toNumber() ** 2) + 25; k > 0; k--) fraction = x.plus(new Exact(k / 2).div(fraction));
  return x.times(x).neg().exp().div(fraction).div(PI.sqrt());
}

/** B(2k) / (2k (2k - 1)), of the Bernoulli numbers B. */
const STIRLING_TERMS = [
  [1, 12],
  [-1, 360],
  [1, 1260],
  [-1, 1680],
  [1, 1188],
  [-691, 360360],
  [1, 156],
  [-3617, 122400],
  [43867, 244188],
].map(([numerator, denominator]) => new Exact(numerator).div(denominator));

/** The logarithm of the gamma function of a positive number. */
export function logGamma(x: Exact): Exact {
  let shifted = x;
  let product = new Exact(1);
  for (; shifted.lt(50); shifted = shifted.plus(1)) product = product.times(shifted);
  const inverseSquare = shifted.pow(-2);
  const series = STIRLING_TERMS.reduceRight((sum, term) => sum.times(inverseSquare).plus(term)).div(shifted);
  return stirlingLead(shifted).plus(series).minus(product.ln());
}

/** The leading terms of Stirling's series for `logGamma`. */
export function stirlingLead(x: Exact): Exact {
  return x.minus(0.5).times(x.ln()).minus(x).plus(PI.times(2).ln().div(2));
}
