/**
 * Computes short vectors lane by lane where they are put together from scalars and taken apart again, as coordinates
 * are. Each axis can then be hoisted, bounded and folded into an address by itself.
 *
 *     ((int2)(x, y) + (int2)(1, -1)).y   ->   y - 1
 *
 * Pixels stay whole: whatever comes from memory as a vector, and floats of more than two lanes.
 */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Body, Node, Value } from '../../ir/nodes';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, isFloat, numeric } from '../../ir/types';
import { isLaneMove, operandLane } from '../emit/shuffles';
import { isLanewise } from '../machine';

export function splitCoordinates(body: Body): Body {
  return rewriteBody(body, (node, builder) => {
    if (node.type.kind !== 'numeric') return undefined;
    const { lanes, scalar } = node.type;
    if (node.op === 'swizzle' && lanes === 1) return laneOf(builder, node, 0);
    if (lanes === 1 || lanes > 4 || !isLanewise(node) || !isCoordinate(node)) return undefined;
    const parts = Array.from({ length: lanes }, (_, lane) =>
      builder.add({ ...node, type: numeric(scalar), args: node.args.map((arg) => laneOf(builder, arg, lane)) }),
    );
    return builder.construct(node.type, parts);
  });
}

function isCoordinate(node: Node): boolean {
  const wideFloat = [node, ...node.args].some((value) => isFloat(value.type) && value.type.lanes > 2);
  return !wideFloat && node.args.every(isMadeOfScalars);
}

function isMadeOfScalars(value: Value): boolean {
  if (value.op === 'const' || asNumeric(value.type).lanes === 1) return true;
  if (value.op === 'read') return value.root.kind === 'launch';
  return isLaneMove(value) && value.args.every(isMadeOfScalars);
}

/** A scalar stands for every lane. */
function laneOf(builder: Builder, whole: Value, wanted: number): Value {
  let source = { value: whole, lane: asNumeric(whole.type).lanes === 1 ? 0 : wanted };
  while (isLaneMove(source.value)) source = operandLane(source.value, source.lane);
  const { value, lane } = source;
  const { scalar, lanes, bits } = asNumeric(value.type);
  if (lanes === 1) return value;
  if (value.op === 'const') return constant(numeric(scalar), value.lanes[lane]);
  if (value.op !== 'read' || value.root.kind !== 'launch') return builder.lane(value, lane);
  const [offset] = value.args;
  const step = (lane * bits) / 8;
  const moved =
    offset.op === 'const' ? constant(offset.type, Number(offset.lanes[0]) + step) : builder.op('add', offset, step);
  return builder.add({ ...value, type: numeric(scalar), args: [moved], align: bits / 8 });
}
