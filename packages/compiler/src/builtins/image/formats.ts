/**
 * Pixel conversion in kernels, generated from the format table. Each helper is pure and switches on the channel order or
 * type, so that it folds to one expression for a known format and is emitted once for an unknown one.
 *
 * A pixel goes through four forms. `bits` are its bytes, as 32-bit words. `codes` are its stored integers, one lane for
 * each stored channel in memory order. `lanes` are the values of those. A `color` is in RGBA order.
 */
import {
  ALL_FORMATS,
  CHANNEL_ORDERS,
  CHANNEL_TYPES,
  type Channel,
  CL_ENUMS,
  elementSize,
  type FormatInfo,
  formatInfo,
} from '@texelcl/formats';
import type { BuiltinTable } from '../overload';
import { cases, floatLiteral, helper } from './helper';
import { TEXEL_KINDS } from './image-types';

const SFIXED14_ONE = 16384;

/** The statements that `text` gives for each channel type, through a format that has all its channels. */
function byType(text: (info: FormatInfo) => string): string {
  const rows = CHANNEL_TYPES.map((type) => {
    const formats = ALL_FORMATS.filter((format) => format.type === type).map(formatInfo);
    const info = formats.find(({ order }) => order === 'RGBA') ?? formats[0];
    return [CL_ENUMS.channelType.value(type), text(info)] as const;
  });
  return cases('type', rows);
}

/** The same for each channel order, through its first format whose channels are not bit fields, if it has one. */
function byOrder(text: (info: FormatInfo) => string): string {
  const rows = CHANNEL_ORDERS.map((order) => {
    const formats = ALL_FORMATS.filter((format) => format.order === order).map(formatInfo);
    return [CL_ENUMS.channelOrder.value(order), text(formats.find(({ packed }) => !packed) ?? formats[0])] as const;
  });
  return cases('order', rows);
}

function slotOf(info: FormatInfo, channel: Channel): number {
  return info.packed ? info.channels.indexOf(channel) : channel.offsetBits / channel.bits;
}

function slotCount(info: FormatInfo): number {
  return info.packed ? info.channels.length : (info.elementSize * 8) / info.channels[0].bits;
}

/** A RAW pixel counts as the 16 bits that `__load_raw` gives. */
function sizeExpression(info: FormatInfo): string {
  const sizes = ALL_FORMATS.filter(({ type }) => type === info.type).map(elementSize);
  const isFixed = sizes.every((size) => size === info.elementSize);
  return isFixed ? `${Math.ceil(info.elementSize)}` : `${info.elementSize / slotCount(info)} * __slot_count(order)`;
}

/** Which of the 32-bit words of `bits` holds a channel. */
const wordOf = ({ offsetBits }: Channel): number => offsetBits >> 5;

/** A vector literal with a value for each channel. Lanes past the last channel repeat it. */
function perChannel(info: FormatInfo, lane: 'float' | 'uint' | 'int', value: (channel: Channel) => number): string {
  const values = [0, 1, 2, 3].map((slot) => value(info.channels[Math.min(slot, info.channels.length - 1)]));
  const literals = values.map((each) =>
    lane === 'float' ? floatLiteral(each) : `${each}${lane === 'uint' ? 'u' : ''}`,
  );
  return `(${lane}4)(${literals.join(', ')})`;
}

/** Lanes of `name` by index, among other expressions; one swizzle where there are no others. */
function shuffle(type: string, name: string, sources: readonly (number | string)[]): string {
  const letters = sources.map((source) => (typeof source === 'number' ? 'xyzw'[source] : undefined));
  if (letters.every(Boolean)) return letters.join('') === 'xyzw' ? name : `${name}.${letters.join('')}`;
  return `(${type})(${sources.map((source, i) => (letters[i] ? `${name}.${letters[i]}` : source)).join(', ')})`;
}

function unpack(info: FormatInfo): string {
  if (info.packed) {
    const shifts = perChannel(info, 'uint', ({ offsetBits }) => offsetBits % 32);
    const words = info.elementSize > 4 ? shuffle('uint4', 'bits', info.channels.map(wordOf)) : '(uint4)(bits.x)';
    return `return as_int4((${words} >> ${shifts}) & ${perChannel(info, 'uint', ({ maxCode }) => maxCode)});`;
  }
  const { bits, minCode } = info.channels[0];
  const sign = minCode < 0 && info.encoding !== 'float' ? '' : 'u';
  if (bits === 32) return 'return as_int4(bits);';
  return bits === 16 ? `return (int4)as_${sign}short4(bits.xy);` : `return (int4)as_${sign}char4(bits.x);`;
}

function pack(info: FormatInfo): string {
  if (info.packed) {
    const words = [0, 1, 2, 3].map((word) => {
      const fields = info.channels.flatMap((channel, slot) =>
        wordOf(channel) === word ? [`((uint)codes.${'xyzw'[slot]} << ${channel.offsetBits % 32})`] : [],
      );
      return fields.join(' | ') || '0u';
    });
    return `return (uint4)(${words.join(', ')});`;
  }
  const { bits } = info.channels[0];
  if (bits === 32) return 'return as_uint4(codes);';
  if (bits === 16) return 'return (uint4)(as_uint2((ushort4)codes), 0u, 0u);';
  return 'return (uint4)(as_uint((uchar4)codes), 0u, 0u, 0u);';
}

/** Leaves out the division of a normalised type, which a filter then does once for all its texels. */
function decode(info: FormatInfo): string {
  if (info.type === 'FLOAT') return 'return as_float4(codes);';
  if (info.type === 'HALF_FLOAT') return 'return __half_to_float(as_uint4(codes));';
  if (info.type === 'UNSIGNED_INT32') return 'return (float4)as_uint4(codes);';
  if (info.encoding === 'snorm') return `return (float4)__max(codes, (int4)(${-info.channels[0].maxCode}));`;
  if (info.encoding === 'sfixed14') return `return (float4)(codes - ${SFIXED14_ONE});`;
  return 'return (float4)codes;';
}

/** The code that stands for 1.0, in a type that is scaled. */
function unit({ encoding }: FormatInfo): ((channel: Channel) => number) | undefined {
  if (encoding === 'sfixed14') return () => SFIXED14_ONE;
  return encoding === 'unorm' || encoding === 'snorm' ? ({ maxCode }) => maxCode : undefined;
}

function scale(info: FormatInfo): string {
  const one = unit(info);
  // The product with the rounded reciprocal is within 1.25 ulp, and is exactly 1 for the largest code.
  return one ? `return lanes * ${perChannel(info, 'float', (channel) => 1 / one(channel))};` : 'return lanes;';
}

/** The inverse of `decode` and `scale`, as whole floats: rounded to nearest even and saturated, with 0 for a NaN. */
function quantize(info: FormatInfo): string {
  if (info.encoding === 'float') return 'return lanes;';
  const one = unit(info);
  const scaled = (value: string): string => (one ? `${value} * ${perChannel(info, 'float', one)}` : value);
  if (info.encoding === 'unorm')
    return `return __rint(${scaled('__min(__fmax(lanes, (float4)(0.0f)), (float4)(1.0f))')});`;
  const bias = info.encoding === 'sfixed14' ? SFIXED14_ONE : 0;
  const { minCode, maxCode, bits } = info.channels[0];
  // The largest 32-bit codes are not floats, and the next float up is out of range.
  const high = floatLiteral(bits === 32 ? maxCode - 255 : maxCode - bias);
  const number = '((as_uint4(lanes) & 0x7fffffffu) > 0x7f800000u ? (float4)(0.0f) : lanes)';
  return `return __rint(__min(__max(${scaled(number)}, (float4)(${floatLiteral(minCode - bias)})), (float4)(${high})));`;
}

function encode(info: FormatInfo): string {
  if (info.type === 'FLOAT') return 'return as_int4(whole);';
  if (info.type === 'HALF_FLOAT') return 'return as_int4(__float_to_half_rte(whole));';
  if (info.type === 'UNSIGNED_INT32') return 'return as_int4((uint4)whole);';
  return `return (int4)whole${info.encoding === 'sfixed14' ? ` + ${SFIXED14_ONE}` : ''};`;
}

function saturate(info: FormatInfo, lane: 'int' | 'uint'): string {
  if (info.channels[0].bits === 32) return 'return as_int4(lanes);';
  const isFloat = info.encoding === 'float';
  const high = perChannel(info, lane, ({ maxCode }) => (isFloat ? 0xffff : maxCode));
  if (lane === 'uint') return `return as_int4(__min(lanes, ${high}));`;
  return `return __min(__max(lanes, (int4)(${isFloat ? 0 : info.channels[0].minCode})), ${high});`;
}

/** `coverage` is how much of a read lies inside the image. It is the alpha of an order whose border alone is clear. */
function toColor(info: FormatInfo, type: string): string {
  const sources = info.swizzle.map((source) => {
    if (typeof source === 'number') return slotOf(info, info.channels[source]);
    return source === 'zero' ? '0' : info.borderAlpha === 0 ? 'coverage' : '1';
  });
  return `return ${shuffle(type, 'lanes', sources)};`;
}

function toLanes(info: FormatInfo, type: string): string {
  const sources = [0, 1, 2, 3].map((slot) => {
    const channel = info.channels.find((each) => slotOf(info, each) === slot);
    if (channel) return channel.component;
    // A lane past the end of the pixel is not stored, so it can stay where it is.
    return slot >= slotCount(info) ? slot : info.ones ? '1' : '0';
  });
  return `return ${shuffle(type, 'color', sources)};`;
}

/** 1 + d (c0 + d (c1 + ...)), where d is x - 1: a fit of a power of x that is exact at 1. */
function powerFit(coefficients: readonly number[]): string {
  return [1, ...coefficients]
    .map((c) => `(float4)(${floatLiteral(c)})`)
    .reduceRight((tail, c) => `__mad(${tail}, d, ${c})`);
}

// Least-squares fits on Chebyshev nodes. With square roots they replace `pow`, which is slow on a CPU.
/** x^0.8 on [0.3, 1]. The decoded value is within 5e-7. */
const DECODE_FIT = [0.799964726, -0.081099987, 0.0211201981, -0.0642030612, -0.0808377415, -0.0809982568];
/** x^(5/3) on [0.2365, 1]. The encoded value is within 0.0005 of a code. */
const ENCODE_FIT = [1.66675365, 0.557593584, -0.046115987, 0.0735796914, 0.0748408213, 0.0598716587];

export function formatHelpers(): BuiltinTable {
  const format = ['int order', 'int type'];
  const kindIndex = (info: FormatInfo): number => TEXEL_KINDS.findIndex(({ name }) => name === info.kind);
  return {
    ...helper('bool __is_srgb', ['int order'], () => byOrder(({ srgb }) => `return ${Number(srgb)};`)),
    ...helper('int __slot_count', ['int order'], () => byOrder((info) => `return ${slotCount(info)};`)),
    ...helper('bool __is_finite_type', ['int type'], () =>
      byType(({ encoding }) => `return ${Number(encoding !== 'float')};`),
    ),
    // An index into TEXEL_KINDS.
    ...helper('int __texel_kind', ['int type'], () => byType((info) => `return ${kindIndex(info)};`)),
    ...helper('int __element_size', format, () => byType((info) => `return ${sizeExpression(info)};`)),
    ...helper('uint __pixels_per_group', ['int type'], () => byType((info) => `return ${info.pixelsPerGroup};`)),
    ...helper('int4 __unpack_codes', ['uint4 bits', 'int type'], () => byType(unpack)),
    ...helper('uint4 __pack_codes', ['int4 codes', 'int type'], () => byType(pack)),
    ...helper('float4 __scale_lanes', ['float4 lanes', 'int type'], () => byType(scale)),
    ...helper('int4 __encode_whole', ['float4 whole', 'int type'], () => byType(encode)),
    ...helper('int4 __saturate_i', ['int4 lanes', 'int type'], () => byType((info) => saturate(info, 'int'))),
    ...helper('int4 __saturate_ui', ['uint4 lanes', 'int type'], () => byType((info) => saturate(info, 'uint'))),
    ...helper(
      'float4 __decode_codes',
      ['int4 codes', ...format],
      () => `
        if (__is_srgb(order)) {
          float4 code = (float4)codes;
          float4 t = __mad(code - 255.0f, (float4)(${floatLiteral(1 / (255 * 1.055))}), (float4)(1.0f));
          float4 d = __sqrt(t) - 1.0f;
          float4 linear = code < 10.5f ? code * ${floatLiteral(1 / 12.92)} : 255.0f * t * t * ${powerFit(DECODE_FIT)};
          return (float4)(linear.xyz, code.w);
        }
        ${byType(decode)}`,
    ),
    ...helper(
      'float4 __quantize_lanes',
      ['float4 lanes', ...format],
      () => `
        if (__is_srgb(order)) {
          float4 c = __min(__fmax(lanes, (float4)(0.0f)), (float4)(1.0f));
          float4 d = __sqrt(__sqrt(c)) - 1.0f;
          float4 curve = __mad(${powerFit(ENCODE_FIT)}, (float4)(1.055f), (float4)(-0.055f));
          float4 encoded = c < 0.0031308f ? c * 12.92f : curve;
          return __rint((float4)(encoded.xyz, c.w) * 255.0f);
        }
        ${byType(quantize)}`,
    ),
    ...Object.assign(
      {},
      ...TEXEL_KINDS.flatMap(({ name, lane }) => [
        helper(`${lane}4 __to_color_${name}`, [`${lane}4 lanes`, 'int order', `${lane} coverage`], () =>
          byOrder((info) => toColor(info, `${lane}4`)),
        ),
        helper(`${lane}4 __to_lanes_${name}`, [`${lane}4 color`, 'int order'], () =>
          byOrder((info) => toLanes(info, `${lane}4`)),
        ),
      ]),
    ),
  };
}
