/** Buffers of numbers as NumPy sees them. */

import { floatToHalf, halfToFloat } from '@texelcl/formats';
import type { ElementType, NumberArray } from '@texelcl/image-io';
import { JobError } from './errors';
import type { NumberLayout } from './reflection';

// biome-ignore format: one row for each width
const ELEMENT_TYPES: Record<NumberLayout['scalar'], ElementType> = {
  bool: 'uint8', char: 'int8', uchar: 'uint8',
  short: 'int16', ushort: 'uint16', half: 'float16',
  int: 'int32', uint: 'uint32', float: 'float32',
  long: 'int64', ulong: 'uint64', double: 'float64',
};

// biome-ignore format: one row for each width
const ARRAYS = {
  int8: Int8Array, uint8: Uint8Array,
  int16: Int16Array, uint16: Uint16Array, float16: Uint16Array,
  int32: Int32Array, uint32: Uint32Array, float32: Float32Array,
  int64: BigInt64Array, uint64: BigUint64Array, float64: Float64Array,
};

type Elements = { readonly length: number; [index: number]: number | bigint };

function view(bytes: Uint8Array, type: ElementType): Elements {
  const Type = ARRAYS[type];
  return new Type(bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length / Type.BYTES_PER_ELEMENT);
}

/** The bytes of a buffer of `layout` with the array's values. Floats are rounded; an integer must fit exactly. */
export function arrayToBuffer({ elementType: from, shape, bytes }: NumberArray, layout: NumberLayout): Uint8Array {
  const to = ELEMENT_TYPES[layout.scalar];
  const padded = layout.lanes === 3 && shape.at(-1) !== 4;
  if (from === to && !padded) return bytes;
  const source = view(bytes, from);
  const result = new Uint8Array(
    (padded ? Math.ceil(source.length / 3) * 4 : source.length) * ARRAYS[to].BYTES_PER_ELEMENT,
  );
  const target = view(result, to);
  const [real, wide] = [to.startsWith('float'), to.endsWith('int64')];
  for (let i = 0; i < source.length; i++) {
    const value = from === 'float16' ? halfToFloat(Number(source[i])) : source[i];
    const at = padded ? i + Math.floor(i / 3) : i;
    if (real) target[at] = to === 'float16' ? floatToHalf(Number(value)) : Number(value);
    else if (Number.isInteger(Number(value))) target[at] = wide ? BigInt(value) : Number(value);
    if (!real && (Number.isNaN(value) || target[at] < value || target[at] > value)) {
      throw new JobError(`element ${i} is ${value}, which ${layout.scalar} cannot hold`);
    }
  }
  return result;
}

/** A vector's lanes are the last axis, and `sides` (width first) the others. */
export function bufferToArray(bytes: Uint8Array, layout: NumberLayout, sides: readonly number[]): NumberArray {
  const shape = [...sides.toReversed(), ...(layout.lanes > 1 ? [layout.lanes] : [])];
  const elementType = ELEMENT_TYPES[layout.scalar];
  const usedBytes = layout.lanes * ARRAYS[elementType].BYTES_PER_ELEMENT;
  return {
    elementType,
    shape,
    bytes: usedBytes === layout.size ? bytes : bytes.filter((_, at) => at % layout.size < usedBytes),
  };
}

export function elementsOf({ bytes, elementType }: NumberArray): (number | bigint)[] {
  return Array.from(view(bytes, elementType), (value) =>
    elementType === 'float16' ? halfToFloat(Number(value)) : value,
  );
}

/** The lanes of one scalar or vector. */
export function unpackNumbers(bytes: Uint8Array, layout: NumberLayout): (number | bigint)[] {
  return elementsOf(bufferToArray(bytes, layout, [1]));
}
