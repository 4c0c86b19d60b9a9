/** The legal results of the common math functions of floats. Spec: OpenCL C, "Relative Error as ULPs", full profile. */
import type { Computation, Step } from './actions';
import { splitType } from './value-types';

const FUNCTIONS: Readonly<Record<string, readonly [ulps: number, exact: (x: number, y: number) => number]>> = {
  acos: [4, Math.acos],
  acosh: [4, Math.acosh],
  asin: [4, Math.asin],
  asinh: [4, Math.asinh],
  atan: [5, Math.atan],
  atan2: [6, Math.atan2],
  atanh: [5, Math.atanh],
  cbrt: [2, Math.cbrt],
  cos: [4, Math.cos],
  cosh: [4, Math.cosh],
  exp: [3, Math.exp],
  exp2: [3, (x) => 2 ** x],
  exp10: [3, (x) => 10 ** x],
  expm1: [3, Math.expm1],
  hypot: [4, Math.hypot],
  log: [3, Math.log],
  log2: [3, Math.log2],
  log10: [3, Math.log10],
  log1p: [2, Math.log1p],
  pow: [16, Math.pow],
  powr: [16, (x, y) => (x > 0 ? x ** y : Number.NaN)],
  rsqrt: [2, (x) => 1 / Math.sqrt(x)],
  sin: [4, Math.sin],
  sinh: [4, Math.sinh],
  sqrt: [3, Math.sqrt],
  tan: [5, Math.tan],
  tanh: [5, Math.tanh],
};

/** One lane of a call, with its legal results. */
export interface MathBound {
  readonly builtin: string;
  readonly args: readonly number[];
  readonly exact: number;
  readonly ulps: number;
  readonly low: number;
  readonly high: number;
}

/** Devices may flush what is smaller, and overflow near the top, so those are not judged. */
const isOrdinary = (value: number): boolean => Math.abs(value) >= 2 ** -125 && Math.abs(value) < 2 ** 127;

/** The bound that a step breaks, if it is a call that does. */
export function brokenBound({ action: { builtin = '', args, value }, type }: Step<Computation>): MathBound | undefined {
  if (!Object.hasOwn(FUNCTIONS, builtin) || splitType(type).lane !== 'float') return undefined;
  const [ulps, evaluate] = FUNCTIONS[builtin];
  for (const [lane, got] of value.entries()) {
    const given = args.map((arg) => arg[lane] ?? arg[0]);
    const exact = evaluate(...(given as [number, number]));
    if (![...given, exact].every(isOrdinary)) continue;
    const error = ulps * 2 ** (Math.floor(Math.log2(Math.abs(exact))) - 23);
    const [low, high] = [exact - error, exact + error];
    if (!(got >= low && got <= high)) return { builtin, args: given, exact, ulps, low, high };
  }
  return undefined;
}
