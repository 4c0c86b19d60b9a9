/** Prints the compiler's `builtins/math/coefficients.ts`. See this package's README for the command. */

import { Decimal } from 'decimal.js';
import { Exact, erf, erfc, exactly, LN2, logGamma, PI, stirlingLead } from './exact';
import { grid, minimax } from './remez';

interface Approximation {
  readonly about: string;
  readonly interval: readonly [number, number];
  /** The polynomial's ideal value, and how much an error in it changes the function, relatively. */
  readonly at: (x: Exact) => readonly [value: Exact, weight: Exact];
  /** The relative error to reach is 2 to the minus this: for float, and if it is used there, for double. */
  readonly bits?: readonly number[];
}

const ONE = new Exact(1);
const FULL_BITS = [25.5, 54.5];
const QUICK_BITS = [22];
const LOG_INTERVAL = [0, 0.02944] as const;
const QUARTER_TURN = [0, 0.62] as const;

/** For an odd function, as `x + x z P(z)` where `z` is the square of `x`. */
function oddTail(f: (x: Exact) => Exact): Approximation['at'] {
  return (z) => {
    const ratio = f(z.sqrt()).div(z.sqrt());
    return [ratio.minus(1).div(z), z.div(ratio)];
  };
}

function relative(f: (x: Exact) => Exact): Approximation['at'] {
  return (x) => {
    const value = f(x);
    return [value, ONE.div(value)];
  };
}

const exp2Tail: Approximation['at'] = (r) => {
  const value = r.times(LN2).exp();
  return [value.minus(1).div(r), r.div(value)];
};

const APPROXIMATIONS: Record<string, Approximation> = {
  expm1: {
    about: 'exp(r) - 1 = r + r^2 P(r)',
    interval: [-0.348, 0.348],
    at: (r) => [r.exp().minus(1).minus(r).div(r.pow(2)), r.pow(2).div(r.exp().minus(1))],
  },
  exp2: { about: '2^r = 1 + r P(r)', interval: [-0.501, 0.501], at: exp2Tail },
  quickExp2: { about: '2^r = 1 + r P(r)', interval: [-0.5, 0.5], at: exp2Tail, bits: QUICK_BITS },
  atanh: { about: 'atanh(s) = s + s z P(z), z = s^2', interval: LOG_INTERVAL, at: oddTail((s) => s.atanh()) },
  longAtanh: {
    about: '3 atanh(s) = 3 s + s^3 + s^5 P(z), z = s^2',
    interval: LOG_INTERVAL,
    at: (z) => [z.sqrt().atanh().times(3).div(z.sqrt()).minus(3).minus(z).div(z.pow(2)), z.pow(2).div(3)],
    bits: [32, 64],
  },
  quickLog2: {
    about: 'log2((1 + s) / (1 - s)) = s P(z), z = s^2',
    interval: LOG_INTERVAL,
    at: relative((z) => z.sqrt().atanh().times(2).div(LN2).div(z.sqrt())),
    bits: QUICK_BITS,
  },
  sin: { about: 'sin(r) = r + r z P(z), z = r^2', interval: QUARTER_TURN, at: oddTail((r) => r.sin()) },
  quickSin: {
    about: 'sin(r) = r + r z P(z), z = r^2',
    interval: [0, 2.47],
    at: oddTail((r) => r.sin()),
    bits: QUICK_BITS,
  },
  cos: {
    about: 'cos(r) = 1 - z / 2 + z^2 P(z), z = r^2',
    interval: QUARTER_TURN,
    at: (z) => [z.sqrt().cos().minus(1).plus(z.div(2)).div(z.pow(2)), z.pow(2).div(z.sqrt().cos())],
  },
  tan: { about: 'tan(r) = r + r z P(z), z = r^2', interval: QUARTER_TURN, at: oddTail((r) => r.tan()) },
  asin: { about: 'asin(x) = x + x z P(z), z = x^2', interval: [0, 0.25], at: oddTail((x) => x.asin()) },
  atan: {
    about: 'atan(x) = x + x z P(z), z = x^2',
    interval: [0, 1],
    at: oddTail((x) => x.div(x.pow(2).plus(1).sqrt().plus(1)).atan().times(2)),
  },
  sinh: { about: 'sinh(x) = x + x z P(z), z = x^2', interval: [0, 1], at: oddTail((x) => x.sinh()) },
  tanh: { about: 'tanh(x) = x + x z P(z), z = x^2', interval: [0, 0.390625], at: oddTail((x) => x.tanh()) },
  cbrt: { about: 'cbrt(m) = P(m)', interval: [1, 8], at: relative((m) => m.cbrt()), bits: [7.5, 7.5] },
  erf: {
    about: 'erf(x) = x P(z), z = x^2',
    interval: [0, 1],
    at: relative((z) => erf(z.sqrt()).div(z.sqrt())),
  },
  erfc: {
    about: 'erfc(x) = exp(-x^2) P(t) / (1 + 2 x), t = (x - 3) / (x + 3)',
    interval: [-1, 0.81],
    at: relative((t) => {
      const x = t.plus(1).times(3).div(ONE.minus(t));
      return erfc(x).times(x.pow(2).exp()).times(x.times(2).plus(1));
    }),
  },
  gamma: {
    about: '1 / gamma(1 + f) = 1 + f (f - 1) P(f)',
    interval: [0, 1],
    at: relative((f) => logGamma(f.plus(1)).neg().exp().minus(1).div(f).div(f.minus(1))),
    bits: [24, 53],
  },
  stirling: {
    about: 'lgamma(x) = (x - 1/2) ln(x) - x + ln(2 pi) / 2 + P(w) / x, w = 1 / x^2',
    interval: [0, 1 / 64],
    at: (w) => {
      const x = ONE.div(w.sqrt());
      return [logGamma(x).minus(stirlingLead(x)).times(x), w.sqrt()];
    },
  },
};

const Long = Decimal.clone({ precision: 420 });
const LONG_PI = Long.acos(-1);

/** The significant bits of each part, for float and for double. */
const SPLITS: Record<string, readonly [value: Decimal, single: number[], double: number[]]> = {
  ln2: [LN2, [12, 24], [26, 53]],
  log10Of2: [Exact.log10(2), [12, 24], [26, 53]],
  twoThirdsLog2e: [new Exact(2).div(3).div(LN2), [12, 24], [26, 53]],
  halfPi: [PI.div(2), [24, 24], [53, 53]],
  halfPiParts: [LONG_PI.div(2), [12, 12, 12, 24], [33, 33, 33, 53]],
};

const PRECISIONS = ['float', 'double'] as const;

/** The fewest digits that give the same float. */
function digits(value: number, precision: number): number {
  if (precision === 1) return value;
  for (let count = 1; ; count++) {
    const short = Number(Math.fround(value).toPrecision(count));
    if (Math.fround(short) === Math.fround(value)) return short;
  }
}

function polynomialEntry(name: string, { about, interval, at, bits = FULL_BITS }: Approximation): string {
  const samples = grid(...interval).map((x) => {
    const [y, weight] = at(x);
    return { x, y, weight: weight.abs() };
  });
  let terms = 1;
  const lists = bits.map((wanted, precision) => {
    let fit = minimax(samples, terms);
    while (fit.error > 2 ** -wanted) fit = minimax(samples, ++terms);
    return `${PRECISIONS[precision]}: [${fit.coefficients.map((c) => digits(c.toNumber(), precision)).join(', ')}]`;
  });
  return `/** ${about}, on [${interval.join(', ')}]. */\n${name}: { ${lists.join(', ')} },`;
}

function splitEntry(name: string, [value, ...widths]: (typeof SPLITS)[string]): string {
  const lists = widths.map((partBits, precision) => {
    let rest = value;
    const parts = partBits.map((bits) => {
      const unit = 2 ** (Math.floor(Math.log2(rest.abs().toNumber())) + 1 - bits);
      const part = rest.div(exactly(unit)).round().toNumber() * unit;
      rest = rest.minus(exactly(part));
      return digits(part, precision);
    });
    return `${PRECISIONS[precision]}: [${parts.join(', ')}]`;
  });
  return `${name}: { ${lists.join(', ')} },`;
}

function twoOverPi(bits: number): string {
  const scaled = new Long(2).pow(bits + 1).div(LONG_PI);
  const lines =
    BigInt(scaled.floor().toFixed())
      .toString(16)
      .match(/.{1,96}/g) ?? [];
  return lines.map((line) => `'${line}'`).join(' +\n');
}

const entries = <T>(table: Record<string, T>, entry: (name: string, row: T) => string): string =>
  Object.entries(table)
    .map(([name, row]) => entry(name, row))
    .join('\n');

console.log(`// Generated by tooling/math/src/derive.ts.
// biome-ignore-all lint/suspicious/noApproximativeNumericConstant: these are fitted, and must stay as they are

/** Minimax polynomials, from the constant term up. */
export const POLYNOMIALS = {
${entries(APPROXIMATIONS, polynomialEntry)}
} as const;

/** Constants as sums of floats. The leading parts are short, so that their products with whole numbers are exact. */
export const SPLIT_CONSTANTS = {
${entries(SPLITS, splitEntry)}
} as const;

/** The fraction of 2 / pi, in hexadecimal. */
export const TWO_OVER_PI =\n${twoOverPi(19 * 64)};`);
