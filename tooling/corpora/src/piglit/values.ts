/** piglit's notation for numbers, and its rule for comparing them, read strictly. */

import { floatToHalf, halfToFloat } from '@texelcl/formats';

/** JavaScript has no NaN with a sign. */
export type Lane = number | bigint | '-nan';

export interface ValueType {
  readonly scalar: string;
  readonly lanes: number;
  /** Of one lane. */
  readonly bytes: number;
  readonly float: boolean;
}

export interface Tolerance {
  readonly amount: number;
  readonly ulp: boolean;
}

const BYTES: Readonly<Record<string, number>> = { char: 1, short: 2, half: 2, int: 4, float: 4, long: 8, double: 8 };
/** By size in bytes: the stored bits of the significand, and the least normal exponent. */
const FLOAT_FORMATS: Readonly<Record<number, readonly [number, number]>> = {
  2: [10, -14],
  4: [23, -126],
  8: [52, -1022],
};
/** piglit's way of saying that any result will do. */
const ANY_RESULT_ULP = 16777216;

export function parseType(text: string): ValueType {
  const [, scalar, base, lanes] = /^(u?([a-z]+))(\d*)$/.exec(text) ?? [];
  if (!BYTES[base]) throw new Error(`'${text}' is not a type`);
  return { scalar, lanes: Number(lanes || 1), bytes: BYTES[base], float: /half|float|double/.test(base) };
}

/** The lanes that an element takes up: a 3-vector has the room of four. */
export function storedLanes({ lanes }: ValueType): number {
  return lanes === 3 ? 4 : lanes;
}

export function parseLane(text: string, type: ValueType): Lane {
  const sign = text.startsWith('-') ? -1 : 1;
  const size = text.replace(/^[+-]/, '').toLowerCase();
  if (!type.float) return BigInt(sign) * BigInt(size);
  if (size === 'nan') return sign < 0 ? '-nan' : Number.NaN;
  if (size.startsWith('inf')) return sign * Number.POSITIVE_INFINITY;
  const [hex, whole, fraction = '', power = '0'] = /^0x([\da-f]*)\.?([\da-f]*)(?:p([+-]?\d+))?$/.exec(size) ?? [];
  const value = hex ? (Number(`0x${whole}${fraction}`) / 16 ** fraction.length) * 2 ** Number(power) : Number(size);
  if (Number.isNaN(value)) throw new Error(`'${text}' is not a number`);
  return sign * value;
}

/** `count` elements, cycling through the lanes given. */
export function encode(type: ValueType, count: number, lanes: readonly Lane[]): Uint8Array {
  const bytes = new Uint8Array(count * storedLanes(type) * type.bytes);
  const view = new DataView(bytes.buffer);
  for (let index = 0; index < count * type.lanes; index++) {
    const [at, lane] = [laneOffset(type, index), lanes[index % lanes.length]];
    if (typeof lane === 'bigint') {
      for (let byte = 0; byte < type.bytes; byte++) bytes[at + byte] = Number((lane >> BigInt(8 * byte)) & 0xffn);
    } else if (lane === '-nan') bytes.fill(0xff, at, at + type.bytes);
    else if (type.bytes === 2) view.setUint16(at, floatToHalf(lane), true);
    else if (type.bytes === 4) view.setFloat32(at, lane, true);
    else view.setFloat64(at, lane, true);
  }
  return bytes;
}

/** Describes the first lane that is out of tolerance, if any is. */
export function compare(
  type: ValueType,
  actual: Uint8Array,
  expected: Uint8Array,
  tolerance: Tolerance,
): string | undefined {
  const count = (expected.length / type.bytes / storedLanes(type)) * type.lanes;
  for (let index = 0; index < count; index++) {
    const [got, wanted] = [decodeLane(type, actual, index), decodeLane(type, expected, index)];
    if (!accepts(type, got, wanted, tolerance)) {
      return `lane ${index} is ${got}, not ${wanted}${tolerance.amount ? ` within ${tolerance.amount}` : ''}`;
    }
  }
  return undefined;
}

function accepts(type: ValueType, got: number | bigint, wanted: number | bigint, { amount, ulp }: Tolerance): boolean {
  if (typeof got === 'bigint' || typeof wanted === 'bigint')
    return Math.abs(Number(BigInt(got) - BigInt(wanted))) <= amount;
  if (amount === ANY_RESULT_ULP) return true;
  if (!Number.isFinite(wanted)) return Object.is(got, wanted);
  const [mantissa, leastExponent] = FLOAT_FORMATS[type.bytes];
  let exponent = Math.floor(Math.log2(Math.abs(wanted)));
  if (2 ** exponent > Math.abs(wanted)) exponent--;
  const gap = 2 ** (Math.max(exponent, leastExponent) - mantissa);
  // A whole number without `ulp` is meant as ulp too: no test of a float accepts an absolute error of 2.
  return Math.abs(got - wanted) <= (ulp || Number.isInteger(amount) ? amount * gap : amount);
}

function laneOffset(type: ValueType, index: number): number {
  return (Math.floor(index / type.lanes) * storedLanes(type) + (index % type.lanes)) * type.bytes;
}

function decodeLane(type: ValueType, bytes: Uint8Array, index: number): number | bigint {
  const view = new DataView(bytes.buffer, bytes.byteOffset + laneOffset(type, index), type.bytes);
  if (type.float) {
    if (type.bytes === 2) return halfToFloat(view.getUint16(0, true));
    return type.bytes === 4 ? view.getFloat32(0, true) : view.getFloat64(0, true);
  }
  let bits = 0n;
  for (let byte = 0; byte < type.bytes; byte++) bits |= BigInt(view.getUint8(byte)) << BigInt(8 * byte);
  return type.scalar.startsWith('u') ? bits : BigInt.asIntN(8 * type.bytes, bits);
}
