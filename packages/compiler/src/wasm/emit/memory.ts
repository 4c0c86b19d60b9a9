/** Loads, stores and atomics, and the change between a value's parts and its bytes as they lie in memory. */

import type { AtomicOperator } from '../../ir/operators';
import { accessBytes, type NumericType, numeric } from '../../ir/types';
import { type Address, access, type Code, EMPTY_BLOCK, op } from './instructions';
import {
  constantPart,
  extractLane,
  type Held,
  laneType,
  mapParts,
  normalize,
  type Registers,
  signOf,
  splat,
} from './registers';

/** The value's bytes, 16 in each v128. */
export function toBytes(registers: Registers, { type, parts }: Held): Code[] {
  if (type.lanes === 1) return [splat(numeric(type.scalar, 2), parts[0])];
  const join = (name: string, list: readonly Code[]): Code[] => {
    const kept = list.map((part) => registers.keep('v128', part));
    return kept.flatMap((part, at) => (at % 2 ? [] : [op(name, part, kept[at + 1] ?? part)]));
  };
  if (type.bits === 16) return join(`i16x8.narrow_i32x4_${signOf(type)}`, parts);
  if (type.bits === 8) return join(`i8x16.narrow_i16x8_${signOf(type)}`, join('i16x8.narrow_i32x4_s', parts));
  return [...parts];
}

export function fromBytes(registers: Registers, type: NumericType, bytes: readonly Code[]): Code[] {
  const chunks = bytes.map((chunk) => registers.keep('v128', chunk));
  if (type.lanes === 1)
    return [normalize(registers, type, extractLane({ type: numeric(type.scalar, 2), parts: chunks }, 0))];
  const half = (index: number): string => (index % 2 ? 'high' : 'low');
  return mapParts(type, (index) => {
    if (type.bits >= 32) return chunks[index];
    const shorts =
      type.bits === 16 ? chunks[index >> 1] : op(`i16x8.extend_${half(index >> 1)}_i8x16_${signOf(type)}`, chunks[0]);
    return op(`i32x4.extend_${half(index)}_i16x8_${signOf(type)}`, shorts);
  });
}

/** An access of up to 16 bytes as pieces of a power of two, largest first. */
function pieces(bytes: number): { at: number; size: number }[] {
  let end = 0;
  return [16, 8, 4, 2, 1]
    .filter((size) => bytes & size)
    .map((size) => {
      end += size;
      return { at: end - size, size };
    });
}

const moved = ({ base, offset }: Address, bytes: number): Address => ({ base, offset: offset + bytes });

export function emitLoad(registers: Registers, type: NumericType, address: Address): Code[] {
  if (type.lanes === 1)
    return [access(type.bits < 32 ? `i32.load${type.bits}_${signOf(type)}` : `${laneType(type)}.load`, address)];
  // An extending load takes 8 bytes. Those that are not wanted lie in the object or its padding.
  if (type.bits === 8 && type.lanes <= 4)
    return [op(`i32x4.extend_low_i16x8_${signOf(type)}`, access(`v128.load8x8_${signOf(type)}`, address))];
  if (type.bits === 16)
    return mapParts(type, (index) => access(`v128.load16x4_${signOf(type)}`, moved(address, 8 * index)));
  // So does the fourth lane of a three-lane vector.
  if (type.lanes === 3 && type.bits === 32) return [access('v128.load', address)];
  const chunks: Code[] = [];
  for (let start = 0; start < accessBytes(type); start += 16) {
    let chunk: Code | undefined;
    for (const { at, size } of pieces(Math.min(16, accessBytes(type) - start))) {
      const place = moved(address, start + at);
      if (size === 16) chunk = access('v128.load', place);
      else if (at === 0 && size >= 4) chunk = access(`v128.load${8 * size}_zero`, place);
      else {
        const into = chunk ?? constantPart(registers, numeric('u32', 4), 0);
        chunk = [access(`v128.load${8 * size}_lane`, place, into), at / size];
      }
    }
    if (chunk !== undefined) chunks.push(chunk);
  }
  return fromBytes(registers, type, chunks);
}

export function emitStore(registers: Registers, address: Address, value: Held): void {
  const { type } = value;
  if (type.lanes === 1) {
    registers.emit(
      access(type.bits < 32 ? `i32.store${type.bits}` : `${laneType(type)}.store`, address, value.parts[0]),
    );
    return;
  }
  toBytes(registers, value).forEach((code, index) => {
    const chunk = registers.keep('v128', code);
    for (const { at, size } of pieces(Math.min(16, accessBytes(type) - 16 * index))) {
      const place = moved(address, 16 * index + at);
      registers.emit(
        size === 16
          ? access('v128.store', place, chunk)
          : [access(`v128.store${8 * size}_lane`, place, chunk), at / size],
      );
    }
  });
}

/** The address is a multiple of the operands' size. */
export function emitAtomic(
  registers: Registers,
  operator: AtomicOperator,
  address: Address,
  operands: readonly Held[],
): Code {
  const { type, parts } = operands[0];
  const word = type.bits === 64 ? 'i64' : 'i32';
  if (type.family === 'float') {
    const bits = operands.map((operand) => op(`${word}.reinterpret_${type.scalar}`, operand.parts[0]));
    return op(`${type.scalar}.reinterpret_${word}`, access(`${word}.atomic.${operator}`, address, ...bits));
  }
  if (operator !== 'min' && operator !== 'max')
    return access(`${word}.atomic.${operator}`, address, ...operands.map((operand) => operand.parts[0]));
  registers.emit([op('loop'), EMPTY_BLOCK]);
  const old = registers.keep(word, access(`${word}.atomic.load`, address));
  const keepsOld = op(`${word}.${operator === 'min' ? 'lt' : 'gt'}_${signOf(type)}`, old, parts[0]);
  const swapped = access(`${word}.atomic.cmpxchg`, address, old, op('select', old, parts[0], keepsOld));
  registers.emit([op('br_if', op(`${word}.ne`, swapped, old)), 0, op('end')]);
  return old;
}
