/**
 * Gives a conversion from a float to an integer the value that the IR defines, and so the CPU's: the nearest in range,
 * and 0 for a NaN. WGSL leaves a NaN open, and saturates only to the last integer that is also a float.
 *
 *     (uchar)x        (uchar)fmin(fmax(x, 0), 255)
 *     (int)x          x != x ? 0 : x >= 0x1p31f ? INT_MAX : (int)x
 *     (int)clamp(x, 0.0f, 9.0f) stays as it is
 *
 * Ensures: only a conversion to 32 bits, which WGSL clamps, has an operand out of range.
 */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { asNumeric, isDouble, isFloat, isInteger, type NumericType, numeric } from '../../ir/types';
import type { ShaderContext } from '../context';
import { type Program, rewriteProgram } from '../program';
import { type Bounds, FloatBounds } from './bounds';

const SIGNIFICAND_BITS = 24;

export function saturateConversions(program: Program, context: ShaderContext): Program {
  const bounds = new FloatBounds(context);
  return rewriteProgram(program, (node, builder) => {
    const { op, type, args } = node;
    if (op !== 'convert' || !isInteger(type) || !isFloat(args[0].type)) return undefined;
    // Software double saturates by itself.
    if (isDouble(args[0].type)) return undefined;
    const known = bounds.of(args[0]);
    return saturated(builder, type, args[0], { ...known, nan: known.nan && !context.relaxations.finiteOnly });
  });
}

function saturated(b: Builder, type: NumericType, operand: Value, known: Bounds): Value | undefined {
  const signed = type.family === 'signed';
  const limit = 2 ** (signed ? type.bits - 1 : type.bits);
  const least = signed ? -limit : 0;
  const tooHigh = known.max >= limit;
  const tooLow = type.bits !== 32 && known.min <= least - 1;
  if (!tooHigh && !tooLow && !known.nan) return undefined;

  const x = asNumeric(operand.type).bits === 16 ? b.convert(numeric('f32', type.lanes), operand) : operand;
  const lastFloat = limit - Math.max(1, limit / 2 ** SIGNIFICAND_BITS);
  const raised = tooLow || (known.nan && !signed) ? b.op('fmax', x, least) : x;
  const clampedByWgsl = type.bits === 32;
  let result = b.convert(type, tooHigh && !clampedByWgsl ? b.op('min', raised, lastFloat) : raised);
  if (tooHigh && limit > 2 ** SIGNIFICAND_BITS) {
    result = b.select(b.op('ge', raised, limit), constant(type, BigInt(limit) - 1n), result);
  }
  return known.nan && signed ? b.select(b.op('ne', x, x), constant(type, 0), result) : result;
}
