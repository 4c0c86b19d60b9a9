/**
 * Rounds a clamped float to an integer with one addition. Rounding and converting each run at an eighth of the rate of
 * arithmetic on a GPU, and nearly every kernel that stores bytes ends with both.
 *
 *     (int)rint(clamp(x, 0.0f, 255.0f))   =>   as_int(clamp(x, 0.0f, 255.0f) + 0x1.8p23f) - as_int(0x1.8p23f)
 *
 * The sum has no bits for a fraction, so it is rounded to the nearest even integer, which its low bits then hold. Only
 * the result of a `min` or `max` is treated so: a driver could fuse a product, or regroup a sum, with the addition.
 */

import { asNumeric, isInteger, numeric } from '../../ir/types';
import { wholeType } from '../../passes/simplify/ranges';
import type { ShaderContext } from '../context';
import { type Program, rewriteProgram } from '../program';
import { FloatBounds } from './bounds';

const SHIFTER = { value: 1.5 * 2 ** 23, bits: 0x4b400000 };
/** Within this of zero, the sum has the shifter's exponent. */
const LARGEST_OPERAND = 2 ** 22 - 1;
const CLAMPS: readonly string[] = ['min', 'max', 'fmin', 'fmax'];

export function roundByAdding(program: Program, context: ShaderContext): Program {
  const bounds = new FloatBounds(context);
  return rewriteProgram(program, ({ op, type, args: [rounded] }, b) => {
    if (op !== 'convert' || !isInteger(type) || rounded.op !== 'rint') return undefined;
    const [x] = rounded.args;
    if (asNumeric(x.type).bits !== 32 || !CLAMPS.includes(x.op)) return undefined;
    const { min, max, nan } = bounds.of(rounded);
    const range = wholeType(type);
    if (nan || min < Math.max(range.min, -LARGEST_OPERAND) || max > Math.min(range.max, LARGEST_OPERAND))
      return undefined;
    const bits = b.bitcast(numeric('i32', type.lanes), b.op('add', x, SHIFTER.value));
    // The shifter's low 16 bits are zero.
    return b.convert(type, type.bits < 32 ? bits : b.op('sub', bits, SHIFTER.bits));
  });
}
