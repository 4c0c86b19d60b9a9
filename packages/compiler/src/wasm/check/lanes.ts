/** Building blocks for checks that work on scalars and vectors alike. */

import type { Builder } from '../../ir/builder';
import type { Value } from '../../ir/nodes';
import type { Operator } from '../../ir/operators';
import { asNumeric, type NumericType, numeric, type Scalar } from '../../ir/types';

export const laneCount = (value: Value): number => asNumeric(value.type).lanes;

/** The unsigned integers of the same shape. */
export const bitsType = ({ bits, lanes }: NumericType): NumericType => numeric(`u${bits}` as Scalar, lanes);

export function lanesOf(builder: Builder, value: Value): Value[] {
  return Array.from({ length: laneCount(value) }, (_, lane) => builder.lane(value, lane));
}

export function reduceLanes(builder: Builder, operator: Operator, value: Value): Value {
  return lanesOf(builder, value).reduce((all, each) => builder.op(operator, all, each));
}

export const anyLane = (builder: Builder, mask: Value): Value => reduceLanes(builder, 'or', mask);
export const everyLane = (builder: Builder, mask: Value): Value => reduceLanes(builder, 'and', mask);

/** The first lane of a value for which the mask is true. A scalar is its own. */
export function firstWhere(builder: Builder, mask: Value, value: Value): Value {
  if (laneCount(value) !== laneCount(mask)) return builder.lane(value, 0);
  const conditions = lanesOf(builder, mask);
  return lanesOf(builder, value).reduceRight((later, each, lane) => builder.select(conditions[lane], each, later));
}
