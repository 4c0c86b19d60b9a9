/** OpenCL's origins, regions and pitches, turned into the boxes and layouts that back ends take. */
import { type ErrorCode, elementSize, formatInfo, levelLayout, OpenClError } from '@texelcl/formats';
import type { Box, Pitches, Size3 } from './backend';
import { describeValue, wholeNumber } from './checks';
import { hasSlices, type Image } from './memory';

/** A box of pixels, as OpenCL gives it: x, then y (or a 1D array's layer), then z (or a 2D array's layer). */
export interface Region {
  /** Entries that are left out are 0. */
  readonly origin?: readonly number[];
  /** Entries that are left out are 1. The default is everything from the origin on. */
  readonly region?: readonly number[];
  /** The mip level, whose own size bounds the box. */
  readonly level?: number;
}

/** A layout in host memory, in bytes. 0 means tightly packed. The slice pitch also spaces a 1D array's layers. */
export interface HostPitches {
  readonly rowPitch?: number;
  readonly slicePitch?: number;
}

export const REGION_OPTIONS = ['origin', 'region', 'level'] as const;

/** Between OpenCL's order and a box's, in both directions. */
export function swapLayers(image: Image, [x, y, z]: Size3): Size3 {
  return image.type === '1d_array' ? [x, z, y] : [x, y, z];
}

export function resolveBox(image: Image, given: Region): Box {
  const { validates } = image.session;
  const level = wholeNumber('level', given.level ?? 0, 'CL_INVALID_MIP_LEVEL');
  const layout = levelLayout(image.descriptor, validates ? level : Math.min(level, image.numMipLevels - 1));
  const size = swapLayers(image, [layout.width, layout.height, layout.slices]);
  const origin = triple('origin', given.origin ?? [], 0);
  const region = triple('region', given.region ?? size.map((side, axis) => Math.max(1, side - origin[axis])), 1);
  if (validates) {
    if (region.includes(0)) throw new OpenClError('CL_INVALID_VALUE', `region [${region.join(', ')}] has a side of 0`);
    if (size.some((side, axis) => origin[axis] + region[axis] > side)) {
      const where = `${level > 0 ? `level ${level} of ` : ''}a ${image.type} image, whose extent is [${size.join(', ')}]`;
      throw new OpenClError(
        'CL_INVALID_VALUE',
        `region [${region.join(', ')}] at origin [${origin.join(', ')}] leaves ${where}`,
      );
    }
  }
  assertWholeGroups(image, origin[0], region[0]);
  const [x, y, z] = swapLayers(image, origin);
  const [width, height, depth] = swapLayers(image, region);
  return { x, y, z, level, width, height, depth };
}

/** RAW pixels share bytes, and transfers move whole bytes. */
function assertWholeGroups({ format }: Image, x: number, width: number): void {
  const { name, pixelsPerGroup } = formatInfo(format);
  if (x % pixelsPerGroup === 0 && width % pixelsPerGroup === 0) return;
  const detail = `x is ${x} and the width ${width}; in a ${name} image both must be multiples of ${pixelsPerGroup}`;
  throw new OpenClError('CL_INVALID_VALUE', detail);
}

export function triple(name: string, entries: readonly number[], missing: number): Size3 {
  if (!Array.isArray(entries) || entries.length > 3) {
    const detail = `${name} must be an array of up to 3 numbers, not ${describeValue(entries)}; a mip level goes in 'level'`;
    throw new OpenClError('CL_INVALID_VALUE', detail);
  }
  const entry = (axis: number): number => wholeNumber(`${name}[${axis}]`, entries[axis] ?? missing);
  return [entry(0), entry(1), entry(2)];
}

export function boxesOverlap(a: Box, b: Box): boolean {
  const meet = (start: 'x' | 'y' | 'z', side: 'width' | 'height' | 'depth'): boolean =>
    a[start] < b[start] + b[side] && b[start] < a[start] + a[side];
  return a.level === b.level && meet('x', 'width') && meet('y', 'height') && meet('z', 'depth');
}

interface HostLayout {
  readonly pitches: Pitches;
  /** From the first byte of the box to its last. */
  readonly spanBytes: number;
  /** With the padding after the last row. */
  readonly paddedBytes: number;
}

export function hostLayout(image: Image, box: Box, given: HostPitches): HostLayout {
  const rowBytes = box.width * elementSize(image.format);
  const givenRow = wholeNumber('rowPitch', given.rowPitch ?? 0);
  const givenSlice = wholeNumber('slicePitch', given.slicePitch ?? 0);
  const rowPitch = givenRow || rowBytes;
  const slicePitch = givenSlice || rowPitch * box.height;
  let pitches: Pitches = { rowPitch, slicePitch };
  if (!image.session.validates) {
    pitches = { ...pitches, givenPitches: [givenRow, givenSlice] };
  } else if (givenSlice && !hasSlices(image.type)) {
    throw new OpenClError('CL_INVALID_VALUE', `slicePitch is ${givenSlice}; it must be 0 for a ${image.type} image`);
  } else if (rowPitch < rowBytes) {
    throw new OpenClError('CL_INVALID_VALUE', `rowPitch ${rowPitch} is less than a row of ${rowBytes} bytes`);
  } else if (slicePitch < rowPitch * box.height) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `slicePitch ${slicePitch} is less than a slice of ${rowPitch * box.height} bytes`,
    );
  }
  const span = spanBytes(rowBytes, box.height, box.depth, pitches);
  return { pitches, spanBytes: span, paddedBytes: Math.max(span, slicePitch * box.depth) };
}

/** Pitches that are too small count as tight, in case a driver treats them so. */
export function spanBytes(rowBytes: number, rows: number, slices: number, { rowPitch, slicePitch }: Pitches): number {
  const row = Math.max(rowPitch, rowBytes);
  return Math.max(slicePitch, row * rows) * Math.max(0, slices - 1) + row * Math.max(0, rows - 1) + rowBytes;
}

export function assertHolds(name: string, data: Uint8Array, bytes: number, code: ErrorCode = 'CL_INVALID_VALUE'): void {
  if (data.length < bytes) throw new OpenClError(code, `${name} has ${data.length} bytes, and ${bytes} are needed`);
}
