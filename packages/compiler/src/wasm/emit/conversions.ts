/** Instruction selection for `convert` and `bitcast`. No half is converted here: see `lowerHalves`. */

import type { Value } from '../../ir/nodes';
import { isInteger, type NumericType, numeric } from '../../ir/types';
import { emitOperator, type Operand } from './arithmetic';
import { floatBounds, lacksTopBit } from './facts';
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

export function emitRoundToNarrow(registers: Registers, to: NumericType, source: Operand): Code[] {
  const number = (value: number): Code => constantPart(registers, source.type, value);
  const [least, greatest] = limitsOf(to);
  const clamp = (part: Code): Code => {
    // `pmax` gives its first operand for a NaN, which is right where that is 0.
    const withoutNan = least === 0 ? part : op('v128.and', part, op('f32x4.eq', part, part));
    return op('f32x4.pmin', number(greatest), op('f32x4.pmax', number(least), withoutNan));
  };
  return source.parts.map((part) => {
    const inRange = isWithin(source.value, to) ? part : clamp(part);
    return op('i32x4.sub', op('f32x4.add', inRange, number(ROUNDING_BIAS)), number(ROUNDING_BIAS));
  });
}

/** The saturating instruction takes V8 seven of the processor's, or twelve if it is unsigned. This takes three, or one. */
function truncateSmall(registers: Registers, to: NumericType, { value, type, parts }: Operand): Code[] | undefined {
  const { low, high, mayBeNan } = floatBounds(value);
  if (mayBeNan || low < (to.scalar === 'u32' ? 0 : -(2 ** 22)) || high >= 2 ** 22) return undefined;
  if (registers.relaxedSimd) return parts.map((part) => op('i32x4.relaxed_trunc_f32x4_s', part));
  const bias = registers.keep('v128', constantPart(registers, type, ROUNDING_BIAS));
  return parts.map((part) => op('i32x4.sub', op('f32x4.add', op('f32x4.trunc', part), bias), bias));
}

function limitsOf({ bits, family }: NumericType): readonly [least: number, greatest: number] {
  return family === 'signed' ? [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] : [0, 2 ** bits - 1];
}

/** Whether a float is known to lie in the range of an integer type, as the channels of a pixel are once clamped. */
function isWithin(float: Value, type: NumericType): boolean {
  const [least, greatest] = limitsOf(type);
  const { low, high, mayBeNan } = floatBounds(float);
  return !mayBeNan && low >= least && high <= greatest;
}

/** Brings 32-bit signed integers into the range of a narrower type. The instructions saturate to wider types themselves. */
function saturate(registers: Registers, to: NumericType, code: Code): Code {
  if (to.bits >= 32) return code;
  const [least, greatest] = limitsOf(to).map((limit) => constantPart(registers, numeric('i32', to.lanes), limit));
  if (to.lanes > 1) return op('i32x4.min_s', op('i32x4.max_s', code, least), greatest);
  const value = registers.keep('i32', code);
  const raised = op('select', least, value, op('i32.lt_s', value, least));
  return op('select', greatest, raised, op('i32.gt_s', value, greatest));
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
    return saturate(registers, to, op(`${target}.trunc_sat_${source}_${to.bits < 32 ? 's' : signOf(to)}`, code));
  if (target === 'i64') return source === 'i64' ? code : op(`i64.extend_i32_${signOf(from)}`, code);
  return fitsIn(from, to) ? code : normalize(registers, to, source === 'i64' ? op('i32.wrap_i64', code) : code);
}

/** Undefined where there are no vector instructions: between floats and 64-bit integers. */
function convertVector(registers: Registers, to: NumericType, source: Operand): Code[] | undefined {
  const from = source.type;
  const each = (name: string, held: Held = source): Code[] => held.parts.map((part) => op(name, part));
  const narrowed = (parts: readonly Code[]): Code[] => parts.map((part) => normalize(registers, to, part));
  const saturated = (parts: readonly Code[]): Code[] =>
    parts.map((part) => (isWithin(source.value, to) ? part : saturate(registers, to, part)));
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
      return saturated(truncateSmall(registers, to, source) ?? each(`i32x4.trunc_sat_f32x4_${targetSign}`));
    case 'i32 to f64':
      return fromLowHalves(`f64x2.convert_low_i32x4_${sourceSign}`);
    case 'f32 to f64':
      return fromLowHalves('f64x2.promote_low_f32x4');
    case 'f64 to f32':
      return joinLowHalves('f32x4.demote_f64x2_zero');
    case 'f64 to i32':
      return saturated(joinLowHalves(`i32x4.trunc_sat_f64x2_${targetSign}_zero`));
    default:
      return undefined;
  }
}
