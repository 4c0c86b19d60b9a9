/**
 * The launch block: the bytes that tell a kernel its range and arguments, the same on every back end and in exported
 * WGSL. A header is followed by one record for each parameter, at a multiple of 16 or, for a value, of 4 and its alignment.
 */

import type { KernelReflection, ParameterReflection } from './reflection';

/** Byte offsets. Each is three u32, but for `workDim`. `firstGroup` is where a back end's part of a split launch starts. */
export const LAUNCH_HEADER = {
  globalSize: 0,
  workDim: 12,
  globalOffset: 16,
  localSize: 32,
  numGroups: 48,
  firstGroup: 64,
} as const;
const HEADER_BYTES = 80;

/**
 * The record of a buffer or `local` argument, and the start of an image's; each field is a u32.
 * - `base`, `size`: where the argument's allocation lies in what the back end binds (a heap, a binding), in bytes.
 * - `offset`: where the argument starts in its allocation.
 * - `address`: the integer that a pointer to the allocation's first byte converts to. See `ALLOCATION_ADDRESSES`.
 */
export const MEMORY_RECORD = { base: 0, size: 4, offset: 8, address: 12 } as const;

/** Each is an i32. See `IMAGE_FIELDS`. */
export const IMAGE_RECORD = {
  width: 16,
  height: 20,
  depth: 24,
  array_size: 28,
  levels: 32,
  samples: 36,
  order: 40,
  type: 44,
  row_pitch: 48,
  slice_pitch: 52,
} as const;

export const SAMPLER_RECORD = { bits: 0, lod_min: 4, lod_max: 8 } as const;

/**
 * Roots of a size known to the compiler get addresses below `start`. Buffers follow from there, each at a multiple of
 * `gap` and at least that far from the last, so that a pointer a little outside one does not point into the next.
 */
export const ALLOCATION_ADDRESSES = { start: 1 << 26, gap: 1 << 16 } as const;

export interface LaunchLayout {
  /** A multiple of 16. */
  readonly bytes: number;
  /** Where each parameter's record starts. */
  readonly offsets: readonly number[];
}

export function launchLayout(kernel: KernelReflection): LaunchLayout {
  let end = HEADER_BYTES;
  const offsets = kernel.parameters.map((parameter) => {
    const start = alignUp(end, parameter.kind === 'value' ? Math.max(4, parameter.type.align) : 16);
    end = start + recordBytes(parameter);
    return start;
  });
  return { bytes: alignUp(end, 16), offsets };
}

function recordBytes(parameter: ParameterReflection): number {
  if (parameter.kind === 'value') return parameter.type.size;
  return parameter.kind === 'image' ? 64 : 16;
}

export function alignUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
