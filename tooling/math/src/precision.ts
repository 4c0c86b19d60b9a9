/** The three floating-point types, as the host handles them. */

import { floatToHalf, halfToFloat } from '@texelcl/formats';

export interface Precision {
  readonly name: 'half' | 'float' | 'double';
  readonly bytes: number;
  /** The stored bits of the significand. */
  readonly mantissa: number;
  readonly bias: number;
  round(value: number): number;
  encode(values: readonly number[]): ArrayBufferView;
  decode(bytes: Uint8Array): number[];
}

export const HALF: Precision = {
  name: 'half',
  bytes: 2,
  mantissa: 10,
  bias: 15,
  round: (value) => halfToFloat(floatToHalf(value)),
  encode: (values) => Uint16Array.from(values, (value) => floatToHalf(value)),
  decode: (bytes) => Array.from(new Uint16Array(bytes.slice().buffer), halfToFloat),
};

export const FLOAT: Precision = {
  name: 'float',
  bytes: 4,
  mantissa: 23,
  bias: 127,
  round: Math.fround,
  encode: (values) => Float32Array.from(values),
  decode: (bytes) => Array.from(new Float32Array(bytes.slice().buffer)),
};

export const DOUBLE: Precision = {
  name: 'double',
  bytes: 8,
  mantissa: 52,
  bias: 1023,
  round: (value) => value,
  encode: (values) => Float64Array.from(values),
  decode: (bytes) => Array.from(new Float64Array(bytes.slice().buffer)),
};

/** The power of two of a finite number's leading bit. */
export function exponentOf(value: number): number {
  const estimate = Math.floor(Math.log2(Math.abs(value)));
  return 2 ** estimate > Math.abs(value) ? estimate - 1 : estimate;
}

/** The gap from a value to the next one away from zero. */
export function ulpAt(value: number, { mantissa, bias }: Precision): number {
  return 2 ** (Math.min(Math.max(exponentOf(value), 1 - bias), bias) - mantissa);
}

export function largest({ mantissa, bias }: Precision): number {
  return (2 - 2 ** -mantissa) * 2 ** bias;
}

export function isNegative(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

export function copysign(size: number, sign: number): number {
  return isNegative(sign) ? -Math.abs(size) : Math.abs(size);
}
