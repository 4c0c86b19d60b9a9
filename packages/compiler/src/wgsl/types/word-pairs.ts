/**
 * Holds a 64-bit integer or a double as its low and high words; a vector of them, as a vector of each.
 *
 *     long2 a;  double b;        uint2 a_low, a_high;  uint b_low, b_high;
 *
 * Requires: bitcasts are lane-wise, vectors have at most 4 lanes, and no f16 remains.
 */

import { constant } from '../../ir/constants';
import type { Lane } from '../../ir/nodes';
import { asNumeric, isDouble, numeric } from '../../ir/types';
import { lowerDoubleOperation } from '../doubles/lower';
import type { Program } from '../program';
import { LongArithmetic } from './longs';
import { moveLanes, type Representation, represent } from './representation';

const QUIET_NAN_BITS = 0x7ff8n << 48n;

const WORD_PAIRS: Representation = {
  replaces: (type) => type.bits === 64,
  partTypes: (type) => [numeric('u32', type.lanes), numeric('u32', type.lanes)],
  partsOfConstant: ({ type, lanes }) =>
    [0n, 32n].map((shift) => {
      const words = lanes.map((lane) => bitsOf(lane) >> shift);
      return constant(numeric('u32', type.lanes), words);
    }),
  lower(node, args, builder) {
    const operand = asNumeric(node.args[0].type);
    const moved = moveLanes(node, args, WORD_PAIRS.partTypes(asNumeric(node.type)), builder);
    if (moved) return moved;
    if (isDouble(operand) || isDouble(node.type)) return lowerDoubleOperation(builder, node, args);
    return new LongArithmetic(builder, operand).lower(node, args);
  },
};

export const splitIntoWordPairs = (program: Program): Program => represent(program, WORD_PAIRS);

function bitsOf(lane: Lane): bigint {
  if (typeof lane === 'bigint') return lane;
  return Number.isNaN(lane) ? QUIET_NAN_BITS : new BigUint64Array(Float64Array.of(lane).buffer)[0];
}
