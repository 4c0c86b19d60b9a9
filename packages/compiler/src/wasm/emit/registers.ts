/**
 * How IR values lie in WebAssembly's types.
 *
 * A scalar is one i32, i64, f32 or f64. A vector is a row of v128s, its *parts*: two lanes in each where lanes have 64
 * bits, and otherwise four 32-bit lanes. Narrower integers are kept extended by their sign, and a half as its 16 bits.
 * A bool is 0 or 1, but 0 or -1 in a vector. Lanes of a part beyond the end of its vector hold anything.
 */

import { floatToHalf } from '@texelcl/formats';
import type { Lane } from '../../ir/nodes';
import { type NumericType, numeric } from '../../ir/types';
import { type Code, i32Const, i64Const, op, type ValueType } from './instructions';

/** A value whose parts may each be used any number of times. */
export interface Held {
  readonly type: NumericType;
  readonly parts: readonly Code[];
}

/** What instruction selection needs of the function that is being written. */
export interface Registers {
  /** See `WasmOptions`. */
  readonly relaxedSimd: boolean;
  /** Evaluates now, and gives code that can be repeated until the current node is done. */
  keep(type: ValueType, code: Code): Code;
  emit(code: Code): void;
  vectorConstant(bytes: Uint8Array): Code;
}

export function laneType(type: NumericType): Exclude<ValueType, 'v128'> {
  if (type.scalar === 'f32' || type.scalar === 'f64') return type.scalar;
  return type.bits === 64 ? 'i64' : 'i32';
}

export const partType = (type: NumericType): ValueType => (type.lanes === 1 ? laneType(type) : 'v128');
export const lanesPerPart = (type: NumericType): number => (type.bits === 64 ? 2 : 4);
const partCount = (type: NumericType): number => Math.ceil(type.lanes / lanesPerPart(type));
export const scalarOf = (type: NumericType): NumericType => numeric(type.scalar);

/** What the names of instructions on this type start with: `f32`, or `f32x4`. */
export function shapeOf(type: NumericType): string {
  return type.lanes === 1 ? laneType(type) : `${laneType(type)}x${lanesPerPart(type)}`;
}

export function mapParts<T>(type: NumericType, part: (index: number) => T): T[] {
  return Array.from({ length: partCount(type) }, (_, index) => part(index));
}

export function hold(registers: Registers, type: NumericType, parts: readonly Code[]): Held {
  return { type, parts: parts.map((part) => registers.keep(partType(type), part)) };
}

export function extractLane({ type, parts }: Held, lane: number): Code {
  if (type.lanes === 1) return parts[0];
  const width = lanesPerPart(type);
  const code = [op(`${shapeOf(type)}.extract_lane`, parts[Math.floor(lane / width)]), lane % width];
  return type.family === 'bool' ? op('i32.and', code, i32Const(1)) : code;
}

const asLane = (type: NumericType, scalar: Code): Code =>
  type.family === 'bool' ? op('i32.sub', i32Const(0), scalar) : scalar;

export function splat(type: NumericType, scalar: Code): Code {
  return op(`${shapeOf(type)}.splat`, asLane(type, scalar));
}

export function replaceLane(type: NumericType, part: Code, lane: number, scalar: Code): Code {
  return [op(`${shapeOf(type)}.replace_lane`, part, asLane(type, scalar)), lane];
}

/** Builds a vector one lane at a time, for what has no vector instruction. */
export function fromLanes(type: NumericType, lane: (index: number) => Code): Code[] {
  const width = lanesPerPart(type);
  return mapParts(type, (index) => {
    let part = splat(type, lane(index * width));
    for (let at = 1; at < width && index * width + at < type.lanes; at++)
      part = replaceLane(type, part, at, lane(index * width + at));
    return part;
  });
}

/** Picks 2 or 4 lanes out of two parts, whose lanes are numbered on from the first into the second. */
export function shuffle(first: Code, second: Code, lanes: readonly number[]): Code {
  const size = 16 / lanes.length;
  const bytes = Array.from({ length: 16 }, (_, at) => lanes[Math.floor(at / size)] * size + (at % size));
  return [op('i8x16.shuffle', first, second), bytes];
}

/** One part of a constant. `lanes` is repeated to fill it. */
export function constantPart(registers: Registers, type: NumericType, ...lanes: Lane[]): Code {
  const kind = laneType(type);
  const bytes = new Uint8Array(16);
  const view = new DataView(bytes.buffer);
  for (let at = 0; at < lanesPerPart(type); at++) {
    const lane = lanes[at % lanes.length];
    if (kind === 'i64') view.setBigInt64(8 * at, BigInt(lane), true);
    else if (kind === 'f64') view.setFloat64(8 * at, Number(lane), true);
    else if (kind === 'f32') view.setFloat32(4 * at, Number(lane), true);
    else if (type.scalar === 'f16') view.setInt32(4 * at, floatToHalf(Number(lane)), true);
    else view.setInt32(4 * at, type.family === 'bool' && type.lanes > 1 ? -Number(lane) : Number(lane), true);
  }
  if (type.lanes > 1) return registers.vectorConstant(bytes);
  if (kind === 'i32') return i32Const(view.getInt32(0, true));
  if (kind === 'i64') return i64Const(view.getBigInt64(0, true));
  return [op(`${kind}.const`), [...bytes.subarray(0, type.bits / 8)]];
}

/** Restores the extension of a narrow integer whose upper bits are anything. */
export function normalize(registers: Registers, type: NumericType, part: Code): Code {
  if (type.bits >= 32 || type.family === 'bool') return part;
  if (type.family !== 'signed') {
    const mask = constantPart(registers, numeric('u32', type.lanes), 2 ** type.bits - 1);
    return op(type.lanes === 1 ? 'i32.and' : 'v128.and', part, mask);
  }
  if (type.lanes === 1) return op(`i32.extend${type.bits}_s`, part);
  const spare = i32Const(32 - type.bits);
  return op('i32x4.shr_s', op('i32x4.shl', part, spare), spare);
}

/** Joins the masks of 64-bit lanes, two in each part, into the parts of a bool vector. */
export function narrowMasks(registers: Registers, masks: readonly Code[]): Code[] {
  const kept = masks.map((mask) => registers.keep('v128', mask));
  return kept.flatMap((mask, at) => (at % 2 ? [] : [shuffle(mask, kept[at + 1] ?? mask, [0, 2, 4, 6])]));
}

/** The part of a vector of 32-bit lanes that goes with part `index` of a vector of 64-bit lanes, extended. */
export function widenPart({ parts }: Held, index: number, sign: 's' | 'u'): Code {
  return op(`i64x2.extend_${index % 2 ? 'high' : 'low'}_i32x4_${sign}`, parts[index >> 1]);
}

export const signOf = (type: NumericType): 's' | 'u' => (type.family === 'signed' ? 's' : 'u');
