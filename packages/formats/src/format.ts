/** Image formats: which pairs are legal, and what follows from the table for each. */
import { OpenClError } from './errors';
import {
  CHANNEL_ORDER_TABLE,
  CHANNEL_TYPE_TABLE,
  type ChannelOrder,
  type ChannelType,
  type Encoding,
  orderFacts,
  typeFacts,
} from './format-table';
import { didYouMean } from './suggest';

export interface ImageFormat {
  readonly order: ChannelOrder;
  readonly type: ChannelType;
}

/** A run of bits in a pixel, counted from the lowest bit of its first byte. It never crosses a 32-bit boundary. */
export interface BitField {
  readonly offsetBits: number;
  readonly bits: number;
}

/** A stored channel that reads return. */
export interface Channel extends BitField {
  /** The colour component that a write stores here: 0 to 3 for red, green, blue, alpha. */
  readonly component: number;
  /** The range of stored codes; infinite for floating-point types. */
  readonly minCode: number;
  readonly maxCode: number;
  readonly srgb: boolean;
}

export interface FormatInfo extends ImageFormat {
  /** Such as `RGBA/UNORM_INT8`. */
  readonly name: string;
  /** Bytes in a pixel: 1.25 for RAW10 and 1.5 for RAW12, and otherwise a whole number. */
  readonly elementSize: number;
  /** How many pixels of a row share bytes: 4 for RAW10, 2 for RAW12 and otherwise 1. Images and regions hold whole groups. */
  readonly pixelsPerGroup: number;
  readonly encoding: Encoding;
  /** The suffix of the built-ins that read and write it: `read_imagef`, `read_imagei` or `read_imageui`. */
  readonly kind: 'f' | 'i' | 'ui';
  /** In the sequence that the order names them, without padding and stencil. */
  readonly channels: readonly Channel[];
  /** For each component of a read, its index in `channels` or the constant that it is. */
  readonly swizzle: readonly (number | 'zero' | 'one')[];
  /** Padding that a write sets to ones. A write clears all other padding. */
  readonly ones: BitField | undefined;
  /** Bits that kernels neither read nor write. */
  readonly stencil: BitField | undefined;
  /** Alpha of the border colour, whose other components are 0. */
  readonly borderAlpha: 0 | 1;
  /** Whether a read's alpha comes from memory. */
  readonly hasAlpha: boolean;
  /** Whether it can hold negative values. */
  readonly signed: boolean;
  readonly srgb: boolean;
  readonly depth: boolean;
  /** Whether the channels are bit fields, where other formats have whole numbers of 8, 16 or 32 bits. */
  readonly packed: boolean;
}

export const CHANNEL_ORDERS = Object.keys(CHANNEL_ORDER_TABLE) as readonly ChannelOrder[];
export const CHANNEL_TYPES = Object.keys(CHANNEL_TYPE_TABLE) as readonly ChannelType[];

/** Every legal pair of order and type. */
export const ALL_FORMATS: readonly ImageFormat[] = CHANNEL_ORDERS.flatMap((order) =>
  orderFacts(order).types.map((type) => ({ order, type })),
);

const infos = new Map<ChannelOrder, Map<ChannelType, FormatInfo>>();

/** Everything that is known of a format. Throws `CL_INVALID_IMAGE_FORMAT_DESCRIPTOR` for an illegal one. */
export function formatInfo(format: ImageFormat): FormatInfo {
  const known = infos.get(format?.order)?.get(format.type);
  if (known) return known;
  const fault = formatFault(format);
  if (fault) throw new OpenClError('CL_INVALID_IMAGE_FORMAT_DESCRIPTOR', fault);
  const info = describe(format);
  infos.set(format.order, (infos.get(format.order) ?? new Map()).set(format.type, info));
  return info;
}

export function isLegalFormat(format: ImageFormat): boolean {
  return formatFault(format) === undefined;
}

/** Bytes in a pixel: 1.25 for RAW10 and 1.5 for RAW12, and otherwise a whole number. */
export function elementSize(format: ImageFormat): number {
  return formatInfo(format).elementSize;
}

export function formatName({ order, type }: ImageFormat): string {
  return `${order}/${type}`;
}

export function sameFormat(a: ImageFormat, b: ImageFormat): boolean {
  return a.order === b.order && a.type === b.type;
}

/**
 * Reads `ORDER/TYPE`, with or without `CL_` and in any letter case.
 * Throws `CL_INVALID_IMAGE_FORMAT_DESCRIPTOR` for an unknown name or an illegal pair.
 */
export function parseFormat(text: string): ImageFormat {
  const parts = text.trim().split(/\s*[/,]\s*/);
  if (parts.length !== 2) {
    throw new OpenClError(
      'CL_INVALID_IMAGE_FORMAT_DESCRIPTOR',
      `'${text}' is not a format; write ORDER/TYPE, such as RGBA/UNORM_INT8`,
    );
  }
  const format = { order: spelled(parts[0], CHANNEL_ORDERS), type: spelled(parts[1], CHANNEL_TYPES) };
  formatInfo(format);
  return format;
}

/** The table's spelling of a name, or the name as it is, for `formatInfo` to refuse. */
function spelled<Name extends string>(word: string, names: readonly Name[]): Name {
  const bare = word.replace(/^CLK?_/i, '');
  const fold = (name: string): string => name.toUpperCase().replace(/_(APPLE|EXT)$/, '');
  return names.find((name) => fold(name) === fold(bare)) ?? (bare as Name);
}

function formatFault(format: ImageFormat): string | undefined {
  if (typeof format !== 'object' || format === null) {
    return `a format is an object such as { order: 'RGBA', type: 'UNORM_INT8' }, not ${String(format)}`;
  }
  const { order, type } = format;
  if (!CHANNEL_ORDERS.includes(order)) return unknownName('channel order', order, CHANNEL_ORDERS);
  if (!CHANNEL_TYPES.includes(type)) return unknownName('channel type', type, CHANNEL_TYPES);
  const { types } = orderFacts(order);
  if (types.includes(type)) return undefined;
  return `${formatName(format)} is not a legal format; ${order} goes with ${types.join(', ')}`;
}

function unknownName(what: string, name: unknown, names: readonly string[]): string {
  const hint = didYouMean(String(name).replace(/^CL_/, ''), names) || `; it is one of ${names.join(', ')}`;
  return `'${String(name)}' is not a ${what}${hint}`;
}

function describe({ order, type }: ImageFormat): FormatInfo {
  const { memory, read, borderAlpha, srgb = false, depth = false } = orderFacts(order);
  const { encoding, bits, packed, unusedBits = 0, pixelsPerGroup = 1 } = typeFacts(type);
  const fieldAt = (slot: number): BitField =>
    packed
      ? { offsetBits: packed[slot][0], bits: packed[slot][1] }
      : { offsetBits: slot * bits + unusedBits, bits: bits - unusedBits };
  const fieldOf = (letter: string): BitField | undefined =>
    memory.includes(letter) ? fieldAt(memory.indexOf(letter)) : undefined;
  const letters = [...memory].filter((letter) => 'rgba'.includes(letter));
  const channels = letters.map((letter): Channel => {
    const field = fieldAt(memory.indexOf(letter));
    return {
      ...field,
      ...codeRange(encoding, field.bits),
      component: 'rgba'.indexOf(letter),
      srgb: srgb && letter !== 'a',
    };
  });
  return {
    order,
    type,
    name: formatName({ order, type }),
    elementSize: (packed ? bits : bits * memory.length) / 8,
    pixelsPerGroup,
    encoding,
    kind: encoding === 'sint' ? 'i' : encoding === 'uint' ? 'ui' : 'f',
    channels,
    swizzle: [...read].map((letter) => (letter === '0' ? 'zero' : letter === '1' ? 'one' : letters.indexOf(letter))),
    ones: fieldOf('1'),
    stencil: fieldOf('s'),
    borderAlpha,
    hasAlpha: read[3] !== '1',
    signed: encoding !== 'unorm' && encoding !== 'uint',
    srgb,
    depth,
    packed: packed !== undefined || unusedBits > 0 || pixelsPerGroup > 1,
  };
}

function codeRange(encoding: Encoding, bits: number): { minCode: number; maxCode: number } {
  if (encoding === 'float') return { minCode: -Infinity, maxCode: Infinity };
  if (encoding === 'snorm' || encoding === 'sint') return { minCode: -(2 ** (bits - 1)), maxCode: 2 ** (bits - 1) - 1 };
  return { minCode: 0, maxCode: 2 ** bits - 1 };
}
