/**
 * WebAssembly has no 16-bit floats, so this computes in f32 and rounds each result back with integer arithmetic.
 *
 *     half c = a + b;   ->   half c = round_to_half(widen(a) + widen(b));
 *
 * Ensures: halves are only moved, selected and bit-cast.
 */

import type { Builder } from '../../ir/builder';
import { constant } from '../../ir/constants';
import type { Body, Value } from '../../ir/nodes';
import { isOperator } from '../../ir/operators';
import { rewriteBody } from '../../ir/rewrite';
import { asNumeric, type NumericType, numeric, type Scalar, type Type } from '../../ir/types';

const isHalf = (type: Type): boolean => type.kind === 'numeric' && type.scalar === 'f16';
const like = (value: Value, scalar: Scalar): NumericType => numeric(scalar, asNumeric(value.type).lanes);

export function lowerHalves(body: Body): Body {
  return rewriteBody(body, (node, builder) => {
    if (node.op !== 'convert' && !isOperator(node.op)) return undefined;
    if (!isHalf(node.type) && !isHalf(node.args[0].type)) return undefined;
    const args = node.args.map((arg) => (isHalf(arg.type) ? halfToFloat(builder, arg) : arg));
    if (!isHalf(node.type))
      return node.op === 'convert' ? builder.convert(asNumeric(node.type), args[0]) : builder.add({ ...node, args });
    if (args[0].type === like(node, 'f64')) return floatToHalf(builder, roundToOdd(builder, args[0]));
    return floatToHalf(builder, builder.add({ ...node, type: like(node, 'f32'), args }));
  });
}

function halfToFloat(builder: Builder, half: Value): Value {
  const [int, float] = [like(half, 'i32'), like(half, 'f32')];
  if (half.op === 'const') return constant(float, half.lanes);
  const bits = builder.convert(int, builder.bitcast(like(half, 'u16'), half));
  const magnitude = builder.op('and', bits, 0x7fff);
  // Moved into place, the bits are a float 2^112 times too small, subnormal or not.
  const scaled = builder.op('mul', builder.bitcast(float, builder.op('shl', magnitude, 13)), 2 ** 112);
  const special = builder.select(builder.op('gt', magnitude, 0x7bff), constant(int, 0x7f800000), constant(int, 0));
  const sign = builder.op('shl', builder.op('xor', bits, magnitude), 16);
  return builder.bitcast(float, builder.op('or', builder.bitcast(int, scaled), builder.op('or', special, sign)));
}

function floatToHalf(builder: Builder, float: Value): Value {
  const int = like(float, 'i32');
  const bits = builder.bitcast(int, float);
  const magnitude = builder.op('and', bits, 0x7fffffff);
  // Adding 0.5 rounds to a multiple of 2^-24, the spacing of subnormal halves.
  const aligned = builder.op('add', builder.bitcast(like(float, 'f32'), magnitude), 0.5);
  const subnormal = builder.op('sub', builder.bitcast(int, aligned), 0x3f000000);
  const odd = builder.op('and', builder.op('shr', magnitude, 13), 1);
  const rebiased = builder.op('add', builder.op('add', magnitude, 0xfff - (112 << 23)), odd);
  const normal = builder.op('min', builder.op('shr', rebiased, 13), 0x7c00);
  const number = builder.select(builder.op('lt', magnitude, 113 << 23), subnormal, normal);
  const unsigned = builder.select(builder.op('gt', magnitude, 0x7f800000), constant(int, 0x7e00), number);
  const result = builder.op('or', unsigned, builder.op('and', builder.op('shr', bits, 16), 0x8000));
  return builder.bitcast(like(float, 'f16'), builder.convert(like(float, 'u16'), result));
}

/** A float that rounds to the same half as the double does: truncated, with its last bit set if it is inexact. */
function roundToOdd(builder: Builder, double: Value): Value {
  const nearest = builder.convert(like(double, 'f32'), double);
  const back = builder.convert(like(double, 'f64'), nearest);
  const flag = (condition: Value): Value => builder.convert(like(double, 'i32'), condition);
  const tooLarge = flag(builder.op('gt', builder.op('abs', back), builder.op('abs', double)));
  const truncated = builder.op('sub', builder.bitcast(like(double, 'i32'), nearest), tooLarge);
  return builder.bitcast(like(double, 'f32'), builder.op('or', truncated, flag(builder.op('ne', back, double))));
}
