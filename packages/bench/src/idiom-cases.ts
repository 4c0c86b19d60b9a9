/** Ways of writing that real buffer kernels share, one to a kernel, from `idioms.cl`. They run over a square of pixels. */

import { floatToHalf } from '@texelcl/formats';
import type { BenchCase } from './case';
import type { Noise } from './noise';

interface Launch {
  readonly input: ArrayBufferView;
  /** In elements of the kernel's `out`. Default: one for each pixel. */
  readonly outputCount?: number;
  /** What follows `in` and `out`. Default: the side of the square. */
  readonly args?: readonly number[];
  /** Default: the square. */
  readonly global?: number[];
  readonly local?: number[];
}

const TILE = [16, 16];
/** The length of the sums in `tiled_product`, which reads that many rows and columns whatever the square's size. */
const PRODUCT_DEPTH = 512;
const HISTOGRAM_ITEMS = 65536;
const BALL_FLOATS = 48 * 8;

function idiom(
  name: string,
  summary: string,
  launch: (noise: Noise, pixels: number, side: number) => Launch,
): BenchCase {
  return {
    name,
    group: 'idioms',
    summary,
    job: ({ width, noise, file }) => {
      const side = Math.ceil(width / TILE[0]) * TILE[0];
      const pixels = side * side;
      const { input, outputCount = pixels, args = [side], global = [side, side], local } = launch(noise, pixels, side);
      return {
        version: 1,
        program: 'idioms.cl',
        buffers: { in: { file: file(input) }, out: { size: outputCount } },
        steps: [{ kernel: name, args: ['in', 'out', ...args], global, local }],
      };
    },
  };
}

function toHalves(floats: Float32Array): Uint16Array {
  return new Uint16Array(floats.length).map((_, index) => floatToHalf(floats[index]));
}

export const IDIOM_CASES: readonly BenchCase[] = [
  idiom('window_sort', '3 x 3 window with moving bounds, then an insertion sort', (noise, pixels) => ({
    input: noise.floats(pixels),
  })),
  idiom('three_bytes', 'three byte stores a pixel', (noise, pixels, side) => ({
    input: noise.bytes(3 * pixels),
    outputCount: 3 * pixels,
    args: [side, 0],
  })),
  idiom('one_byte', 'one byte store a pixel', (noise, pixels, side) => ({
    input: noise.bytes(pixels),
    args: [side, 0],
  })),
  idiom('one_short', 'one 16-bit store a pixel', (noise, pixels) => ({ input: noise.bytes(2 * pixels) })),
  idiom('cast_rows', 'byte pointers cast to float4', (noise, pixels, side) => ({
    input: noise.floats(4 * pixels),
    outputCount: 16 * pixels,
    args: [side, 0],
  })),
  idiom('halves', 'vload_half and vstore_half', (noise, pixels) => ({ input: toHalves(noise.floats(pixels)) })),
  idiom('byte_tile', '5 x 5 minimum through a tile of bytes in local memory', (noise, pixels) => ({
    input: noise.bytes(pixels),
    local: TILE,
  })),
  idiom('histogram', 'atomics on local memory', (noise, pixels) => ({
    input: noise.bytes(pixels),
    outputCount: HISTOGRAM_ITEMS,
    global: [HISTOGRAM_ITEMS],
    local: [256],
  })),
  idiom('scan', 'prefix sums, with barriers in a loop', (noise, pixels) => ({
    input: noise.bytes(4 * pixels),
    args: [4 * 256],
    global: [pixels],
    local: [256],
  })),
  idiom('tiled_product', 'matrix product through tiles in local memory', (noise, pixels, side) => ({
    input: noise.floats(pixels + PRODUCT_DEPTH * side),
    local: TILE,
  })),
  idiom('flat_stencil', '5 x 5 sum in a one-dimensional launch', (noise, pixels) => ({
    input: noise.floats(pixels),
    global: [pixels],
  })),
  idiom('long_index', '64-bit index arithmetic', (noise, pixels) => ({ input: noise.floats(pixels) })),
  idiom('precise_math', 'pow, exp, sin, atan2 and log', (noise, pixels) => ({ input: noise.floats(pixels) })),
  idiom('struct_list', 'the nearest of 48 structs', (noise) => ({ input: noise.floats(BALL_FLOATS) })),
  idiom('private_stack', 'a stack in private memory', (noise, pixels) => ({ input: noise.bytes(4 * pixels) })),
];
