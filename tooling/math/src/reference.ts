/**
 * What JavaScript's `Math` lacks, or answers otherwise than C99's Annex F and OpenCL's "Edge Case Behavior". These
 * are good to double precision, or exact.
 */

import { roundToEven } from '@texelcl/formats';
import { Decimal } from 'decimal.js';
import { Exact, exactly, logGamma, PI } from './exact';
import { copysign, exponentOf, isNegative, largest, type Precision, ulpAt } from './precision';

const { NaN: NAN, POSITIVE_INFINITY: INF } = Number;

export function isRegular(x: number): boolean {
  return x !== 0 && Number.isFinite(x);
}

export function pow(x: number, y: number): number {
  return x === 1 || (x === -1 && Math.abs(y) === INF) ? 1 : x ** y;
}

export function powr(x: number, y: number): number {
  if (x < 0 || Number.isNaN(x) || (y === 0 && !isRegular(x))) return NAN;
  return Math.abs(x) ** y;
}

export function rootn(x: number, n: number): number {
  if (n === 0 || (x < 0 && n % 2 === 0)) return NAN;
  return copysign(Math.abs(x) ** (1 / n), n % 2 === 0 ? 1 : x);
}

export function sinpi(x: number): number {
  if (Number.isInteger(x)) return copysign(0, x);
  const whole = Math.round(x);
  return Math.sin(Math.PI * (x - whole)) * (whole % 2 === 0 ? 1 : -1);
}

export function cospi(x: number): number {
  const size = Math.abs(x) % 2;
  return size < 0.25 ? Math.cos(Math.PI * size) : sinpi(0.5 - size) + 0;
}

/** `sin(pi x)` to full precision. */
export function exactSinpi(x: Exact): Exact {
  const whole = x.round();
  return x
    .minus(whole)
    .times(PI)
    .sin()
    .times(whole.mod(2).isZero() ? 1 : -1);
}

/** `log |gamma(x)|`, away from the poles. */
export function exactLgamma(x: Exact): Exact {
  return x.isPositive() ? logGamma(x) : PI.div(exactSinpi(x).times(x).abs()).ln().minus(logGamma(x.neg()));
}

export function exactGamma(x: Exact): Exact {
  return exactLgamma(x).exp().times(gammaSign(x.toNumber()));
}

export function gammaSign(x: number): number {
  if (Number.isNaN(x) || x === -INF || (x <= 0 && Number.isInteger(x))) return 0;
  return x < 0 ? Math.sign(sinpi(x)) : 1;
}

export function tgamma(x: number): number {
  if (x === 0) return 1 / x;
  if (gammaSign(x) === 0) return NAN;
  return Math.abs(x) > 200 ? (x > 0 ? INF : copysign(0, gammaSign(x))) : exactGamma(exactly(x)).toNumber();
}

export function lgamma(x: number): number {
  if (x === 1 || x === 2) return 0;
  return Number.isNaN(x) ? x : gammaSign(x) === 0 || x === INF ? INF : exactLgamma(exactly(x)).toNumber();
}

/** `x` as a whole number of the least subnormal double. */
function units(x: number): bigint {
  if (x === 0) return 0n;
  const power = Math.max(exponentOf(x) - 52, -1074);
  return BigInt(x / 2 ** power) << BigInt(power + 1074);
}

/** `count * 2^power`, correctly rounded. */
function rounded(count: bigint, power: number, { mantissa, bias }: Precision): number {
  const size = count < 0n ? -count : count;
  const gapPower = Math.max(size.toString(2).length - 1 + power, 1 - bias) - mantissa;
  const dropped = BigInt(gapPower - power);
  const kept = size >> dropped;
  const twiceRest = (size - (kept << dropped)) << 1n;
  const up = dropped > 0n && twiceRest + (kept & 1n) > 1n << dropped;
  return copysign(Number(up ? kept + 1n : kept) * 2 ** gapPower, count < 0n ? -1 : 1);
}

export function fma(a: number, b: number, c: number, precision: Precision): number {
  if (!isRegular(a) || !isRegular(b)) return a * b + c;
  if (!Number.isFinite(c)) return c;
  return rounded(units(a) * units(b) + (units(c) << 1074n), -2148, precision);
}

export function ldexp(x: number, n: number, precision: Precision): number {
  return isRegular(x) ? rounded(units(x), Math.max(Math.min(n, 5000), -5000) - 1074, precision) : x;
}

/** The remainder, and the low seven bits of the quotient with its sign. */
export function remquo(x: number, y: number): readonly [number, number] {
  if (!Number.isFinite(x) || !isRegular(y)) return [x % y, 0];
  const [rest, size] = [Math.abs(x % y), Math.abs(y)];
  const floor = units(Math.abs(x)) / units(size);
  const up = rest > size - rest || (rest === size - rest && floor % 2n === 1n);
  const quotient = Number((up ? floor + 1n : floor) % 128n) * Math.sign(x) * Math.sign(y) + 0;
  return [(up ? rest - size : rest) * (isNegative(x) ? -1 : 1), quotient];
}

export function nextafter(x: number, y: number, precision: Precision): number {
  if (Number.isNaN(x) || !(x < y || x > y)) return Number.isNaN(x) ? x : y;
  if (!Number.isFinite(x)) return copysign(largest(precision), x);
  const inward = x !== 0 && x < y === x < 0;
  const gap = ulpAt(inward ? x * (1 - 2 ** -53) : x, precision);
  return copysign(Math.abs(x) + (inward ? -gap : gap), x === 0 ? y : x);
}

export function rint(x: number): number {
  return Number.isFinite(x) ? copysign(roundToEven(x), x) : x;
}

export function fract(x: number, { mantissa, round }: Precision): number {
  if (!isRegular(x)) return Number.isNaN(x) ? x : copysign(0, x);
  return Math.min(round(x - Math.floor(x)), 1 - 2 ** (-mantissa - 1));
}

export function fmax(x: number, y: number): number {
  return Number.isNaN(x) ? y : Number.isNaN(y) ? x : Math.max(x, y);
}

export function fmin(x: number, y: number): number {
  return -fmax(-x, -y);
}

const Wide = Decimal.clone({ precision: 400 });
const TURN = Wide.acos(-1).times(2);

/** `x` modulo a whole turn, which decimal.js's own reduction makes too coarse for huge arguments. */
export function withinTurn(x: Exact): Exact {
  return new Exact(new Wide(x).mod(TURN).toSignificantDigits(60));
}
