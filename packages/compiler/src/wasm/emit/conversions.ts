/** Instruction selection for `convert` and `bitcast`. No half is converted here: see `lowerHalves`. */

import type { Value } from '../../ir/nodes';
import { isInteger, type NumericType, numeric } from '../../ir/types';
import { emitOperator, type Operand } from './arithmetic';
import { lacksTopBit } from './facts';
import { type Code, op } from './instructions';
import { fromBytes, toBytes } from './memory';
import {
  constantPart,
  extractLane,
  fromLanes,
  type Held,
  hold,
  laneType,
  mapParts,
  narrowMasks,
  normalize,
  type Registers,
  scalarOf,
  shuffle,
  signOf,
  widenPart,
} from './registers';

/** Added to a float of magnitude below 2^22, this leaves the nearest integer in the low bits of the sum. */
const ROUNDING_BIAS = 1.5 * 2 ** 23;

export function emitConvert(registers: Registers, to: NumericType, source: Operand): Code[] {
  const from = source.type;
  if (from === to) return [...source.parts];
  if (to.family === 'bool') {
    const parts = source.parts.map(() => constantPart(registers, from, 0));
    return emitOperator(registers, 'ne', [source, { ...source, parts }]);
  }
  if (to.lanes === 1) return [convertScalar(registers, to, from, source.parts[0])];
  if (from.family === 'bool') {
    const mask = (index: number): Code => (to.bits === 64 ? widenPart(source, index, 's') : source.parts[index]);
    return mapParts(to, (index) => op('v128.and', mask(index), constantPart(registers, to, 1)));
  }
  return (
    convertVector(registers, to, source) ??
    fromLanes(to, (lane) => convertScalar(registers, scalarOf(to), scalarOf(from), extractLane(source, lane)))
  );
}

/** The float vector that a `convert` to 8 or 16-bit integers rounds first, if it does: pixels are packed this way. */
export function roundedSource(to: NumericType, source: Value): Value | undefined {
  const fits = isInteger(to) && to.bits < 32 && to.lanes > 1 && source.type === numeric('f32', to.lanes);
  return fits && source.op === 'rint' ? source.args[0] : undefined;
}

export function emitRoundToNarrow(registers: Registers, to: NumericType, source: Held): Code[] {
  const bias = constantPart(registers, source.type, ROUNDING_BIAS);
  return source.parts.map((part) => normalize(registers, to, op('f32x4.add', part, bias)));
}

export function emitBitcast(registers: Registers, to: NumericType, source: Held): Code[] {
  const from = source.type;
  if (from.bits !== to.bits) return fromBytes(registers, to, toBytes(registers, source));
  if (to.lanes === 1 && laneType(to) !== laneType(from))
    return [op(`${laneType(to)}.reinterpret_${laneType(from)}`, source.parts[0])];
  return source.parts.map((part) => (signOf(to) === signOf(from) ? part : normalize(registers, to, part)));
}

/** Whether every value of one integer type is already a properly extended value of the other. */
function fitsIn(from: NumericType, to: NumericType): boolean {
  return from.family === 'bool' || (from.bits < to.bits && (from.family === 'unsigned' || to.family === 'signed'));
}

function convertScalar(registers: Registers, to: NumericType, from: NumericType, code: Code): Code {
  const [target, source] = [laneType(to), laneType(from)];
  if (to.family === 'float' && from.family === 'float')
    return op(target === 'f64' ? 'f64.promote_f32' : 'f32.demote_f64', code);
  if (to.family === 'float') return op(`${target}.convert_${source}_${from.bits < 32 ? 's' : signOf(from)}`, code);
  if (from.family === 'float')
    return normalize(registers, to, op(`${target}.trunc_sat_${source}_${to.bits < 32 ? 's' : signOf(to)}`, code));
  if (target === 'i64') return source === 'i64' ? code : op(`i64.extend_i32_${signOf(from)}`, code);
  return fitsIn(from, to) ? code : normalize(registers, to, source === 'i64' ? op('i32.wrap_i64', code) : code);
}

/** Undefined where there are no vector instructions: between floats and 64-bit integers. */
function convertVector(registers: Registers, to: NumericType, source: Operand): Code[] | undefined {
  const from = source.type;
  const each = (name: string, held: Held = source): Code[] => held.parts.map((part) => op(name, part));
  const narrowed = (parts: readonly Code[]): Code[] => parts.map((part) => normalize(registers, to, part));
  const sourceSign = from.scalar === 'u32' && !lacksTopBit(source.value) ? 'u' : 's';
  const targetSign = to.scalar === 'u32' ? 'u' : 's';
  const fromLowHalves = (name: string): Code[] =>
    mapParts(to, (index) => {
      const part = source.parts[index >> 1];
      return op(name, index % 2 ? shuffle(part, part, [2, 3, 2, 3]) : part);
    });
  const joinLowHalves = (name: string): Code[] => {
    const halves = hold(registers, from, each(name)).parts;
    return mapParts(to, (index) => {
      const [low, high] = halves.slice(2 * index);
      return high === undefined ? low : shuffle(low, high, [0, 1, 4, 5]);
    });
  };
  switch (`${laneType(from)} to ${laneType(to)}`) {
    case 'i32 to i32':
      return fitsIn(from, to) ? [...source.parts] : narrowed(source.parts);
    case 'i64 to i64':
      return [...source.parts];
    case 'i32 to i64':
      return mapParts(to, (index) => widenPart(source, index, signOf(from)));
    case 'i64 to i32':
      return narrowed(narrowMasks(registers, source.parts));
    case 'i32 to f32':
      return each(`f32x4.convert_i32x4_${sourceSign}`);
    case 'f32 to i32':
      return narrowed(each(`i32x4.trunc_sat_f32x4_${targetSign}`));
    case 'i32 to f64':
      return fromLowHalves(`f64x2.convert_low_i32x4_${sourceSign}`);
    case 'f32 to f64':
      return fromLowHalves('f64x2.promote_low_f32x4');
    case 'f64 to f32':
      return joinLowHalves('f32x4.demote_f64x2_zero');
    case 'f64 to i32':
      return narrowed(joinLowHalves(`i32x4.trunc_sat_f64x2_${targetSign}_zero`));
    default:
      return undefined;
  }
}
