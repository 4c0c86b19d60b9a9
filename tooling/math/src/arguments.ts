/** Seeded arguments: every pair of special values, and then a mixture that visits each function's hard places. */

import type { Random } from '@texelcl/test-support';
import type { MathFunction } from './functions';
import { largest, type Precision, ulpAt } from './precision';

export type Arguments = readonly [x: number, y: number, z: number];

export function drawArguments(f: MathFunction, precision: Precision, count: number, random: Random): Arguments[] {
  const [low, high] = f.range ?? [-10, 10];
  const { round, bias, mantissa } = precision;
  const fine = (from: number, to: number): number => random.float(from, to) + (to - from) * 2 ** -32 * random.float();
  if (f.quick && f.range)
    return Array.from({ length: count }, () => [round(fine(low, high)), round(fine(low, high)), 0]);

  const sign = (): number => random.pick([1, 1, -1]);
  const near = (value: number): number => round(value) + random.int(-2, 2) * ulpAt(value, precision);
  const whereRangeEnds = (): number => random.pick([bias + 1, 1 - bias, random.int(-bias, bias)]);
  const number = (): number =>
    round(
      random.pick([
        () => fine(low, high),
        () => fine(low, high),
        () => sign() * fine(1, 2) * 2 ** random.int(-14, 14),
        () => sign() * fine(1, 2) * 2 ** random.int(-bias - mantissa, bias),
        () => sign() * (1 + fine(-1, 1) * 2 ** -random.int(1, mantissa)),
        () => near(random.int(-40, 40) / 2),
        () => near((random.int(1, 2 ** random.int(1, 21)) * Math.PI) / 2),
        () => fine(-1.05, 1.05) * bias * Math.LN2,
        () => near(whereRangeEnds() * random.pick([1, Math.LN2, Math.log10(2)])),
      ])(),
    );
  const whole = (): number => random.int(-(2 ** 31), 2 ** 31 - 1) >> random.pick([0, 10, 20, 23, 26, 28, 28]);
  const takesInteger = /\bn\b/.test(f.call);

  const draw = (): Arguments => {
    const [x, y, z] = [number(), takesInteger ? whole() : number(), number()];
    if (!f.pairs || random.float() < 0.3) return [x, y, z];
    if (f.pairs === 'cancelling') return [x, y, round(near(-x * y) * random.pick([1, 1, 2 ** random.int(-60, 60)]))];
    const exponent = (random.float() < 0.2 ? whereRangeEnds() : fine(-1.05, 1.05) * bias) / Math.log2(Math.abs(x));
    return [x, takesInteger ? exponent | 0 : round(x < 0 ? Math.round(exponent) : exponent), z];
  };
  const sizes = [
    0,
    0.5,
    1,
    1.5,
    2,
    3,
    2 ** mantissa + 1,
    2 ** (1 - bias),
    2 ** (1 - bias - mantissa),
    largest(precision),
  ];
  const specials = [Number.NaN, ...[...sizes, Number.POSITIVE_INFINITY].flatMap((size) => [size, -size])];
  const seconds = takesInteger
    ? [0, 1, -1, 2, -2, 3, -3, 2 ** 31 - 1, -(2 ** 31)]
    : /\by\b/.test(f.call)
      ? specials
      : [0];
  const pairs = specials.flatMap((x) => seconds.map((y): Arguments => [x, y, random.pick(specials)]));
  return [...pairs, ...Array.from({ length: count }, draw)];
}
