/**
 * The facts about channel orders and channel types (OpenCL API, "Image Format Descriptor"). Everything else about a
 * format is derived from here: host codecs, kernel built-ins, support queries, test axes and the table in the docs.
 */

/** How stored bits become a value. `sfixed14` is Apple's (code - 16384) / 16384. */
export type Encoding = 'unorm' | 'snorm' | 'sint' | 'uint' | 'float' | 'sfixed14';

interface ChannelTypeFacts {
  readonly value: number;
  readonly encoding: Encoding;
  /** Bits of one channel or, for a packed type, of the whole pixel. */
  readonly bits: number;
  /** For a packed type: the lowest bit and the width of each channel, in the order's own sequence. */
  readonly packed?: readonly (readonly [shift: number, bits: number])[];
  /** For a type that keeps each channel in the top bits of its word: how many bits below those are unused. */
  readonly unusedBits?: number;
  /** For a RAW type: how many pixels share the byte that holds their lowest bits. */
  readonly pixelsPerGroup?: 2 | 4;
}

// No header gives numbers to the obsolete types, so theirs are taken from a range that Khronos does not assign.
const UNASSIGNED = 0x7fff0000;

// biome-ignore format: one row for each type
export const CHANNEL_TYPE_TABLE = {
  SNORM_INT8: { value: 0x10d0, encoding: 'snorm', bits: 8 },
  SNORM_INT16: { value: 0x10d1, encoding: 'snorm', bits: 16 },
  UNORM_INT8: { value: 0x10d2, encoding: 'unorm', bits: 8 },
  UNORM_INT16: { value: 0x10d3, encoding: 'unorm', bits: 16 },
  UNORM_SHORT_565: { value: 0x10d4, encoding: 'unorm', bits: 16, packed: [[11, 5], [5, 6], [0, 5]] },
  UNORM_SHORT_555: { value: 0x10d5, encoding: 'unorm', bits: 16, packed: [[10, 5], [5, 5], [0, 5]] },
  UNORM_INT_101010: { value: 0x10d6, encoding: 'unorm', bits: 32, packed: [[20, 10], [10, 10], [0, 10]] },
  SIGNED_INT8: { value: 0x10d7, encoding: 'sint', bits: 8 },
  SIGNED_INT16: { value: 0x10d8, encoding: 'sint', bits: 16 },
  SIGNED_INT32: { value: 0x10d9, encoding: 'sint', bits: 32 },
  UNSIGNED_INT8: { value: 0x10da, encoding: 'uint', bits: 8 },
  UNSIGNED_INT16: { value: 0x10db, encoding: 'uint', bits: 16 },
  UNSIGNED_INT32: { value: 0x10dc, encoding: 'uint', bits: 32 },
  HALF_FLOAT: { value: 0x10dd, encoding: 'float', bits: 16 },
  FLOAT: { value: 0x10de, encoding: 'float', bits: 32 },
  UNORM_INT24: { value: 0x10df, encoding: 'unorm', bits: 32, packed: [[8, 24], [0, 8]] },
  UNORM_INT_101010_2: { value: 0x10e0, encoding: 'unorm', bits: 32, packed: [[22, 10], [12, 10], [2, 10], [0, 2]] },
  SFIXED14_APPLE: { value: 0x10000008, encoding: 'sfixed14', bits: 16 },
  UNORM_SHORT_565_REV: { value: UNASSIGNED + 1, encoding: 'unorm', bits: 16, packed: [[0, 5], [5, 6], [11, 5]] },
  UNORM_SHORT_555_REV: { value: UNASSIGNED + 2, encoding: 'unorm', bits: 16, packed: [[0, 5], [5, 5], [10, 5]] },
  UNORM_INT_101010_REV: { value: UNASSIGNED + 3, encoding: 'unorm', bits: 32, packed: [[0, 10], [10, 10], [20, 10]] },
  UNORM_INT_8888: { value: UNASSIGNED + 4, encoding: 'unorm', bits: 32, packed: [[0, 8], [8, 8], [16, 8], [24, 8]] },
  UNORM_INT_8888_REV: { value: UNASSIGNED + 5, encoding: 'unorm', bits: 32, packed: [[24, 8], [16, 8], [8, 8], [0, 8]] },
  UNORM_INT_2_101010_EXT: { value: 0x10e5, encoding: 'unorm', bits: 32, packed: [[30, 2], [20, 10], [10, 10], [0, 10]] },
  UNORM_INT10X6_EXT: { value: 0x10e1, encoding: 'unorm', bits: 16, unusedBits: 6 },
  UNORM_INT12X4_EXT: { value: 0x10e9, encoding: 'unorm', bits: 16, unusedBits: 4 },
  UNORM_INT14X2_EXT: { value: 0x10ea, encoding: 'unorm', bits: 16, unusedBits: 2 },
  UNSIGNED_INT10X6_EXT: { value: 0x10e6, encoding: 'uint', bits: 16, unusedBits: 6 },
  UNSIGNED_INT12X4_EXT: { value: 0x10e7, encoding: 'uint', bits: 16, unusedBits: 4 },
  UNSIGNED_INT14X2_EXT: { value: 0x10e8, encoding: 'uint', bits: 16, unusedBits: 2 },
  UNSIGNED_INT_RAW10_EXT: { value: 0x10e3, encoding: 'uint', bits: 10, pixelsPerGroup: 4 },
  UNSIGNED_INT_RAW12_EXT: { value: 0x10e4, encoding: 'uint', bits: 12, pixelsPerGroup: 2 },
} as const satisfies Record<string, ChannelTypeFacts>;

/** A channel type, named without `CL_`. */
export type ChannelType = keyof typeof CHANNEL_TYPE_TABLE;

interface ChannelOrderFacts {
  readonly value: number;
  /** Stored channels from the lowest address. `x` is padding, `1` is padding written as ones, `s` is stencil. */
  readonly memory: string;
  /** Where red, green, blue and alpha of a read come from: a stored channel, `0` or `1`. */
  readonly read: string;
  readonly borderAlpha: 0 | 1;
  readonly srgb?: true;
  readonly depth?: true;
  readonly types: readonly ChannelType[];
}

const REALS = ['UNORM_INT8', 'UNORM_INT16', 'SNORM_INT8', 'SNORM_INT16', 'HALF_FLOAT', 'FLOAT'] as const;
const SIGNED = ['SIGNED_INT8', 'SIGNED_INT16', 'SIGNED_INT32'] as const;
const UNSIGNED = ['UNSIGNED_INT8', 'UNSIGNED_INT16', 'UNSIGNED_INT32'] as const;
const PLAIN = [...REALS, ...SIGNED, ...UNSIGNED] as const;
const WITH_FIXED = [...PLAIN, 'SFIXED14_APPLE'] as const;
const WORD_OF_BYTES = ['UNORM_INT_8888', 'UNORM_INT_8888_REV'] as const;
const FOUR_CHANNELS = [...PLAIN, ...WORD_OF_BYTES] as const;
const PACKED_RGB = [
  'UNORM_SHORT_565',
  'UNORM_SHORT_555',
  'UNORM_INT_101010',
  'UNORM_SHORT_565_REV',
  'UNORM_SHORT_555_REV',
  'UNORM_INT_101010_REV',
] as const;
const UNORM8 = ['UNORM_INT8'] as const;
const TOP_BITS = [
  'UNORM_INT10X6_EXT',
  'UNORM_INT12X4_EXT',
  'UNORM_INT14X2_EXT',
  'UNSIGNED_INT10X6_EXT',
  'UNSIGNED_INT12X4_EXT',
  'UNSIGNED_INT14X2_EXT',
] as const;
const RAW = ['UNSIGNED_INT_RAW10_EXT', 'UNSIGNED_INT_RAW12_EXT'] as const;

// biome-ignore format: one row for each order
export const CHANNEL_ORDER_TABLE = {
  R: { value: 0x10b0, memory: 'r', read: 'r001', borderAlpha: 1, types: [...WITH_FIXED, ...TOP_BITS, ...RAW] },
  A: { value: 0x10b1, memory: 'a', read: '000a', borderAlpha: 0, types: WITH_FIXED },
  RG: { value: 0x10b2, memory: 'rg', read: 'rg01', borderAlpha: 1, types: [...WITH_FIXED, ...TOP_BITS] },
  RA: { value: 0x10b3, memory: 'ra', read: 'r00a', borderAlpha: 0, types: WITH_FIXED },
  RGB: { value: 0x10b4, memory: 'rgb', read: 'rgb1', borderAlpha: 1, types: PACKED_RGB },
  RGBA: { value: 0x10b5, memory: 'rgba', read: 'rgba', borderAlpha: 0, types: [...FOUR_CHANNELS, 'UNORM_INT_101010_2', 'SFIXED14_APPLE', ...TOP_BITS] },
  BGRA: { value: 0x10b6, memory: 'bgra', read: 'rgba', borderAlpha: 0, types: FOUR_CHANNELS },
  ARGB: { value: 0x10b7, memory: 'argb', read: 'rgba', borderAlpha: 0, types: FOUR_CHANNELS },
  INTENSITY: { value: 0x10b8, memory: 'r', read: 'rrrr', borderAlpha: 0, types: [...REALS, 'SFIXED14_APPLE'] },
  LUMINANCE: { value: 0x10b9, memory: 'r', read: 'rrr1', borderAlpha: 1, types: [...REALS, 'SFIXED14_APPLE'] },
  // Drivers and the Khronos suite store no padding for Rx and RGx: they differ from R and RG in the border alone.
  Rx: { value: 0x10ba, memory: 'r', read: 'r001', borderAlpha: 0, types: PLAIN },
  RGx: { value: 0x10bb, memory: 'rg', read: 'rg01', borderAlpha: 0, types: PLAIN },
  RGBx: { value: 0x10bc, memory: 'rgbx', read: 'rgb1', borderAlpha: 0, types: [...PLAIN, ...PACKED_RGB] },
  DEPTH: { value: 0x10bd, memory: 'r', read: 'r001', borderAlpha: 1, depth: true, types: ['UNORM_INT16', 'FLOAT'] },
  DEPTH_STENCIL: { value: 0x10be, memory: 'rs', read: 'r001', borderAlpha: 1, depth: true, types: ['UNORM_INT24', 'FLOAT'] },
  sRGB: { value: 0x10bf, memory: 'rgb', read: 'rgb1', borderAlpha: 1, srgb: true, types: UNORM8 },
  sRGBx: { value: 0x10c0, memory: 'rgbx', read: 'rgb1', borderAlpha: 0, srgb: true, types: UNORM8 },
  sRGBA: { value: 0x10c1, memory: 'rgba', read: 'rgba', borderAlpha: 0, srgb: true, types: UNORM8 },
  sBGRA: { value: 0x10c2, memory: 'bgra', read: 'rgba', borderAlpha: 0, srgb: true, types: UNORM8 },
  ABGR: { value: 0x10c3, memory: 'abgr', read: 'rgba', borderAlpha: 0, types: [...FOUR_CHANNELS, 'UNORM_INT_2_101010_EXT'] },
  '1RGB_APPLE': { value: 0x10000006, memory: '1rgb', read: 'rgb1', borderAlpha: 0, types: UNORM8 },
  BGR1_APPLE: { value: 0x10000007, memory: 'bgr1', read: 'rgb1', borderAlpha: 0, types: UNORM8 },
} as const satisfies Record<string, ChannelOrderFacts>;

/** A channel order, named without `CL_`. */
export type ChannelOrder = keyof typeof CHANNEL_ORDER_TABLE;

export const orderFacts = (order: ChannelOrder): ChannelOrderFacts => CHANNEL_ORDER_TABLE[order];
export const typeFacts = (type: ChannelType): ChannelTypeFacts => CHANNEL_TYPE_TABLE[type];
