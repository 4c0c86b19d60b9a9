import { floatToHalf, halfToFloat } from '@texelcl/formats';
import type { Constant, Lane, Value } from './nodes';
import { BOOL, I32, type NumericType, type Scalar, U32 } from './types';

/** A constant from one lane for all, or one each. Integers wrap to the type, and floats round to it. */
export function constant(type: NumericType, lanes: Lane | readonly Lane[]): Constant {
  if (typeof lanes === 'object') return { op: 'const', type, lanes: lanes.map((lane) => fitLane(type.scalar, lane)) };
  const lane = fitLane(type.scalar, lanes);
  return { op: 'const', type, lanes: type.lanes === 1 ? [lane] : new Array<Lane>(type.lanes).fill(lane) };
}

export const u32 = (value: number): Constant => constant(U32, value);
export const i32 = (value: number): Constant => constant(I32, value);
export const bool = (value: boolean): Constant => constant(BOOL, value ? 1 : 0);

/** The one value that every lane of a constant holds. */
export function uniformLane(value: Value): Lane | undefined {
  if (value.op !== 'const') return undefined;
  const first = value.lanes[0];
  for (let index = 1; index < value.lanes.length; index++) if (!Object.is(value.lanes[index], first)) return undefined;
  return first;
}

/** The value of a constant scalar of at most 32 bits, or of a float. */
export function constantNumber(value: Value): number | undefined {
  return value.op === 'const' && value.lanes.length === 1 && typeof value.lanes[0] === 'number'
    ? value.lanes[0]
    : undefined;
}

export function fitLane(scalar: Scalar, lane: Lane): Lane {
  switch (scalar) {
    case 'bool':
      return Number(lane) === 0 ? 0 : 1;
    case 'i8':
      return (low32(lane) << 24) >> 24;
    case 'u8':
      return low32(lane) & 0xff;
    case 'i16':
      return (low32(lane) << 16) >> 16;
    case 'u16':
      return low32(lane) & 0xffff;
    case 'i32':
      return low32(lane);
    case 'u32':
      return low32(lane) >>> 0;
    case 'i64':
      return BigInt.asIntN(64, wide(lane));
    case 'u64':
      return BigInt.asUintN(64, wide(lane));
    case 'f16':
      return halfToFloat(floatToHalf(Number(lane)));
    case 'f32':
      return Math.fround(typeof lane === 'bigint' ? roundedToOdd(lane) : lane);
    case 'f64':
      return Number(lane);
  }
}

const low32 = (lane: Lane): number => (typeof lane === 'bigint' ? Number(BigInt.asIntN(32, lane)) : lane | 0);
const wide = (lane: Lane): bigint =>
  typeof lane === 'bigint' ? lane : Number.isFinite(lane) ? BigInt(Math.trunc(lane)) : 0n;

/** A double that rounds to the same float as the integer does; `Number` alone would round twice. */
function roundedToOdd(value: bigint): number {
  const magnitude = value < 0n ? -value : value;
  if (magnitude < 1n << 53n) return Number(value);
  const kept = (magnitude & ~0x7ffn) | (magnitude & 0x7ffn ? 0x800n : 0n);
  return value < 0n ? -Number(kept) : Number(kept);
}

/** Writes a constant's `accessBytes` bytes, little-endian. */
export function writeConstant(view: DataView, offset: number, value: Constant): void {
  const size = value.type.bits / 8;
  value.lanes.forEach((lane, index) => {
    const at = offset + index * size;
    if (typeof lane === 'bigint') view.setBigUint64(at, BigInt.asUintN(64, lane), true);
    else if (value.type.scalar === 'f64') view.setFloat64(at, lane, true);
    else if (value.type.scalar === 'f32') view.setFloat32(at, lane, true);
    else if (value.type.scalar === 'f16') view.setUint16(at, floatToHalf(lane), true);
    else if (size === 4) view.setUint32(at, lane, true);
    else if (size === 2) view.setUint16(at, lane, true);
    else view.setUint8(at, lane);
  });
}

/** The constant that these bytes hold. There is none where a float lane is a NaN whose bits a number would lose. */
export function readConstant(view: DataView, offset: number, type: NumericType): Constant | undefined {
  const lanes: Lane[] = [];
  for (let index = 0; index < type.lanes; index++) {
    const lane = readLane(view, offset + (index * type.bits) / 8, type);
    if (lane === undefined) return undefined;
    lanes.push(lane);
  }
  return constant(type, lanes);
}

function readLane(view: DataView, at: number, type: NumericType): Lane | undefined {
  if (type.family !== 'float') {
    if (type.bits === 64) return view.getBigUint64(at, true);
    if (type.bits === 32) return view.getUint32(at, true);
    return type.bits === 16 ? view.getUint16(at, true) : view.getUint8(at);
  }
  if (type.bits === 32 && view.getUint32(at, true) === 0x7fc00000) return Number.NaN;
  const value =
    type.bits === 64
      ? view.getFloat64(at, true)
      : type.bits === 32
        ? view.getFloat32(at, true)
        : halfToFloat(view.getUint16(at, true));
  return Number.isNaN(value) ? undefined : value;
}
