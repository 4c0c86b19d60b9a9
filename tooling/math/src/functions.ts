/** Every math function, with its bound from OpenCL C, "Relative Error as ULPs", and its true values. */

import { Exact, erf, erfc, exactly, PI } from './exact';
import { copysign, exponentOf, type Precision } from './precision';
import * as ref from './reference';

export interface MathFunction {
  /** An expression of `x`, `y` and `z`, of the type `T`, and of the integers `n`. It may store to `out` or `count`. */
  readonly call: string;
  /** 0 is correctly rounded. */
  readonly ulp: number;
  /** The answer in double precision; `y` is `n` for a function that takes that. */
  readonly value: (x: number, y: number, z: number, precision: Precision) => number;
  /** The answer to 40 digits, for judging `double` where the arguments and the answer are finite and not zero. */
  readonly exact?: (x: Exact, y: Exact) => Exact;
  /** Where arguments are most interesting, besides the whole range. */
  readonly range?: readonly [number, number];
  /** Draws the arguments that need each other. */
  readonly pairs?: 'power' | 'cancelling';
  /** The specification lets a zero result have either sign. */
  readonly anyZero?: boolean;
  /** Where the specification gives no bound and ours is absolute: results below this count ulp as it does. */
  readonly floor?: number;
  /** A function of `float` alone, and of arguments in `range` alone, where it has one. */
  readonly quick?: boolean;
  /** Built with `-cl-fast-relaxed-math`. */
  readonly relaxed?: boolean;
}

type Row = Omit<MathFunction, 'call' | 'ulp' | 'value'>;
const row = (call: string, ulp: number, value: MathFunction['value'], more: Row = {}): MathFunction => ({
  call,
  ulp,
  value,
  ...more,
});

const UNIT = [-1, 1] as const;
const { NaN: NAN } = Number;
const ONE = new Exact(1);

/** Leaves out a second argument that `Math.max` or `hypot` would count. */
const two = (f: (x: number, y: number) => number) => (x: number, y: number) => f(x, y);
const isTiny = (x: Exact): boolean => x.abs().lt(1e-20);
/** For a function that is `x` near zero, where its formula would cancel. */
const odd = (f: (x: Exact) => Exact) => (x: Exact) => (isTiny(x) ? x : f(x));
const expm1 = odd((x) => x.exp().minus(1));
const log1p = odd((x) => x.plus(1).ln());
const sin = (x: Exact): Exact => ref.withinTurn(x).sin();
const cos = (x: Exact): Exact => ref.withinTurn(x).cos();
const cospi = (x: Exact): Exact => ref.exactSinpi(x.mod(2).plus(0.5));
const asin = odd((x) => x.asin());
const acos = (x: Exact): Exact => PI.div(2).minus(asin(x));
/** decimal.js's series is slow near 1, so the angle is halved first. */
const atan = odd((x) => x.div(x.pow(2).plus(1).sqrt().plus(1)).atan().times(2));
const atan2 = (y: Exact, x: Exact): Exact => atan(y.div(x)).plus(x.isNegative() ? PI.times(y.s) : 0);
const power = (x: Exact, y: Exact): Exact =>
  x
    .abs()
    .ln()
    .times(y)
    .exp()
    .times(x.isNegative() && !y.mod(2).isZero() ? -1 : 1);
const viaExact = (f: (x: Exact) => Exact) => (x: number) => (Number.isNaN(x) ? x : f(exactly(x)).toNumber());
const byMagnitude = (sign: number, tie: typeof ref.fmax) => (x: number, y: number) => {
  const lead = sign * (Math.abs(x) - Math.abs(y));
  return lead > 0 ? x : lead < 0 ? y : tie(x, y);
};

const FULL: readonly MathFunction[] = [
  row('exp(x)', 3, Math.exp, { exact: (x) => x.exp(), range: [-110, 110] }),
  row('exp2(x)', 3, (x) => 2 ** x, { exact: (x) => Exact.pow(2, x), range: [-160, 160] }),
  row('exp10(x)', 3, (x) => 10 ** x, { exact: (x) => Exact.pow(10, x), range: [-50, 50] }),
  row('expm1(x)', 3, Math.expm1, { exact: expm1, range: [-2, 2] }),
  row('log(x)', 3, Math.log, { exact: (x) => x.ln(), range: [0.3, 3] }),
  row('log2(x)', 3, Math.log2, { exact: (x) => x.log(2), range: [0.3, 3] }),
  row('log10(x)', 3, Math.log10, { exact: (x) => x.log(10), range: [0.3, 3] }),
  row('log1p(x)', 2, Math.log1p, { exact: log1p, range: [-1, 2] }),
  row('pow(x, y)', 16, ref.pow, { exact: power, range: [0.5, 2], pairs: 'power' }),
  ...[0.5, 2, 5, 2.4].map((y) =>
    row(`pow(x, (T)${y.toFixed(1)}f)`, 16, (x, _y, _z, { round }) => ref.pow(x, round(Math.fround(y))), {
      exact: (x) => power(x, exactly(Math.fround(y))),
    }),
  ),
  row('powr(x, y)', 16, ref.powr, { exact: power, range: [0.5, 2], pairs: 'power' }),
  row('pown(x, n)', 16, ref.pow, { exact: power, range: [-2, 2], pairs: 'power' }),
  row('rootn(x, n)', 16, ref.rootn, { exact: (x, n) => power(x.abs(), ONE.div(n)).times(x.s) }),
  row('sqrt(x)', 3, Math.sqrt, { exact: (x) => x.sqrt() }),
  row('rsqrt(x)', 2, (x) => 1 / Math.sqrt(x), { exact: (x) => ONE.div(x.sqrt()) }),
  row('cbrt(x)', 2, Math.cbrt, { exact: (x) => x.cbrt() }),
  row('hypot(x, y)', 4, two(Math.hypot), { exact: (x, y) => Exact.hypot(x, y) }),
  row('x / y', 2.5, (x, y) => x / y),

  row('sin(x)', 4, Math.sin, { exact: sin }),
  row('cos(x)', 4, Math.cos, { exact: cos }),
  row('tan(x)', 5, Math.tan, { exact: (x) => sin(x).div(cos(x)) }),
  row('sincos(x, &out)', 4, Math.sin, { exact: sin }),
  row('sincos(x, &out), out', 4, Math.cos, { exact: cos }),
  row('sinpi(x)', 4, ref.sinpi, { exact: ref.exactSinpi }),
  row('cospi(x)', 4, ref.cospi, { exact: cospi }),
  row('tanpi(x)', 6, (x) => ref.sinpi(x) / ref.cospi(x), { exact: (x) => ref.exactSinpi(x).div(cospi(x)) }),
  row('asin(x)', 4, Math.asin, { exact: asin, range: UNIT }),
  row('acos(x)', 4, Math.acos, { exact: acos, range: UNIT }),
  row('atan(x)', 5, Math.atan, { exact: atan, range: [-2, 2] }),
  row('atan2(x, y)', 6, Math.atan2, { exact: atan2 }),
  row('asinpi(x)', 5, (x) => Math.asin(x) / Math.PI, { exact: (x) => asin(x).div(PI), range: UNIT }),
  row('acospi(x)', 5, (x) => Math.acos(x) / Math.PI, { exact: (x) => acos(x).div(PI), range: UNIT }),
  row('atanpi(x)', 5, (x) => Math.atan(x) / Math.PI, { exact: (x) => atan(x).div(PI), range: [-2, 2] }),
  row('atan2pi(x, y)', 6, (y, x) => Math.atan2(y, x) / Math.PI, { exact: (y, x) => atan2(y, x).div(PI) }),

  row('sinh(x)', 4, Math.sinh, { exact: odd((x) => x.exp().minus(x.neg().exp()).div(2)), range: [-3, 3] }),
  row('cosh(x)', 4, Math.cosh, { exact: (x) => x.exp().plus(x.neg().exp()).div(2), range: [-91, 91] }),
  row('tanh(x)', 5, Math.tanh, {
    exact: odd((x) => ONE.minus(new Exact(2).div(x.clamp(-99, 99).times(2).exp().plus(1)))),
    range: [-2, 2],
  }),
  row('asinh(x)', 4, Math.asinh, {
    exact: odd((x) => x.abs().plus(x.pow(2).plus(1).sqrt()).ln().times(x.s)),
    range: [-2, 2],
  }),
  row('acosh(x)', 4, Math.acosh, { exact: (x) => x.plus(x.pow(2).minus(1).sqrt()).ln(), range: [1, 2] }),
  row('atanh(x)', 5, Math.atanh, { exact: (x) => log1p(x).minus(log1p(x.neg())).div(2), range: UNIT }),
  row('erf(x)', 16, viaExact(erf), { exact: erf, range: [-4, 4] }),
  row('erfc(x)', 16, viaExact(erfc), { exact: erfc, range: [-2, 28] }),
  row('tgamma(x)', 16, ref.tgamma, { exact: ref.exactGamma, range: [-45, 45] }),
  row('lgamma(x)', 16, ref.lgamma, { exact: ref.exactLgamma, range: [-10, 20], floor: 4 }),
  row('lgamma_r(x, &count), convert_T(count)', 0, ref.gammaSign),

  row('fma(x, y, z)', 0, ref.fma, { pairs: 'cancelling' }),
  row('fmod(x, y)', 0, (x, y) => x % y),
  row('remainder(x, y)', 0, (x, y) => ref.remquo(x, y)[0]),
  row('remquo(x, y, &count), convert_T(count)', 0, (x, y) => ref.remquo(x, y)[1]),
  row('ldexp(x, n)', 0, (x, n, _z, precision) => ref.ldexp(x, n, precision)),
  row('frexp(x, &count)', 0, (x) => (ref.isRegular(x) ? x / 2 ** exponentOf(x) / 2 : x)),
  row('frexp(x, &count), convert_T(count)', 0, (x) => (ref.isRegular(x) ? exponentOf(x) + 1 : 0)),
  row('logb(x)', 0, (x) => (ref.isRegular(x) ? exponentOf(x) : Math.log2(Math.abs(x)))),
  row('convert_T(ilogb(x))', 0, (x) => (ref.isRegular(x) ? exponentOf(x) : x === 0 ? -(2 ** 31) : 2 ** 31 - 1)),
  row('nextafter(x, y)', 0, (x, y, _z, precision) => ref.nextafter(x, y, precision)),
  row('fract(x, &out)', 0, (x, _y, _z, precision) => ref.fract(x, precision)),
  row('fract(x, &out), out', 0, Math.floor),
  row('modf(x, &out)', 0, (x) => (Math.abs(x) > Number.MAX_VALUE ? copysign(0, x) : x % 1)),
  row('modf(x, &out), out', 0, Math.trunc),
  row('floor(x)', 0, Math.floor),
  row('ceil(x)', 0, Math.ceil),
  row('trunc(x)', 0, Math.trunc),
  row('rint(x)', 0, ref.rint),
  row('round(x)', 0, (x) => copysign(Math.round(Math.abs(x)), x)),
  row('fabs(x)', 0, Math.abs),
  row('copysign(x, y)', 0, copysign),
  row('fdim(x, y)', 0, (x, y) => (x > y ? x - y : x <= y ? 0 : NAN)),
  row('fmax(x, y)', 0, ref.fmax, { anyZero: true }),
  row('fmin(x, y)', 0, ref.fmin, { anyZero: true }),
  row('maxmag(x, y)', 0, byMagnitude(1, ref.fmax), { anyZero: true }),
  row('minmag(x, y)', 0, byMagnitude(-1, ref.fmin), { anyZero: true }),
  row('sign(x)', 0, (x) => (Number.isNaN(x) ? 0 : Math.sign(x))),
  row('degrees(x)', 2, (x) => x * (180 / Math.PI), { exact: (x) => x.times(180).div(PI) }),
  row('radians(x)', 2, (x) => x * (Math.PI / 180), { exact: (x) => x.times(PI).div(180) }),
];

/** Each with the arguments over which its `native_` form is held to WGSL's accuracy, and the floor of that. */
const QUICK: Readonly<Record<string, readonly [ulp: number, from: number, to: number, floor?: number]>> = {
  'exp(x)': [24, -10, 10],
  'exp2(x)': [24, -10, 10],
  'exp10(x)': [24, -3, 3],
  'log(x)': [4, 0, 100, 1],
  'log2(x)': [4, 0, 100, 1],
  'log10(x)': [4, 0, 100, 1],
  'powr(x, y)': [64, 0, 4, 2 ** -4],
  'sqrt(x)': [3, 0, 100],
  'rsqrt(x)': [2, 0, 100],
  'sin(x)': [4096, -Math.PI, Math.PI, 1],
  'cos(x)': [4096, -Math.PI, Math.PI, 1],
  'tan(x)': [16384, -1, 1, 1],
};

/** OpenCL C, "Relative Error as ULPs", with unsafe math optimisations. Each bound holds over a range of arguments. */
const RELAXED: readonly (readonly [calls: RegExp, ulp: number, from: number, to: number, floor?: number])[] = [
  [/^log(2|10)?\(/, 3, 1e-30, 0.5],
  [/^log(2|10)?\(/, 4, 0.5, 2, 1],
  [/^log(2|10)?\(/, 3, 2, 16],
  [/^exp2?\(/, 3, -0.49, 0.49],
  [/^exp2?\(/, 163, -80, 80],
  // Where the result ceases to be a normal number, and where the argument does.
  [/^exp2\(/, 257, 127, 127.99],
  [/^exp2\(/, 251, -130, -124],
  [/^log2\(/, 3, 2 ** -140, 2 ** -124],
  [/^(sin|cos)\(/, 4096, -Math.PI, Math.PI, 1],
];

export const MATH_FUNCTIONS: readonly MathFunction[] = [
  ...FULL,
  ...RELAXED.flatMap(([calls, ulp, from, to, floor]) =>
    FULL.filter(({ call }) => calls.test(call)).map(({ call, value }) => {
      const label = `/* relaxed, ${from.toPrecision(2)} to ${to.toPrecision(2)} */`;
      return row(`${call} ${label}`, ulp, value, {
        quick: true,
        relaxed: true,
        range: [from, to],
        floor,
        anyZero: true,
      });
    }),
  ),
  ...FULL.filter(({ call }) => call in QUICK).flatMap(({ call, value, pairs }) => {
    const [ulp, from, to, floor] = QUICK[call];
    return [
      row(`half_${call}`, 8192, value, { quick: true, pairs }),
      row(`native_${call}`, ulp, value, { quick: true, range: [from, to], floor, anyZero: true }),
    ];
  }),
];
