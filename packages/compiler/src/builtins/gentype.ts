/** The specification's generic types: the sets of scalar and vector types over which a function is defined. */

import { LANE_COUNTS } from '../ir/types';

const ELEMENTS = {
  char: { bits: 8, kind: 'signed' },
  uchar: { bits: 8, kind: 'unsigned' },
  short: { bits: 16, kind: 'signed' },
  ushort: { bits: 16, kind: 'unsigned' },
  int: { bits: 32, kind: 'signed' },
  uint: { bits: 32, kind: 'unsigned' },
  long: { bits: 64, kind: 'signed' },
  ulong: { bits: 64, kind: 'unsigned' },
  half: { bits: 16, kind: 'float' },
  float: { bits: 32, kind: 'float' },
  double: { bits: 64, kind: 'float' },
} as const;

export type Element = keyof typeof ELEMENTS;

/** One type of a set. */
export interface Gentype {
  readonly element: Element;
  readonly lanes: number;
  /** The width of one lane. */
  readonly bits: 8 | 16 | 32 | 64;
  readonly kind: 'signed' | 'unsigned' | 'float';
}

export type Domain = readonly Gentype[];

export const ALL_ELEMENTS = Object.keys(ELEMENTS) as Element[];
export const VECTOR_WIDTHS: readonly number[] = LANE_COUNTS.slice(1);
export const SIGNED_OF = { 8: 'char', 16: 'short', 32: 'int', 64: 'long' } as const;

export function gentypes(elements: readonly Element[], widths: readonly number[] = LANE_COUNTS): Domain {
  return elements.flatMap((element) => widths.map((lanes) => ({ element, lanes, ...ELEMENTS[element] })));
}

export const NUMBERS: Domain = gentypes(ALL_ELEMENTS);
export const INTEGERS: Domain = NUMBERS.filter((type) => type.kind !== 'float');
export const FLOATS: Domain = gentypes(['float', 'double', 'half']);
export const SINGLES: Domain = gentypes(['float']);
/** The types that have arithmetic of their own. Functions of `half` go through `float`. */
export const REALS: Domain = gentypes(['float', 'double']);

export function scalars(domain: Domain): Domain {
  return domain.filter((type) => type.lanes === 1);
}

export function vectors(domain: Domain): Domain {
  return domain.filter((type) => type.lanes > 1);
}

export function typeName(element: string, lanes: number): string {
  return lanes === 1 ? element : `${element}${lanes}`;
}

/** What selects each lane in turn: `.s0`, `.s1`, ..., or nothing for a scalar. */
export function laneSelectors(lanes: number): string[] {
  return lanes === 1 ? [''] : Array.from({ length: lanes }, (_, lane) => `.s${lane.toString(16)}`);
}

/** The IEEE 754 formats, by width. `mantissa` counts the stored bits. */
export function floatFormat(bits: number): { readonly mantissa: number; readonly bias: number } {
  const mantissa = bits === 16 ? 10 : bits === 32 ? 23 : 52;
  return { mantissa, bias: 2 ** (bits - mantissa - 2) - 1 };
}

/** The least and greatest values of an integer type. */
export function integerRange({ bits, kind }: Pick<Gentype, 'bits' | 'kind'>): readonly [bigint, bigint] {
  const count = 1n << BigInt(bits);
  return kind === 'signed' ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}
