/** Whether two devices' results agree within a bound. It runs over gigabytes, so equal blocks cost only a `memcmp`. */

import { convertPixels, formatInfo, halfToFloat } from '@texelcl/formats';
import type { JobObject } from '@texelcl/jobs';
import type { Bound } from './case';

export interface Agreement {
  readonly values: number;
  /** How many lie outside the bound. */
  readonly beyond: number;
  /** The largest difference: in codes for integers, and as a share of max(1, |value|) for floats. */
  readonly worst: number;
  readonly matches: boolean;
  /** The first value that lies outside. */
  readonly first?: { readonly index: number; readonly actual: number; readonly expected: number };
}

interface Reading {
  readonly valueBytes: number;
  readonly limit: number;
  readonly relative: boolean;
  values(bytes: Uint8Array): ArrayLike<number>;
}

/** A multiple of every pixel size. */
const BLOCK_BYTES = 3 << 16;

const INTEGER_ARRAYS: Readonly<Record<string, ArrayType | undefined>> = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
};

/** `actual` and `expected` are the contents of objects like `object`. */
export function measureAgreement(object: JobObject, actual: Uint8Array, expected: Uint8Array, bound: Bound): Agreement {
  const { valueBytes, limit, relative, values } = readingOf(object, bound);
  let [beyond, worst] = [0, 0];
  let first: Agreement['first'];
  for (let at = 0; at < expected.length; at += BLOCK_BYTES) {
    const [ours, theirs] = [actual, expected].map((bytes) => bytes.subarray(at, at + BLOCK_BYTES));
    if (Buffer.compare(ours, theirs) === 0) continue;
    const read = (bytes: Uint8Array) => (bound.ignoreAlpha ? withoutAlpha(values(bytes)) : values(bytes));
    const block = compareBlock(read(ours), read(theirs), limit, relative ? (bound.scale ?? 1) : undefined);
    beyond += block.beyond;
    worst = Math.max(worst, block.worst);
    first ??= block.first && { ...block.first, index: Math.round(at / valueBytes) + block.first.index };
  }
  const count = Math.round(expected.length / valueBytes);
  const matches = actual.length === expected.length && beyond <= Math.floor(count * (bound.outliers ?? 0));
  return { values: count, beyond, worst, matches, first };
}

function withoutAlpha(values: ArrayLike<number>): Float32Array {
  const copy = new Float32Array(values);
  for (let i = 3; i < copy.length; i += 4) copy[i] = 0;
  return copy;
}

function compareBlock(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  limit: number,
  scale: number | undefined,
): Pick<Agreement, 'beyond' | 'worst' | 'first'> {
  let beyond = 0;
  let worst = 0;
  let firstIndex = -1;
  for (let i = 0; i < expected.length; i++) {
    const gap = Math.abs(actual[i] - expected[i]);
    if (gap === 0 || Object.is(actual[i], expected[i])) continue;
    const scaled = scale === undefined ? gap : gap / Math.max(scale, Math.abs(expected[i]));
    if (!(scaled <= worst)) worst = Number.isNaN(scaled) ? Infinity : scaled;
    if (!(scaled <= limit) && beyond++ === 0) firstIndex = i;
  }
  return {
    beyond,
    worst,
    first: beyond ? { index: firstIndex, actual: actual[firstIndex], expected: expected[firstIndex] } : undefined,
  };
}

function readingOf(object: JobObject, { relative = 1e-4, codes = 0, integers = 0, elements }: Bound): Reading {
  const floats = { limit: relative, relative: true };
  // A half has 11 bits, and may round either way.
  const halves: Reading = {
    ...viewed(Uint16Array),
    limit: Math.max(relative, 2 ** -10),
    relative: true,
    values: (bytes) => Float32Array.from(viewed(Uint16Array).values(bytes), halfToFloat),
  };
  if (object.kind === 'buffer') {
    let { element } = object;
    while (element.kind === 'array') element = element.element;
    const scalar = elements ?? (element.kind === 'number' ? element.scalar : 'uchar');
    if (scalar === 'half') return halves;
    if (scalar === 'float' || scalar === 'double')
      return { ...viewed(scalar === 'float' ? Float32Array : Float64Array), ...floats };
    return { ...viewed(INTEGER_ARRAYS[scalar] ?? Uint32Array), limit: integers, relative: false };
  }
  const info = formatInfo(object.memory.format);
  if (info.type === 'FLOAT') return { ...viewed(Float32Array), ...floats };
  if (info.type === 'HALF_FLOAT') return halves;
  const [{ bits }] = info.channels;
  if (info.packed) {
    const values = (bytes: Uint8Array) =>
      new Float32Array(convertPixels(bytes, info, { order: 'RGBA', type: 'FLOAT' }).buffer);
    return { valueBytes: info.elementSize / 4, values, limit: (codes + 0.5) / (2 ** bits - 1), relative: true };
  }
  const types = info.signed ? [Int8Array, Int16Array, Int32Array] : [Uint8Array, Uint16Array, Uint32Array];
  // A normalised value is a float too, and 16 bits are finer than the bound on those.
  const limit = info.kind === 'f' ? Math.max(codes, Math.floor(relative * 2 ** bits)) : integers;
  return { ...viewed(types[Math.log2(bits / 8)]), limit, relative: false };
}

interface ArrayType {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): ArrayLike<number>;
}

function viewed(Type: ArrayType): Pick<Reading, 'valueBytes' | 'values'> {
  const valueBytes = Type.BYTES_PER_ELEMENT;
  return {
    valueBytes,
    values: (bytes) => new Type(bytes.buffer as ArrayBuffer, bytes.byteOffset, Math.floor(bytes.length / valueBytes)),
  };
}
