/**
 * Rewrites the bitcasts that change the count of lanes as shifts and conversions.
 *
 *     as_uint(pair)        (uint)pair.x | (uint)pair.y << 16
 *
 * Ensures: every bitcast is lane-wise.
 */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { asNumeric, type NumericType, numeric, type Scalar } from '../../ir/types';
import { lanesOf, range } from '../lanes';
import { type Program, rewriteProgram } from '../program';

export const unsigned = (bits: number, lanes = 1): NumericType => numeric(`u${bits}` as Scalar, lanes);

export function lowerBitcasts(program: Program): Program {
  return rewriteProgram(program, (node, builder) => {
    if (node.op !== 'bitcast') return undefined;
    const from = asNumeric(node.args[0].type);
    const to = asNumeric(node.type);
    if (from.lanes === to.lanes) return undefined;
    const bits = builder.bitcast(unsigned(from.bits, from.lanes), node.args[0]);
    const lanes = range(from.lanes).map((lane) => builder.lane(bits, lane));
    const parts =
      from.bits > to.bits
        ? lanes.flatMap((lane) => cut(builder, lane, to.bits))
        : range(to.lanes).map((k) => join(builder, lanes, k, to.bits));
    return builder.bitcast(to, builder.construct(unsigned(to.bits, to.lanes), parts));
  });
}

function cut(builder: Builder, whole: Value, pieceBits: number): Value[] {
  const { bits } = asNumeric(whole.type);
  const shifts = range(bits / pieceBits).map((k) => k * pieceBits);
  // One vector shift does it, but for 64 bits, where only a shift by a single constant comes out simple.
  const shifted =
    bits === 64
      ? shifts.map((shift) => builder.op('shr', whole, shift))
      : [builder.op('shr', builder.splat(whole, shifts.length), constant(unsigned(bits, shifts.length), shifts))];
  return shifted.map((value) => builder.convert(unsigned(pieceBits, lanesOf(value)), value));
}

function join(builder: Builder, lanes: readonly Value[], index: number, bits: number): Value {
  const pieceBits = asNumeric(lanes[0].type).bits;
  const count = bits / pieceBits;
  return lanes
    .slice(index * count, (index + 1) * count)
    .map((piece, k) => builder.op('shl', builder.convert(unsigned(bits), piece), k * pieceBits))
    .reduce((whole, piece) => builder.op('or', whole, piece));
}
