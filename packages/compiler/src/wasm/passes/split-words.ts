/**
 * Pixels of fewer than four channels are padded to whole words and cast to four lanes, and the other way round when they
 * are stored. This follows the bytes through such casts, so that the padding becomes constant lanes and costs nothing.
 *
 *     as_uchar4((uint)byte)   ->   (uchar4)(byte, 0, 0, 0)
 */

import type { Builder } from '../../ir/builder';
import { constant, uniformLane } from '../../ir/constants';
import type { Body, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { accessBytes, asNumeric, isInteger, LANE_COUNTS, type NumericType, numeric } from '../../ir/types';

export function splitWords(body: Body): Body {
  return rewriteBody(body, (node, builder) => {
    if (node.type.kind !== 'numeric' || node.args.length !== 1) return undefined;
    const [source] = node.args;
    const { type } = node;
    if (node.op === 'bitcast' && type.bits < asNumeric(source.type).bits)
      return fromPieces(builder, type, pieces(source));
    // The low lanes of a vector, taken as one word.
    const truncates =
      node.op === 'convert' && isInteger(type) && isInteger(source.type) && type.bits < source.type.bits;
    const lowest = type.lanes === 1 && (truncates || (node.op === 'swizzle' && node.lanes[0] === 0));
    if (!lowest || source.op !== 'bitcast') return undefined;
    const lanes = type.bits / asNumeric(source.args[0].type).bits;
    if (lanes < 1) return undefined;
    return builder.bitcast(
      type,
      builder.swizzle(
        source.args[0],
        Array.from({ length: lanes }, (_, lane) => lane),
      ),
    );
  });
}

/** A value, or a count of zero bytes. */
type Piece = Value | number;

/** The value's bytes in order, as far as it was put together from smaller ones. */
function pieces(value: Value): Piece[] {
  const type = asNumeric(value.type);
  if (Object.is(uniformLane(value), 0)) return [accessBytes(type)];
  if (value.op === 'construct' && value.args.length > 1) return value.args.flatMap(pieces);
  if (value.op !== 'convert' || type.lanes > 1 || !isInteger(type)) return [value];
  const from = asNumeric(value.args[0].type);
  return from.family === 'unsigned' && from.bits < type.bits ? [value.args[0], (type.bits - from.bits) / 8] : [value];
}

function fromPieces(builder: Builder, type: NumericType, all: readonly Piece[]): Value | undefined {
  const counts = all.map((piece) => (8 * (typeof piece === 'number' ? piece : accessBytes(piece.type))) / type.bits);
  const fits = counts.every((count, index) =>
    typeof all[index] === 'number' ? Number.isInteger(count) : LANE_COUNTS.includes(count),
  );
  if (all.length === 1 || !fits) return undefined;
  const zero = constant(numeric(type.scalar), 0);
  const parts = all.flatMap((piece, index) =>
    typeof piece === 'number'
      ? new Array<Value>(counts[index]).fill(zero)
      : [builder.bitcast(numeric(type.scalar, counts[index]), piece)],
  );
  return builder.construct(type, parts);
}
