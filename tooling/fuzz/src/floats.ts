/**
 * Arithmetic that rounds. Devices may fuse it, and divide or take roots a little differently, so it is compared within
 * `FLOAT_TOLERANCE` and never feeds an integer. What may not differ at all shows as a difference far beyond that.
 */

import { type Code, code } from './code';
import type { Surroundings } from './private-idioms';

/** Relative. Each operation here is within 3 ulp, or 16 for `pow`, and a result passes through at most 30. */
export const FLOAT_TOLERANCE = 2 ** -15;

/** Statements that leave a float in `real`. */
export function floatIdiom(around: Surroundings): Code {
  const { random, word } = around;
  /** Exact, positive, and unknown to the compiler. */
  const exact = (exponent: number): Code => code`((float)((${word()} & 0xfffff) | 1) * 0x1p${exponent}f)`;
  /** Positive, and without a subtraction, so that no error is magnified. */
  const positive = (depth: number): Code => {
    if (depth === 0) return random.pick([exact(-18), exact(-18), '0.1f', '3.0f', '1.0f']);
    const part = (): Code => positive(depth - 1);
    return random.pick([
      () => code`(${part()} ${random.pick(['+', '+', '*', '/'])} ${part()})`,
      () => code`${random.pick(['fmin', 'fmax', 'hypot'])}(${part()}, ${part()})`,
      () => code`${random.pick(['mad', 'fma'])}(${part()}, ${part()}, ${part()})`,
      () => code`sqrt(${part()})`,
      () => code`pow(${part()}, 0.4f)`,
      () => code`(${word()} & 1 ? ${part()} : ${part()})`,
    ])();
  };
  const operands = code`const float a = ${exact(random.int(2, 8))}, b = ${exact(-8)};`;
  const infinity = code`const float inf = as_float(0x7f800000 | (${word()} & 1) << 31), zero = as_float(as_int(inf) & 0x80000000);`;
  return random.pick([
    () => code`real = ${positive(random.int(1, 2))};`,
    () => code`real = 0; for (int i = 0; i < count; i++) real = real * 0.75f + ${positive(1)};`,
    // The rounding error of a sum, which is exact, and which algebra makes zero.
    () => code`${operands} real = b - ((a + b) - a);`,
    () =>
      code`${operands} ${random.pick(['volatile ', ''])}float s = a + b; float v = s - a; real = (a - (s - v)) + (b - v);`,
    () => code`${operands} float sum = a; real = 0;
for (int i = 0; i < ${random.pick([3, 'count'])}; i++) { float term = b - real, next = sum + term; real = (next - sum) - term; sum = next; }`,
    () => code`${infinity} real = isnan(${random.pick(['inf * 0.0f', 'inf - inf', 'zero / zero', 'inf + 1.0f'])});`,
    () =>
      code`${infinity} real = signbit(${random.pick(['zero + 0.0f', 'zero - 0.0f', 'zero * 1.0f', '0.0f - zero'])});`,
  ])();
}
