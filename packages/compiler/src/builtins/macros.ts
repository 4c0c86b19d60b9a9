/** The macros that come with the built-in library. */

import { ADDRESSING_MODES, CHANNEL_ORDERS, CHANNEL_TYPES, CL_ENUMS, SAMPLER_BITS } from '@texelcl/formats';

export const MEMORY_FENCES = { LOCAL: 1, GLOBAL: 2, IMAGE: 4 } as const;

const MATH_CONSTANTS = {
  E: Math.E,
  LOG2E: Math.LOG2E,
  LOG10E: Math.LOG10E,
  LN2: Math.LN2,
  LN10: Math.LN10,
  PI: Math.PI,
  PI_2: Math.PI / 2,
  PI_4: Math.PI / 4,
  '1_PI': 1 / Math.PI,
  '2_PI': 2 / Math.PI,
  '2_SQRTPI': 2 / Math.sqrt(Math.PI),
  SQRT2: Math.SQRT2,
  SQRT1_2: Math.SQRT1_2,
};

const FLOAT_FACTS = ['DIG', 'MANT_DIG', 'MAX_10_EXP', 'MAX_EXP', 'MIN_10_EXP', 'MIN_EXP', 'MAX', 'MIN', 'EPSILON'];
const FLOAT_FORMATS = {
  HALF: '3 11 +4 +16 -4 -13 ((half)0x1.ffcp15f) ((half)0x1p-14f) ((half)0x1p-10f)',
  FLT: '6 24 +38 +128 -37 -125 0x1.fffffep127f 0x1p-126f 0x1p-23f',
  DBL: '15 53 +308 +1024 -307 -1021 0x1.fffffffffffffp1023 0x1p-1022 0x1p-52',
};

const MEMORY_SCOPES = ['work_item', 'work_group', 'device', 'all_svm_devices', 'sub_group'];
const MEMORY_ORDERS = { relaxed: 0, acquire: 2, release: 3, acq_rel: 4, seq_cst: 5 };

type Macro = readonly [name: string, value: string | number];

function derivedMacros(): Macro[] {
  return [
    ...Object.entries(MATH_CONSTANTS).flatMap(([name, value]): Macro[] => [
      [`M_${name}`, value],
      [`M_${name}_F`, `${value}f`],
      [`M_${name}_H`, `((half)${value}f)`],
    ]),
    ...Object.entries(FLOAT_FORMATS).flatMap(([prefix, facts]): Macro[] => [
      ...facts.split(' ').map((fact, index): Macro => [`${prefix}_${FLOAT_FACTS[index]}`, fact]),
      [`${prefix}_RADIX`, 2],
    ]),
    ...Object.entries(MEMORY_FENCES).map(([name, bit]): Macro => [`CLK_${name}_MEM_FENCE`, bit]),
    ...MEMORY_SCOPES.map((name, index): Macro => [`memory_scope_${name}`, index]),
    ...Object.entries(MEMORY_ORDERS).map(([name, value]): Macro => [`memory_order_${name}`, value]),
    ...ADDRESSING_MODES.map((mode, index): Macro => [`CLK_ADDRESS_${mode.toUpperCase()}`, index << 1]),
    ['CLK_NORMALIZED_COORDS_FALSE', 0],
    ['CLK_NORMALIZED_COORDS_TRUE', SAMPLER_BITS.normalized],
    ['CLK_FILTER_NEAREST', SAMPLER_BITS.nearest],
    ['CLK_FILTER_LINEAR', SAMPLER_BITS.linear],
    ...CHANNEL_ORDERS.map((order): Macro => [`CLK_${order}`, CL_ENUMS.channelOrder.value(order)]),
    ...CHANNEL_TYPES.map((type): Macro => [`CLK_${type}`, CL_ENUMS.channelType.value(type)]),
  ];
}

/** Object-like macros: each name with its replacement text. */
export const BUILTIN_MACROS: Readonly<Record<string, string>> = {
  CHAR_BIT: '8',
  CHAR_MAX: '127',
  CHAR_MIN: '(-127 - 1)',
  SCHAR_MAX: '127',
  SCHAR_MIN: '(-127 - 1)',
  UCHAR_MAX: '255',
  SHRT_MAX: '32767',
  SHRT_MIN: '(-32767 - 1)',
  USHRT_MAX: '65535',
  INT_MAX: '2147483647',
  INT_MIN: '(-2147483647 - 1)',
  UINT_MAX: '0xffffffff',
  LONG_MAX: '0x7fffffffffffffffL',
  LONG_MIN: '(-0x7fffffffffffffffL - 1)',
  ULONG_MAX: '0xffffffffffffffffUL',
  MAXFLOAT: '0x1.fffffep127f',
  INFINITY: '(as_float(0x7f800000))',
  HUGE_VALF: '(as_float(0x7f800000))',
  HUGE_VAL: '((double)as_float(0x7f800000))',
  NAN: '(as_float(0x7fc00000))',
  FP_ILOGB0: '(-2147483647 - 1)',
  FP_ILOGBNAN: '2147483647',
  ...Object.fromEntries(derivedMacros().map(([name, value]) => [name, String(value)])),
};
