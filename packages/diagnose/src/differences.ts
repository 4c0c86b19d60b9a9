/** How two versions of an image or buffer differ, in its own units. */
import {
  convertPixels,
  formatInfo,
  halfToFloat,
  type ImageDescriptor,
  imageDescriptor,
  isArrayType,
  levelLayout,
  spatialAxes,
} from '@texelcl/formats';
import type { JobObject } from '@texelcl/jobs';
import type { HostImage } from '@texelcl/sampler-reference';
import { MAX_WATCHED } from './log';

export interface DifferingElement {
  /** Among the pixels of all levels, or the elements of a buffer. */
  readonly index: number;
  /** A pixel's coordinates, or an element's index. */
  readonly at: readonly number[];
  readonly level: number;
  /** The stored numbers on each device, in memory order. */
  readonly values: readonly [readonly number[], readonly number[]];
}

export interface Difference {
  readonly object: string;
  readonly kind: 'image' | 'buffer';
  /** An image's format, or the type of a buffer's elements. */
  readonly format: string;
  /** Of pixels or elements. Two NaNs are equal, and so are two zeros. */
  readonly total: number;
  readonly count: number;
  /** In codes of an integer or normalised type, and by value for a floating-point type. Infinite for a lone NaN. */
  readonly largest: number;
  /** Over the pixels or elements that differ by a finite amount. */
  readonly mean: number;
  /** For a floating-point type: the most representable values that lie between two numbers. */
  readonly largestUlps?: number;
  /** The largest differences first, and then the first and last that differ. */
  readonly worst: readonly DifferingElement[];
}

/** The numbers that an object stores. */
interface Numbers {
  readonly total: number;
  readonly lanes: readonly number[];
  /** The bits of the fraction, in a floating-point type. */
  readonly fractionBits?: number;
  view(bytes: Uint8Array): (element: number, lane: number) => number;
}

const ARRAYS = {
  bool: Uint8Array,
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  half: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  float: Float32Array,
  double: Float64Array,
};
const FRACTION_BITS: Partial<Record<keyof typeof ARRAYS, number>> = { half: 10, float: 23, double: 52 };
const LOWEST_EXPONENT: Record<number, number> = { 10: -14, 23: -126, 52: -1022 };

/** `sizes` has the largest difference within each pixel or element. */
export function measureDifference(
  name: string,
  object: JobObject,
  a: Uint8Array,
  b: Uint8Array,
): { difference: Difference; sizes: Float32Array } {
  const { total, lanes, fractionBits, view } = numbersOf(object, a.length);
  const [first, second] = [view(a), view(b)];
  const sizes = new Float32Array(total);
  const worst: number[] = [];
  let [count, finite, sum, ulps] = [0, 0, 0, 0];
  for (let element = 0; element < total; element++) {
    let size = 0;
    for (const lane of lanes) {
      const x = first(element, lane);
      const y = second(element, lane);
      if (x === y || Object.is(x, y)) continue;
      const gap = Math.abs(x - y) || Infinity;
      size = Math.max(size, gap, 2 ** -149);
      if (fractionBits && gap < Infinity)
        ulps = Math.max(ulps, Math.abs(ordinal(x, fractionBits) - ordinal(y, fractionBits)));
    }
    if (size === 0) continue;
    sizes[element] = size;
    count++;
    if (size < Infinity) [finite, sum] = [finite + 1, sum + size];
    if (worst.length === MAX_WATCHED - 2 && sizes[element] <= sizes[worst[worst.length - 1]]) continue;
    worst.push(element);
    worst.sort((i, j) => sizes[j] - sizes[i] || i - j).splice(MAX_WATCHED - 2);
  }
  // The two ends lie on the image's edge if anything there differs, which is where addressing goes wrong.
  const ends = count > 0 ? [sizes.findIndex(Boolean), sizes.findLastIndex(Boolean)] : [];
  const difference: Difference = {
    object: name,
    kind: object.kind,
    format: object.kind === 'image' ? formatInfo(object.memory.format).name : object.element.name,
    total,
    count,
    largest: sizes[worst[0]] ?? 0,
    mean: finite > 0 ? sum / finite : 0,
    ...(fractionBits && { largestUlps: ulps }),
    worst: [...new Set([...worst, ...ends])].map((index) => ({
      index,
      ...(object.kind === 'image' ? pixelAt(object.memory.descriptor, index) : { at: [index], level: 0 }),
      values: [lanes.map((lane) => first(index, lane)), lanes.map((lane) => second(index, lane))],
    })),
  };
  return { difference, sizes };
}

/** From small to large differences; what is equal is nearly black. */
const RAMP = [
  [70, 60, 200],
  [200, 50, 140],
  [250, 140, 30],
  [255, 250, 170],
];
const EQUAL = [16, 16, 20];

/** A picture of the base level, with slices one below another, on a logarithmic scale up to the largest difference. */
export function heatMap(object: JobObject, sizes: Float32Array): HostImage {
  const { width, height } = mapSize(object, sizes.length);
  let [low, high] = [Infinity, 0];
  for (const size of sizes) if (size > 0 && size < Infinity) [low, high] = [Math.min(low, size), Math.max(high, size)];
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const size = sizes[pixel];
    const along = (size < high ? Math.log(size / low) / Math.log(high / low) : 1) * (RAMP.length - 1);
    const stop = Math.min(Math.floor(along), RAMP.length - 2);
    for (let i = 0; i < 3; i++) {
      data[4 * pixel + i] = size > 0 ? RAMP[stop][i] + (RAMP[stop + 1][i] - RAMP[stop][i]) * (along - stop) : EQUAL[i];
    }
  }
  return { descriptor: imageDescriptor({ format: { order: 'RGBA', type: 'UNORM_INT8' }, width, height }), data };
}

function mapSize(object: JobObject, total: number): { width: number; height: number } {
  if (object.kind === 'image') {
    const { width, height, slices } = levelLayout(object.memory.descriptor);
    return { width, height: height * slices };
  }
  const width = object.sides.length > 1 ? object.sides[0] : Math.ceil(Math.sqrt(total));
  return { width, height: Math.ceil(total / width) };
}

function numbersOf(object: JobObject, byteLength: number): Numbers {
  if (object.kind === 'buffer') {
    const { element } = object;
    const known = element.kind === 'number' && element.scalar in ARRAYS;
    // Structs and 64-bit integers are compared word by word.
    const scalar = known ? (element.scalar as keyof typeof ARRAYS) : element.size % 4 === 0 ? 'uint' : 'uchar';
    const lanes = known ? element.lanes : element.size / ARRAYS[scalar].BYTES_PER_ELEMENT;
    return plainNumbers(
      scalar,
      element.size,
      byteLength,
      Array.from({ length: lanes }, (_, lane) => lane),
    );
  }
  const { format } = object.memory;
  const { packed, kind, encoding, channels, elementSize } = formatInfo(format);
  if (packed) {
    return {
      total: byteLength / elementSize,
      lanes: channels.map((_, index) => index),
      view(bytes) {
        const colors = new Float32Array(convertPixels(bytes, format, { order: 'RGBA', type: 'FLOAT' }).buffer);
        const codeOfOne = (lane: number): number => (kind === 'f' ? channels[lane].maxCode : 1);
        return (pixel, lane) => Math.round(colors[4 * pixel + channels[lane].component] * codeOfOne(lane));
      },
    };
  }
  const [{ bits, minCode }] = channels;
  const integer = bits === 8 ? 'char' : bits === 16 ? 'short' : 'int';
  const scalar =
    encoding === 'float' ? (bits === 16 ? 'half' : 'float') : minCode < 0 ? integer : (`u${integer}` as const);
  return plainNumbers(
    scalar,
    elementSize,
    byteLength,
    channels.map(({ offsetBits }) => offsetBits / bits),
  );
}

function plainNumbers(
  scalar: keyof typeof ARRAYS,
  elementBytes: number,
  byteLength: number,
  lanes: readonly number[],
): Numbers {
  const Numbers = ARRAYS[scalar];
  const stride = elementBytes / Numbers.BYTES_PER_ELEMENT;
  return {
    total: Math.floor(byteLength / elementBytes),
    lanes,
    fractionBits: FRACTION_BITS[scalar],
    view({ buffer, byteOffset, length }) {
      const numbers = new Numbers(buffer as ArrayBuffer, byteOffset, Math.floor(length / Numbers.BYTES_PER_ELEMENT));
      if (scalar === 'half') return (element, lane) => halfToFloat(numbers[element * stride + lane]);
      return (element, lane) => numbers[element * stride + lane];
    },
  };
}

/** A float's place among the floats of its type, counting from zero. */
function ordinal(value: number, fractionBits: number): number {
  const lowest = LOWEST_EXPONENT[fractionBits];
  const exponent = Math.max(Math.floor(Math.log2(Math.abs(value))), lowest);
  return Math.sign(value) * (exponent - lowest + Math.abs(value) / 2 ** exponent) * 2 ** fractionBits;
}

function pixelAt(image: ImageDescriptor, index: number): { at: number[]; level: number } {
  for (let level = 0; ; level++) {
    const { width, height, slices, offsetBytes, pixelBytes } = levelLayout(image, level);
    const pixel = index - offsetBytes / pixelBytes;
    if (pixel >= width * height * slices) continue;
    const slice = Math.floor(pixel / (width * height));
    const at = [pixel % width, Math.floor(pixel / width) % height, slice].slice(0, spatialAxes(image.type));
    return { at: isArrayType(image.type) ? [...at, slice] : at, level };
  }
}
