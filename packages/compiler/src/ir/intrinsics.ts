/** The functions starting with `__` through which the built-in library, written in OpenCL C, reaches the IR. */

import type { Builder } from './builder';
import { IMAGE_FIELDS, SAMPLER_FIELDS, SETTINGS, type Value, WORK_QUERIES } from './nodes';
import { ATOMIC_OPERATORS, OPERATORS, type Operator } from './operators';
import { asNumeric, BOOL, F32, I32, numeric, POINTER, U32, VOID } from './types';

type Intrinsic = (builder: Builder, args: readonly Value[], texts: readonly string[]) => Value;

const INTRINSICS = new Map<string, Intrinsic>();
const define = (name: string, intrinsic: Intrinsic): void => void INTRINSICS.set(`__${name}`, intrinsic);

for (const op of Object.keys(OPERATORS) as Operator[]) define(op, (b, [first, ...rest]) => b.op(op, first, ...rest));
for (const op of ATOMIC_OPERATORS) define(`atomic_${op}`, (b, [pointer, ...rest]) => b.atomic(op, pointer, rest));
for (const query of WORK_QUERIES) define(query, (b, args) => b.add({ op: 'work_query', type: U32, args, query }));
for (const field of IMAGE_FIELDS) {
  define(`image_${field}`, (b, args) => b.add({ op: 'image_field', type: I32, args, field }));
}
for (const field of SAMPLER_FIELDS) {
  define(`sampler_${field}`, (b, args) =>
    b.add({ op: 'sampler_field', type: field === 'bits' ? I32 : F32, args, field }),
  );
}
for (const setting of SETTINGS) {
  define(`setting_${setting}`, (b, args) => b.add({ op: 'setting', type: BOOL, args, setting }));
}
for (const [name, access, type] of [
  ['load_f', 'load', numeric('f32', 4)],
  ['load_i', 'load', numeric('i32', 4)],
  ['load_u', 'load', numeric('u32', 4)],
  ['store', 'store', VOID],
  ['sample', 'sample', numeric('f32', 4)],
] as const) {
  define(`texture_${name}`, (b, args) => b.add({ op: 'image_access', type, args, access }));
}
define('image_data', (b, args) => b.add({ op: 'image_data', type: POINTER, args }));
define('address_space', (b, args) => b.add({ op: 'address_space', type: U32, args }));
define('is_constant', (b, args) => b.add({ op: 'is_constant', type: BOOL, args }));
// A vector at an address that is aligned for one lane only. `like` gives the type.
define('load_lanes', (b, [pointer, like]) => b.load(like.type, pointer, asNumeric(like.type).bits / 8));
define('store_lanes', (b, args) => b.add({ op: 'store', type: VOID, args, align: asNumeric(args[1].type).bits / 8 }));
define('barrier', (b, [fences]) => b.add({ op: 'barrier', type: VOID, args: [b.convert(U32, fences)] }));
define('report', (b, args, [finding, message]) => b.add({ op: 'report', type: VOID, args, finding, message }));

export function isIntrinsic(name: string): boolean {
  return INTRINSICS.has(name);
}

/** `args` are the call's arguments but for its string literals, which are `texts`. */
export function buildIntrinsic(
  builder: Builder,
  name: string,
  args: readonly Value[],
  texts: readonly string[] = [],
): Value | undefined {
  return INTRINSICS.get(name)?.(builder, args, texts);
}
