/** WebAssembly instructions by their names in the text format (WebAssembly Core 3.0, "Binary Format"). */

import { InternalError } from '../../ir/internal-error';

/** Bytes, nested as they were put together. An instruction's operands come before it, so an expression is a tree. */
export type Code = number | readonly Code[];

export const VALUE_TYPES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b } as const;
export type ValueType = keyof typeof VALUE_TYPES;

const INTEGER_TESTS = 'eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u';
const FLOAT_TESTS = 'eq ne lt gt le ge';
const INTEGER_MATH = 'clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u';
const FLOAT_MATH = 'abs neg ceil floor trunc nearest sqrt add sub mul div';
const FLOAT_VECTOR_MATH = 'abs neg - sqrt add sub mul div - - pmin pmax';

/** The first opcode of a run, what its names start with, and the rest of each name; `-` skips an opcode. */
type Run = readonly [first: number, prefix: string, names: string];

const PLAIN: readonly Run[] = [
  [0x00, '', 'unreachable - block loop if else - - - - - end br br_if br_table return call'],
  [0x1b, '', 'select - - - - local.get local.set'],
  [0x28, '', 'i32.load i64.load f32.load f64.load i32.load8_s i32.load8_u i32.load16_s i32.load16_u'],
  [0x36, '', 'i32.store i64.store f32.store f64.store i32.store8 i32.store16'],
  [0x41, '', 'i32.const i64.const f32.const f64.const'],
  [0x45, 'i32.', `eqz ${INTEGER_TESTS}`],
  [0x50, 'i64.', `eqz ${INTEGER_TESTS}`],
  [0x5b, 'f32.', FLOAT_TESTS],
  [0x61, 'f64.', FLOAT_TESTS],
  [0x67, 'i32.', INTEGER_MATH],
  [0x79, 'i64.', INTEGER_MATH],
  [0x8b, 'f32.', FLOAT_MATH],
  [0x99, 'f64.', FLOAT_MATH],
  [0xa7, '', 'i32.wrap_i64 - - - - i64.extend_i32_s i64.extend_i32_u'],
  [0xb2, 'f32.', 'convert_i32_s convert_i32_u convert_i64_s convert_i64_u demote_f64'],
  [0xb7, 'f64.', 'convert_i32_s convert_i32_u convert_i64_s convert_i64_u promote_f32'],
  [0xbc, '', 'i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64'],
  [0xc0, 'i32.', 'extend8_s extend16_s'],
];

const SATURATING = 'trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u';
const MISCELLANEOUS: readonly Run[] = [
  [0, 'i32.', SATURATING],
  [4, 'i64.', SATURATING],
  [11, 'memory.', 'fill'],
];

const VECTOR: readonly Run[] = [
  [0, 'v128.', 'load load8x8_s load8x8_u load16x4_s load16x4_u - - - - - - store const'],
  [13, '', 'i8x16.shuffle - - - i32x4.splat i64x2.splat f32x4.splat f64x2.splat'],
  [27, 'i32x4.', 'extract_lane replace_lane'],
  [29, 'i64x2.', 'extract_lane replace_lane'],
  [31, 'f32x4.', 'extract_lane replace_lane'],
  [33, 'f64x2.', 'extract_lane replace_lane'],
  [55, 'i32x4.', INTEGER_TESTS],
  [65, 'f32x4.', FLOAT_TESTS],
  [71, 'f64x2.', FLOAT_TESTS],
  [77, 'v128.', 'not and andnot or xor bitselect - load8_lane load16_lane load32_lane load64_lane'],
  [88, 'v128.', 'store8_lane store16_lane store32_lane store64_lane load32_zero load64_zero'],
  [94, '', 'f32x4.demote_f64x2_zero f64x2.promote_low_f32x4'],
  [101, '', 'i8x16.narrow_i16x8_s i8x16.narrow_i16x8_u f32x4.ceil f32x4.floor f32x4.trunc f32x4.nearest'],
  [116, 'f64x2.', 'ceil floor - - - - trunc'],
  [133, 'i16x8.', 'narrow_i32x4_s narrow_i32x4_u'],
  [135, 'i16x8.', 'extend_low_i8x16_s extend_high_i8x16_s extend_low_i8x16_u extend_high_i8x16_u'],
  [148, 'f64x2.', 'nearest'],
  [160, 'i32x4.', 'abs neg - - bitmask'],
  [167, 'i32x4.', 'extend_low_i16x8_s extend_high_i16x8_s extend_low_i16x8_u extend_high_i16x8_u'],
  [171, 'i32x4.', 'shl shr_s shr_u add - - sub - - - mul min_s min_u max_s max_u'],
  [192, 'i64x2.', 'abs neg - - - - - extend_low_i32x4_s extend_high_i32x4_s extend_low_i32x4_u extend_high_i32x4_u'],
  [203, 'i64x2.', 'shl shr_s shr_u add - - sub - - - mul eq ne lt_s gt_s le_s ge_s'],
  [224, 'f32x4.', FLOAT_VECTOR_MATH],
  [236, 'f64x2.', FLOAT_VECTOR_MATH],
  [248, '', 'i32x4.trunc_sat_f32x4_s i32x4.trunc_sat_f32x4_u f32x4.convert_i32x4_s f32x4.convert_i32x4_u'],
  [252, 'i32x4.', 'trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero'],
  [254, 'f64x2.', 'convert_low_i32x4_s convert_low_i32x4_u'],
  [257, '', 'i32x4.relaxed_trunc_f32x4_s - - - f32x4.relaxed_madd - f64x2.relaxed_madd - - - i32x4.relaxed_laneselect'],
];

/** Each read-modify-write comes in seven widths, of which 32 bits is the first and 64 the second. */
const ATOMIC: readonly Run[] = [
  [0x10, '', 'i32.atomic.load i64.atomic.load'],
  ...['add', 'sub', 'and', 'or', 'xor', 'exchange', 'cmpxchg'].map(
    (name, index): Run => [0x1e + 7 * index, '', `i32.atomic.${name} i64.atomic.${name}`],
  ),
];

function opcodes(runs: readonly Run[], escapeByte?: number): [string, Code][] {
  return runs.flatMap(([first, prefix, names]) =>
    names
      .split(' ')
      .flatMap((name, index): [string, Code][] =>
        name === '-' ? [] : [[prefix + name, escapeByte ? [escapeByte, unsigned(first + index)] : first + index]],
      ),
  );
}

const OPCODES = new Map([
  ...opcodes(PLAIN),
  ...opcodes(MISCELLANEOUS, 0xfc),
  ...opcodes(VECTOR, 0xfd),
  ...opcodes(ATOMIC, 0xfe),
]);

export function hasInstruction(name: string): boolean {
  return OPCODES.has(name);
}

/** The operands, then the instruction. The caller appends its immediates, if it has any. */
export function op(name: string, ...operands: Code[]): Code {
  const opcode = OPCODES.get(name);
  if (opcode === undefined) throw new InternalError(`WebAssembly has no ${name}`);
  operands.push(opcode);
  return operands;
}

/** A load, store or atomic at `address + offset`, where the sum does not wrap. */
export interface Address {
  readonly base: Code;
  readonly offset: number;
}

export function access(name: string, { base, offset }: Address, ...operands: Code[]): Code {
  // Alignment is only a hint, except that atomics must state theirs.
  const wordAlignment = name.startsWith('i64') ? 3 : 2;
  return [op(name, base, ...operands), name.includes('atomic') ? wordAlignment : 0, unsigned(offset)];
}

/** The type of a block that takes and gives nothing. */
export const EMPTY_BLOCK = 0x40;

export const localGet = (index: number): Code => [0x20, unsigned(index)];
export const localSet = (index: number, value: Code): Code => [value, 0x21, unsigned(index)];
export const i32Const = (value: number): Code => [op('i32.const'), signed(BigInt(value | 0))];
export const i64Const = (value: bigint): Code => [op('i64.const'), signed(BigInt.asIntN(64, value))];

/** LEB128. */
export function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: bigint): Code {
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? low : [low | 0x80, signed(value >> 7n)];
}

export function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else for (const part of code) flatten(part, bytes);
  return bytes;
}
