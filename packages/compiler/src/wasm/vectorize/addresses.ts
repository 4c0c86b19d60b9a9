/**
 * The addresses of a gather. Taking a lane out of a vector is slow, so the part of an address that all work-items
 * share is added afterwards: the taps of a filter then have one vector to take apart.
 */

import { constant, constantNumber } from '../../ir/constants';
import type { Value } from '../../ir/nodes';
import { I32, U32 } from '../../ir/types';
import { WASM_HEAP } from '../abi';
import { isOperation, LANE, SCRATCH } from '../machine';
import { type Spread, type SpreadBuilder, uniformValue } from './spread';

const DEEPEST_SUM = 12;
const DEEPEST_PLACEMENT = 3;
const MOST_LANES = 16;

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

  const whole = spreadOf(address);
  if (whole.form === 'clamped' && !mask) return [...builder.rows(whole)];
  const { varying = constant(lanes, 0), shared } = split(address, DEEPEST_SUM);
  const safe =
    mask && !staysNearScratch(address)
      ? builder.select(mask, varying, greatest(builder, builder.select(mask, varying, constant(lanes, 0))))
      : varying;
  return builder.items.map((item) => builder.lane(safe, item)).map((lane) => add(lane, shared) ?? lane);
}

/** Whether an address is in or near a thread's own memory whatever its index is, as one into a small array is once clamped. */
function staysNearScratch(address: Value): boolean {
  if (address.op !== 'add') return false;
  const [base, offset] = address.args;
  return base.op === 'add' && isOperation(base.args[0], SCRATCH) && greatestValue(offset) <= WASM_HEAP.margin / 2;
}

function greatestValue(value: Value, depth = DEEPEST_PLACEMENT): number {
  if (value.op === 'const') return Number(value.lanes[0]);
  if (isOperation(value, LANE)) return MOST_LANES;
  if (value.op === 'param' || value.type !== U32 || depth === 0) return Number.POSITIVE_INFINITY;
  if (value.op === 'min') return Math.min(...value.args.map((arg) => constantNumber(arg) ?? Number.POSITIVE_INFINITY));
  if (value.op === 'add') return greatestValue(value.args[0], depth - 1) + greatestValue(value.args[1], depth - 1);
  const factor = value.op === 'mul' ? constantNumber(value.args[1]) : undefined;
  return factor ? factor * greatestValue(value.args[0], depth - 1) : Number.POSITIVE_INFINITY;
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
