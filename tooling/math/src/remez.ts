/** Minimax polynomials, by Remez's exchange on a grid. */

import { Exact } from './exact';

export interface Sample {
  readonly x: Exact;
  readonly y: Exact;
  /** What an error at this point is multiplied by. Positive. */
  readonly weight: Exact;
}

export interface Fit {
  /** From the constant term up. */
  readonly coefficients: readonly Exact[];
  readonly error: number;
}

/** Chebyshev's points, which crowd towards the ends of the interval and leave out both, and its middle. */
export function grid(from: number, to: number, count = 400): Exact[] {
  const point = (index: number): number => (1 - Math.cos((Math.PI * (index + 0.5)) / count)) / 2;
  return Array.from({ length: count }, (_, index) => new Exact(from + (to - from) * point(index)));
}

/** The polynomial of so many terms whose largest weighted error is least. */
export function minimax(samples: readonly Sample[], terms: number): Fit {
  const last = samples.length - 1;
  let reference = Array.from({ length: terms + 1 }, (_, k) => Math.round((last * (k + 0.25)) / (terms + 0.5)));
  let best: Fit | undefined;
  for (let round = 0; round < 12; round++) {
    const coefficients = levelled(reference.map((index) => samples[index]));
    const errors = samples.map(({ x, y, weight }) => evaluate(coefficients, x).minus(y).times(weight).toNumber());
    const error = Math.max(...errors.map(Math.abs));
    if (!best || error < best.error) best = { coefficients, error };
    const next = alternatingPeaks(errors, terms + 1);
    if (next.length <= terms || next.every((index, k) => index === reference[k])) break;
    reference = next;
  }
  return best as Fit;
}

function evaluate(coefficients: readonly Exact[], x: Exact): Exact {
  return coefficients.reduceRight((sum, coefficient) => sum.times(x).plus(coefficient));
}

/** The polynomial whose weighted error has one size and alternating signs at these points. */
function levelled(points: readonly Sample[]): Exact[] {
  const rows = points.map(({ x, y, weight }, index) => [
    ...Array.from({ length: points.length - 1 }, (_, power) => x.pow(power)),
    new Exact(index % 2 ? 1 : -1).div(weight),
    y,
  ]);
  for (let column = 0; column < rows.length; column++) {
    const rest = rows.splice(column).sort((a, b) => b[column].abs().cmp(a[column].abs()));
    rows.push(...rest);
    const pivot = rest[0].map((value) => value.div(rest[0][column]));
    rows.forEach((row, index) => {
      rows[index] = index === column ? pivot : row.map((value, at) => value.minus(pivot[at].times(row[column])));
    });
  }
  return rows.slice(0, -1).map((row) => row[row.length - 1]);
}

/** The largest error of each run of one sign; at most `count` runs, the weaker end giving way. */
function alternatingPeaks(errors: readonly number[], count: number): number[] {
  const peaks = [0];
  errors.forEach((error, index) => {
    const peak = errors[peaks[peaks.length - 1]];
    if (error * peak < 0) peaks.push(index);
    else if (Math.abs(error) > Math.abs(peak)) peaks[peaks.length - 1] = index;
  });
  while (peaks.length > count) {
    if (Math.abs(errors[peaks[0]]) < Math.abs(errors[peaks[peaks.length - 1]])) peaks.shift();
    else peaks.pop();
  }
  return peaks;
}
