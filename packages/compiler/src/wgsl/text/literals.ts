import { uniformLane } from '../../ir/constants';
import type { Constant, Lane } from '../../ir/nodes';
import { asNumeric, type Scalar, type Type } from '../../ir/types';

export function typeName(type: Type): string {
  const { scalar, lanes } = asNumeric(type);
  if (lanes === 1) return scalar;
  return scalar === 'bool' ? `vec${lanes}<bool>` : `vec${lanes}${scalar[0]}`;
}

/** WGSL has no literal for a NaN or an infinity, and Tint loses the sign of `-0.0`. */
export const hasLiteral = (lane: Lane): boolean => Number.isFinite(lane) && !Object.is(lane, -0);

/** An i32 or f32 has no suffix, since those are the types that WGSL gives a bare number. */
export function literal(value: Constant): string {
  const { scalar, lanes } = value.type;
  if (lanes === 1) return laneLiteral(scalar, value.lanes[0]);
  const shown = uniformLane(value) === undefined ? value.lanes : value.lanes.slice(0, 1);
  return `${typeName(value.type)}(${shown.map((lane) => laneLiteral(scalar, lane)).join(', ')})`;
}

function laneLiteral(scalar: Scalar, lane: Lane): string {
  const value = Number(lane);
  if (scalar === 'bool') return value ? 'true' : 'false';
  if (scalar === 'f32') return floatLiteral(value);
  if (scalar === 'u32') return value >= 0xffff || value === 0xff ? `0x${value.toString(16)}u` : `${value}u`;
  return value >= 0xffffff ? `0x${value.toString(16)}` : String(value);
}

/** The largest f32 has to be written in full: its shortest decimal lies above it, which WGSL rejects. */
export const MAX_FLOAT = 3.4028234663852886e38;

function floatLiteral(value: number): string {
  let shortest = value;
  for (let digits = Math.abs(value) < MAX_FLOAT ? 6 : 10; digits <= 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) {
      shortest = rounded;
      break;
    }
  }
  const text = String(shortest);
  return /[.e]/.test(text) ? text : `${text}.0`;
}
