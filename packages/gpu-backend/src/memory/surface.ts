/** The two kinds of place where a box of bytes can start, and the arithmetic of cutting boxes. */
import type { ByteBox, Strides } from '@texelcl/formats';

/** One run of bytes. All pages but the last have `pageBytes`. */
export interface Pages {
  readonly pages: readonly GPUBuffer[];
  readonly pageBytes: number;
}

export interface LinearSurface extends Strides {
  readonly kind: 'linear';
  readonly memory: Pages;
}

export interface TextureSurface {
  readonly kind: 'texture';
  readonly texture: GPUTexture;
  readonly mipLevel: number;
  readonly origin: readonly [number, number, number];
  readonly pixelBytes: number;
}

export type Surface = LinearSurface | TextureSurface;

/** A box within a box: `x` is in bytes. */
export interface Part extends ByteBox {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** WebGPU's rule for `bytesPerRow` in a copy between a buffer and a texture. */
export const ROW_ALIGNMENT = 256;

export function oneRow(rowBytes: number): ByteBox {
  return { rowBytes, rows: 1, slices: 1 };
}

export function stridesAt(offsetBytes: number, rowPitchBytes = 0, rows = 0): Strides {
  return { offsetBytes, rowPitchBytes, slicePitchBytes: rowPitchBytes * rows };
}

export function inBuffer(buffer: GPUBuffer, strides: Strides): LinearSurface {
  return { ...strides, kind: 'linear', memory: { pages: [buffer], pageBytes: Infinity } };
}

export function offsetOf(strides: Strides, { x, y, z }: Pick<Part, 'x' | 'y' | 'z'>): number {
  return strides.offsetBytes + z * strides.slicePitchBytes + y * strides.rowPitchBytes + x;
}

export function moved(surface: Surface, by: Pick<Part, 'x' | 'y' | 'z'>): Surface {
  if (surface.kind === 'linear') return { ...surface, offsetBytes: offsetOf(surface, by) };
  const [x, y, z] = surface.origin;
  return { ...surface, origin: [x + by.x / surface.pixelBytes, y + by.y, z + by.z] };
}

/** From the box's first byte to just after its last. */
export function spanBytes(strides: Strides, { rowBytes, rows, slices }: ByteBox): number {
  return (slices - 1) * strides.slicePitchBytes + (rows - 1) * strides.rowPitchBytes + rowBytes;
}

/** The box as one row if it has no gaps on any side, else as it is. */
export function joined(box: ByteBox, sides: readonly Strides[]): ByteBox {
  const { rowBytes, rows, slices } = box;
  const tight = (side: Strides): boolean =>
    (rows === 1 || side.rowPitchBytes === rowBytes) && (slices === 1 || side.slicePitchBytes === rowBytes * rows);
  return sides.every(tight) ? oneRow(rowBytes * rows * slices) : box;
}

/** Cuts a box into parts of at most `limitBytes` when rows are `rowPitchBytes` apart: whole slices, else rows, else bytes. */
export function* chunks(box: ByteBox, rowPitchBytes: number, limitBytes: number): Generator<Part> {
  const rowBytes = Math.min(box.rowBytes, limitBytes);
  const rows = Math.min(box.rows, Math.max(1, Math.floor(limitBytes / rowPitchBytes)));
  const slices = Math.max(1, Math.floor(limitBytes / (rowPitchBytes * box.rows)));
  for (let z = 0; z < box.slices; z += slices) {
    for (let y = 0; y < box.rows; y += rows) {
      for (let x = 0; x < box.rowBytes; x += rowBytes) {
        yield {
          x,
          y,
          z,
          rowBytes: Math.min(rowBytes, box.rowBytes - x),
          rows: Math.min(rows, box.rows - y),
          slices: Math.min(slices, box.slices - z),
        };
      }
    }
  }
}

/** Cuts a box into parts that each lie within one page on every side. */
export function* withinPages(box: ByteBox | Part, sides: readonly LinearSurface[]): Generator<Part> {
  const part = { x: 0, y: 0, z: 0, ...box };
  const room = (side: LinearSurface): number => side.memory.pageBytes - (offsetOf(side, part) % side.memory.pageBytes);
  if (sides.every((side) => spanBytes(side, part) <= room(side))) {
    yield part;
    return;
  }
  const [size, start] =
    part.slices > 1
      ? (['slices', 'z'] as const)
      : part.rows > 1
        ? (['rows', 'y'] as const)
        : (['rowBytes', 'x'] as const);
  const cut = size === 'rowBytes' ? Math.min(...sides.map(room)) : part[size] >> 1;
  yield* withinPages({ ...part, [size]: cut }, sides);
  yield* withinPages({ ...part, [size]: part[size] - cut, [start]: part[start] + cut }, sides);
}
