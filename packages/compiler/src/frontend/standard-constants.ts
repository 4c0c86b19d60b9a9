/**
 * The numeric macros of the OpenCL C headers. Each is predefined as its own name and gets its value in the parser, so
 * that preprocessed text stays right for a driver that numbers the `CLK_` constants differently.
 */
import { CHANNEL_ORDERS, CHANNEL_TYPES, CL_ENUMS } from '@texelcl/formats';

type StandardConstant =
  | { readonly type: 'int' | 'uint' | 'long' | 'ulong'; readonly value: bigint }
  | { readonly type: 'half' | 'float' | 'double'; readonly value: number };

const INTS: Record<string, number> = {
  CHAR_BIT: 8,
  CHAR_MAX: 127,
  CHAR_MIN: -128,
  SCHAR_MAX: 127,
  SCHAR_MIN: -128,
  UCHAR_MAX: 255,
  SHRT_MAX: 32767,
  SHRT_MIN: -32768,
  USHRT_MAX: 65535,
  INT_MAX: 2 ** 31 - 1,
  INT_MIN: -(2 ** 31),
  FP_ILOGB0: -(2 ** 31),
  FP_ILOGBNAN: 2 ** 31 - 1,
  CLK_NORMALIZED_COORDS_FALSE: 0,
  CLK_NORMALIZED_COORDS_TRUE: 1,
  CLK_ADDRESS_NONE: 0,
  CLK_ADDRESS_CLAMP_TO_EDGE: 2,
  CLK_ADDRESS_CLAMP: 4,
  CLK_ADDRESS_REPEAT: 6,
  CLK_ADDRESS_MIRRORED_REPEAT: 8,
  CLK_FILTER_NEAREST: 0x10,
  CLK_FILTER_LINEAR: 0x20,
  CLK_LOCAL_MEM_FENCE: 1,
  CLK_GLOBAL_MEM_FENCE: 2,
  CLK_IMAGE_MEM_FENCE: 4,
  memory_scope_work_item: 0,
  memory_scope_work_group: 1,
  memory_scope_device: 2,
  memory_scope_all_svm_devices: 3,
  memory_scope_all_devices: 3,
  memory_order_relaxed: 0,
  memory_order_acquire: 2,
  memory_order_release: 3,
  memory_order_acq_rel: 4,
  memory_order_seq_cst: 5,
};

/** The channel orders and types have the numbers of the host's enums. Those from here on have no name in kernels. */
const FIRST_VENDOR_ENUM = 0x2000;

function channelConstants(): [string, number][] {
  const all = [
    ...CHANNEL_ORDERS.map((name): [string, number] => [`CLK_${name}`, CL_ENUMS.channelOrder.value(name)]),
    ...CHANNEL_TYPES.map((name): [string, number] => [`CLK_${name}`, CL_ENUMS.channelType.value(name)]),
  ];
  // The specification spells these both with `INT` and without.
  const shortNames = all
    .filter(([name]) => /^CLK_UNORM_INT\d+X\d_EXT$/.test(name))
    .map(([name, value]): [string, number] => [name.replace('INT', ''), value]);
  return [...all, ...shortNames].filter(([, value]) => value < FIRST_VENDOR_ENUM);
}

const MATH: Record<string, number> = {
  M_E: Math.E,
  M_LOG2E: Math.LOG2E,
  M_LOG10E: Math.LOG10E,
  M_LN2: Math.LN2,
  M_LN10: Math.LN10,
  M_PI: Math.PI,
  M_PI_2: Math.PI / 2,
  M_PI_4: Math.PI / 4,
  M_1_PI: 1 / Math.PI,
  M_2_PI: 2 / Math.PI,
  M_2_SQRTPI: 1.1283791670955126,
  M_SQRT2: Math.SQRT2,
  M_SQRT1_2: Math.SQRT1_2,
};

const FLOAT_FORMATS = [
  { type: 'half', prefix: 'HALF', suffix: '_H', digits: 11, maxExponent: 16 },
  { type: 'float', prefix: 'FLT', suffix: '_F', digits: 24, maxExponent: 128 },
  { type: 'double', prefix: 'DBL', suffix: '', digits: 53, maxExponent: 1024 },
] as const;

function* entries(): Generator<[string, StandardConstant]> {
  const int = (value: number): StandardConstant => ({ type: 'int', value: BigInt(value) });
  for (const [name, value] of Object.entries(INTS)) yield [name, int(value)];
  for (const [name, value] of channelConstants()) yield [name, int(value)];
  yield ['UINT_MAX', { type: 'uint', value: 2n ** 32n - 1n }];
  yield ['LONG_MAX', { type: 'long', value: 2n ** 63n - 1n }];
  yield ['LONG_MIN', { type: 'long', value: -(2n ** 63n) }];
  yield ['ULONG_MAX', { type: 'ulong', value: 2n ** 64n - 1n }];
  for (const { type, prefix, suffix, digits, maxExponent } of FLOAT_FORMATS) {
    const epsilon = 2 ** (1 - digits);
    const [min, max] = [2 ** (2 - maxExponent), (2 - epsilon) * 2 ** (maxExponent - 1)];
    for (const [name, value] of Object.entries(MATH)) yield [name + suffix, { type, value }];
    yield [`${prefix}_MAX`, { type, value: max }];
    yield [`${prefix}_MIN`, { type, value: min }];
    yield [`${prefix}_EPSILON`, { type, value: epsilon }];
    yield [`${prefix}_RADIX`, int(2)];
    yield [`${prefix}_MANT_DIG`, int(digits)];
    yield [`${prefix}_DIG`, int(Math.floor(-Math.log10(epsilon)))];
    yield [`${prefix}_MAX_EXP`, int(maxExponent)];
    yield [`${prefix}_MIN_EXP`, int(3 - maxExponent)];
    yield [`${prefix}_MAX_10_EXP`, int(Math.floor(Math.log10(max)))];
    yield [`${prefix}_MIN_10_EXP`, int(Math.ceil(Math.log10(min)))];
  }
  yield ['MAXFLOAT', { type: 'float', value: (2 - 2 ** -23) * 2 ** 127 }];
  yield ['HUGE_VALF', { type: 'float', value: Infinity }];
  yield ['HUGE_VAL', { type: 'double', value: Infinity }];
  yield ['INFINITY', { type: 'float', value: Infinity }];
  yield ['NAN', { type: 'float', value: NaN }];
}

export const STANDARD_CONSTANTS: ReadonlyMap<string, StandardConstant> = new Map(entries());
