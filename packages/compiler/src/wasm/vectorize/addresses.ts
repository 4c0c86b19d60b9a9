/**
 * The addresses of a gather. Taking a lane out of a vector is slow, so the part of an address that all work-items
 * share is added afterwards: the taps of a filter then have one vector to take apart.
 */

import { constant } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { I32, U32 } from '../../ir/types';
import { type Spread, type SpreadBuilder, uniformValue } from './spread';

const DEEPEST_SUM = 12;

/** A u32 for each work-item, plus one for all. */
interface Parts {
  readonly varying?: Value;
  readonly shared?: Value;
}

/** With a mask, each inactive work-item takes the address of an active one. */
export function gatherAddresses(
  builder: SpreadBuilder,
  address: Value,
  spreadOf: (value: Value) => Spread,
  mask: Value | undefined,
): Value[] {
  const lanes = builder.acrossType('u32');
  const add = (a?: Value, b?: Value): Value | undefined => (a && b ? builder.op('add', a, b) : (a ?? b));
  const split = (value: Value, depth: number): Parts => {
    const spread = spreadOf(value);
    const uniform = uniformValue(spread);
    if (uniform) return { shared: builder.convert(U32, uniform) };
    const isSum = 'args' in value && depth > 0 && value.args.every(({ type }) => type === U32 || type === I32);
    if (isSum && (value.op === 'convert' || value.op === 'bitcast')) return split(value.args[0], depth - 1);
    if (isSum && value.op === 'add') {
      const [a, b] = value.args.map((arg) => split(arg, depth - 1));
      return { varying: add(a.varying, b.varying), shared: add(a.shared, b.shared) };
    }
    if (isSum && value.op === 'mul') {
      const [a, b] = value.args.map((arg) => split(arg, depth - 1));
      const [{ varying, shared }, factor] = b.varying ? [b, a] : [a, b];
      if (!factor.varying && factor.shared) {
        return {
          varying: varying && builder.op('mul', varying, splat(builder, factor.shared)),
          shared: shared && builder.op('mul', shared, factor.shared),
        };
      }
    }
    return { varying: builder.convert(lanes, builder.vector(spread)) };
  };

  const { varying = constant(lanes, 0), shared } = split(address, DEEPEST_SUM);
  const safe = mask
    ? builder.select(mask, varying, greatest(builder, builder.select(mask, varying, constant(lanes, 0))))
    : varying;
  return builder.items.map((item) => builder.lane(safe, item)).map((lane) => add(lane, shared) ?? lane);
}

function splat(builder: SpreadBuilder, scalar: Value): Value {
  return scalar.op === 'const'
    ? constant(builder.acrossType('u32'), scalar.lanes[0])
    : builder.splat(scalar, builder.width);
}

/** In every lane. */
function greatest(builder: SpreadBuilder, vector: Value): Value {
  let most = vector;
  for (let apart = 1; apart < builder.width; apart *= 2)
    most = builder.op(
      'max',
      most,
      builder.swizzle(
        most,
        builder.items.map((item) => item ^ apart),
      ),
    );
  return most;
}
