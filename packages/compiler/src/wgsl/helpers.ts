/** Pure functions in WGSL for what its own built-ins lack. The namer keeps the prefix `cl_` free for them. */

import type { Builder } from '../ir/builder';
import type { Value } from '../ir/nodes';
import { asNumeric, numeric, type Scalar } from '../ir/types';
import { addOperation, callTo, type WgslOperation } from './operation';
import { typeName } from './text/literals';

interface Helper {
  readonly parameters: Readonly<Record<string, Scalar>>;
  readonly result: Scalar;
  /** For one that is not lane-wise. */
  readonly resultLanes?: number;
  /** `U` and `F` stand for the u32 and f32 types with the operands' count of lanes. */
  readonly body: string;
}

const HELPERS = {
  // For floats without a literal. A call is never a constant expression, in which they would be errors.
  from_bits: { parameters: { bits: 'u32' }, result: 'f32', body: 'return bitcast<F>(bits);' },
  is_nan: {
    parameters: { x: 'f32' },
    result: 'bool',
    body: 'return (bitcast<U>(x) & U(0x7fffffff)) > U(0x7f800000);',
  },
  mul_hi: {
    parameters: { a: 'u32', b: 'u32' },
    result: 'u32',
    body: `let half = U(16);
  let low = U(0xffff);
  let middle = (a >> half) * (b & low) + (((a & low) * (b & low)) >> half);
  let cross = (a & low) * (b >> half) + (middle & low);
  return (a >> half) * (b >> half) + (middle >> half) + (cross >> half);`,
  },
  // Gives the quotient's words and then the remainder's.
  divide_u64: {
    parameters: { a_lo: 'u32', a_hi: 'u32', b_lo: 'u32', b_hi: 'u32' },
    result: 'u32',
    resultLanes: 4,
    body: `if (b_lo | b_hi) == 0u { return vec4u(a_lo, a_hi, 0u, 0u); }
  if (a_hi | b_hi) == 0u { return vec4u(a_lo / b_lo, 0u, a_lo % b_lo, 0u); }
  var s = vec4u(a_lo, a_hi, 0u, 0u);
  for (var bit = 0; bit < 64; bit++) {
    s = (s << vec4u(1)) | vec4u(0u, s.xyz >> vec3u(31));
    if s.w > b_hi || (s.w == b_hi && s.z >= b_lo) {
      s = vec4u(s.x | 1u, s.y, s.z - b_lo, s.w - b_hi - u32(s.z < b_lo));
    }
  }
  return s;`,
  },
  // The top 31 bits round as the whole does, once the last of them stands for all that were cut off. Not 32, because
  // SwiftShader rounds twice when it converts a u32 with its top bit set.
  u64_to_f32: {
    parameters: { lo: 'u32', hi: 'u32' },
    result: 'f32',
    body: `let small = hi == U(0);
  let upper = select(hi, lo, small);
  let lower = select(lo, U(0), small);
  let zeros = countLeadingZeros(upper);
  let top = (upper << zeros) | ((lower >> U(1)) >> ~zeros);
  let kept = (top >> U(1)) | (top & U(1)) | U((lower << zeros) != U(0));
  return F(kept) * bitcast<F>((select(U(160), U(128), small) - zeros) << U(23));`,
  },
  // Not unpack2x16float and pack2x16float, which promise nothing for subnormals, infinities, NaNs and ties.
  half_to_f32: {
    parameters: { h: 'u32' },
    result: 'f32',
    body: `let size = h & U(0x7fff);
  let normal = (size << U(13)) + select(U(0x38000000), U(0x70000000), size >= U(0x7c00));
  let bits = select(normal, bitcast<U>(F(size) * 0x1p-24f), size < U(0x400));
  return bitcast<F>(bits | ((h & U(0x8000)) << U(16)));`,
  },
  f32_to_half: {
    parameters: { x: 'f32' },
    result: 'u32',
    body: `let size = bitcast<U>(x) & U(0x7fffffff);
  let normal = min((size - U(0x37fff001) + ((size >> U(13)) & U(1))) >> U(13), U(0x7c00));
  let finite = select(normal, U(round(abs(x) * 0x1p24f)), size < U(0x38800000));
  return select(finite, U(0x7e00), size > U(0x7f800000)) | ((bitcast<U>(x) >> U(16)) & U(0x8000));`,
  },
} as const satisfies Record<string, Helper>;

const instances = new Map<string, WgslOperation>();

export function callHelper(builder: Builder, helper: keyof typeof HELPERS, ...args: Value[]): Value {
  return builder.target(helperOperation(helper, asNumeric(args[0].type).lanes), args);
}

export function helperOperation(helper: keyof typeof HELPERS, lanes: number): WgslOperation {
  const name = lanes === 1 ? `cl_${helper}` : `cl_${helper}${lanes}`;
  const instance = instances.get(name) ?? instantiate(name, HELPERS[helper], lanes);
  instances.set(name, instance);
  return instance;
}

/**
 * The same value, which WGSL no longer sees as a constant expression, and so cannot reject. It takes a call, because
 * naga looks through a `let`.
 */
export function atRunTime(builder: Builder, value: Value): Value {
  const type = typeName(value.type);
  const name = `cl_at_run_time_${value.type.name}`;
  const declaration = `fn ${name}(x: ${type}) -> ${type} {\n  return x;\n}`;
  return addOperation(
    builder,
    { name, result: value.type, effect: 'none', spell: callTo(name), declarations: [declaration] },
    [value],
  );
}

function instantiate(name: string, helper: Helper, lanes: number): WgslOperation {
  const named = (scalar: Scalar): string => typeName(numeric(scalar, lanes));
  const parameters = Object.entries(helper.parameters);
  const result = numeric(helper.result, helper.resultLanes ?? lanes);
  const signature = parameters.map(([parameter, scalar]) => `${parameter}: ${named(scalar)}`).join(', ');
  const body = (lanes === 1 ? helper.body.replace(/\bU\((\w+)\)/g, unsignedLiteral) : helper.body)
    .replace(/\bU\b/g, named('u32'))
    .replace(/\bF\b/g, named('f32'));
  const declaration = `fn ${name}(${signature}) -> ${typeName(result)} {\n  ${body}\n}`;
  const types = parameters.map(([, scalar]) => numeric(scalar, lanes));
  return { name, parameters: types, result, effect: 'none', spell: callTo(name), declarations: [declaration] };
}

const unsignedLiteral = (whole: string, operand: string): string => (/^\d/.test(operand) ? `${operand}u` : whole);
