/**
 * Holds an f16 as its 16 bits, so that copies keep them all, and computes in f32, rounding after each operation. With
 * 24 bits for 11, rounding twice gives the correctly rounded sum, product, quotient and root.
 *
 *     a + b        f32_to_half(half_to_f32(a) + half_to_f32(b))
 *
 * Requires: bitcasts are lane-wise, and vectors have at most 4 lanes.
 */

import { floatToHalf, halfToFloat } from '@texelcl/formats';
import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { asNumeric, isDouble, numeric } from '../../ir/types';
import { callHelper } from '../helpers';
import { lanesOf } from '../lanes';
import type { Program } from '../program';
import { moveLanes, type Representation, represent } from './representation';

const HALVES: Representation = {
  replaces: (type) => type.scalar === 'f16',
  partTypes: (type) => [numeric('u16', type.lanes)],
  partsOfConstant({ type, lanes }) {
    const bits = lanes.map((lane) => floatToHalf(Number(lane)));
    return [constant(numeric('u16', type.lanes), bits)];
  },
  lower(node, args, builder) {
    const type = asNumeric(node.type);
    const givesHalf = type.scalar === 'f16';
    const [first] = args[0];
    const moved = moveLanes(node, args, HALVES.partTypes(type), builder);
    if (moved) return moved;
    if (node.op === 'bitcast') return [builder.bitcast(givesHalf ? numeric('u16', type.lanes) : type, first)];
    if (node.op === 'neg') return [builder.op('xor', first, 0x8000)];
    if (node.op === 'abs') return [builder.op('and', first, 0x7fff)];

    const operands = args.map(([arg], k) =>
      asNumeric(node.args[k].type).scalar === 'f16' ? widen(builder, arg) : arg,
    );
    const wide = givesHalf ? numeric('f32', type.lanes) : type;
    const result =
      node.op === 'convert'
        ? builder.convert(wide, isDouble(first.type) ? roundedToOdd(builder, first) : operands[0])
        : builder.add({ ...node, type: wide, args: operands });
    if (!givesHalf) return [result];
    return [builder.convert(numeric('u16', type.lanes), callHelper(builder, 'f32_to_half', result))];
  },
};

export const emulateHalves = (program: Program): Program => represent(program, HALVES);

function widen(builder: Builder, bits: Value): Value {
  const lanes = lanesOf(bits);
  if (bits.op === 'const') return constant(numeric('f32', lanes), bits.lanes.map(Number).map(halfToFloat));
  return callHelper(builder, 'half_to_f32', builder.convert(numeric('u32', lanes), bits));
}

/** The double with the bits that a float lacks cleared, and the last that it has set if any was. It rounds to the same half. */
function roundedToOdd(builder: Builder, double: Value): Value {
  const lacking = (1n << 29n) - 1n;
  const bits = builder.bitcast(numeric('u64', lanesOf(double)), double);
  const carry = builder.op('add', builder.op('and', bits, lacking), lacking);
  return builder.bitcast(asNumeric(double.type), builder.op('and', builder.op('or', bits, carry), ~lacking));
}
