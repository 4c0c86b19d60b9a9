/** A captured launch gives each value as its bytes, such as `hex:0000803f`. As numbers they can have sliders. */
import { floatNumber } from '../ui/numbers';
import type { NumberLayout } from './fit-value';

const ARRAY_TYPES = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  float: Float32Array,
  double: Float64Array,
};

/** Gives nothing unless JSON's numbers would stand for the very same bytes, which rules out NaN and -0. */
export function numbersOfHex({ scalar, lanes, size }: NumberLayout, text: string): number[] | undefined {
  const pairs = /^hex:([\da-f]*)$/i.exec(text)?.[1].match(/../g);
  if (pairs?.length !== size || !Object.hasOwn(ARRAY_TYPES, scalar)) return undefined;
  const { buffer } = Uint8Array.from(pairs, (pair) => Number.parseInt(pair, 16));
  const numbers = [...new ARRAY_TYPES[scalar as keyof typeof ARRAY_TYPES](buffer, 0, lanes)];
  if (numbers.some((number) => !Number.isFinite(number) || Object.is(number, -0))) return undefined;
  return scalar === 'float' ? numbers.map((number) => Number(floatNumber(number))) : numbers;
}
