/**
 * One axis of a read (OpenCL C, "Addressing and Filter Modes"). Every step is rounded to binary32, as a device would:
 * doubles pick other texels.
 */
import { type AddressingMode, roundToEven, type SamplerState } from '@texelcl/formats';

const { fround, floor } = Math;

export interface AxisStep {
  readonly coordinate: number;
  /** Texels along the axis, at the level being read. */
  readonly size: number;
  /** The coordinate in texels, after scaling and wrapping. Texel i covers [i, i + 1). */
  readonly position: number;
  /** One texel for nearest and two for linear. -1 and `size` are the border. */
  readonly indices: readonly number[];
  /** The weight of the second texel; 0 for nearest. */
  readonly fraction: number;
}

/** `shiftTexels` moves the position, as an imprecise device might. */
export function addressAxis(coordinate: number, size: number, sampler: SamplerState, shiftTexels: number): AxisStep {
  const { addressing } = sampler;
  let position = unnormalize(coordinate, size, sampler);
  if (shiftTexels !== 0) position = fround(position + shiftTexels);
  if (Number.isNaN(position)) position = 0;
  if (sampler.filter === 'nearest') {
    return { coordinate, size, position, indices: [confine(floor(position), size, addressing)], fraction: 0 };
  }
  const start = fround(position - 0.5);
  const first = floor(start);
  const indices = [confine(first, size, addressing), confine(first + 1, size, addressing)];
  return { coordinate, size, position, indices, fraction: fround(start - first) || 0 };
}

function unnormalize(s: number, size: number, { normalized, addressing }: SamplerState): number {
  if (!normalized) return s;
  if (addressing === 'repeat') return fround(fround(s - floor(s)) * size);
  if (addressing === 'mirrored_repeat') return fround(Math.abs(fround(s - 2 * roundToEven(0.5 * s))) * size);
  return fround(s * size);
}

function confine(index: number, size: number, addressing: AddressingMode): number {
  // In binary32, s - floor(s) rounds to 1 for a tiny negative s, so a repeated index can equal the size.
  if (addressing === 'repeat') return ((index % size) + size) % size;
  return addressing === 'clamp' ? clamp(index, -1, size) : clamp(index, 0, size - 1);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high) + 0;
}
