/** The types of IR values. They are interned, so `===` compares them. Structs and arrays exist only as memory. */

import { InternalError } from './internal-error';

export const SCALARS = {
  bool: { bits: 1, family: 'bool' },
  i8: { bits: 8, family: 'signed' },
  u8: { bits: 8, family: 'unsigned' },
  i16: { bits: 16, family: 'signed' },
  u16: { bits: 16, family: 'unsigned' },
  i32: { bits: 32, family: 'signed' },
  u32: { bits: 32, family: 'unsigned' },
  i64: { bits: 64, family: 'signed' },
  u64: { bits: 64, family: 'unsigned' },
  f16: { bits: 16, family: 'float' },
  f32: { bits: 32, family: 'float' },
  f64: { bits: 64, family: 'float' },
} as const;

export type Scalar = keyof typeof SCALARS;
export type Family = (typeof SCALARS)[Scalar]['family'];

/** A scalar (one lane) or a vector of 2, 3, 4, 8 or 16 lanes. */
export interface NumericType {
  readonly kind: 'numeric';
  readonly name: string;
  readonly scalar: Scalar;
  readonly lanes: number;
  readonly family: Family;
  /** The width of one lane. */
  readonly bits: number;
}

/** Pointers are untyped and 32 bits wide in memory; the root that one points into decides its address space. */
export interface OpaqueType {
  readonly kind: 'void' | 'pointer' | 'image' | 'sampler';
  readonly name: string;
}

export type Type = NumericType | OpaqueType;

export const LANE_COUNTS: readonly number[] = [1, 2, 3, 4, 8, 16];

const NUMERIC_TYPES = Object.fromEntries(
  (Object.keys(SCALARS) as Scalar[]).map((scalar) => {
    const byLanes: NumericType[] = [];
    for (const lanes of LANE_COUNTS) {
      const name = lanes === 1 ? scalar : `${scalar}x${lanes}`;
      byLanes[lanes] = { kind: 'numeric', name, scalar, lanes, ...SCALARS[scalar] };
    }
    return [scalar, byLanes];
  }),
) as Record<Scalar, NumericType[]>;

export function numeric(scalar: Scalar, lanes = 1): NumericType {
  const type = NUMERIC_TYPES[scalar][lanes];
  if (!type) throw new InternalError(`there is no vector of ${lanes} lanes`);
  return type;
}

export const VOID: OpaqueType = { kind: 'void', name: 'void' };
export const POINTER: OpaqueType = { kind: 'pointer', name: 'ptr' };
export const IMAGE: OpaqueType = { kind: 'image', name: 'image' };
export const SAMPLER: OpaqueType = { kind: 'sampler', name: 'sampler' };
export const BOOL: NumericType = numeric('bool');
export const I32: NumericType = numeric('i32');
export const U32: NumericType = numeric('u32');
export const F32: NumericType = numeric('f32');

export function asNumeric(type: Type): NumericType {
  if (type.kind !== 'numeric') throw new InternalError(`expected a scalar or vector, not ${type.name}`);
  return type;
}

export function isInteger(type: Type): type is NumericType & { family: 'signed' | 'unsigned' } {
  return type.kind === 'numeric' && (type.family === 'signed' || type.family === 'unsigned');
}

export function isFloat(type: Type): type is NumericType & { family: 'float' } {
  return type.kind === 'numeric' && type.family === 'float';
}

export function isDouble(type: Type): type is NumericType & { scalar: 'f64' } {
  return type.kind === 'numeric' && type.scalar === 'f64';
}

/** The bytes that a load or store of this type touches: a 3-vector touches three lanes, not four. */
export function accessBytes(type: Type): number {
  return type.kind === 'numeric' ? (type.bits * type.lanes) / 8 : 4;
}
