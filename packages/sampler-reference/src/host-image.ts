/** An image in host memory, and what the host API does to one. */
import {
  type ByteBox,
  type Color,
  copyStrided,
  fillStrided,
  formatInfo,
  formatName,
  type HostImage,
  type ImageDescriptor,
  imageSizeBytes,
  isArrayType,
  levelLayout,
  OpenClError,
  packPixel,
  type Strides,
  sameFormat,
  spatialAxes,
  storePixel,
  unpackPixel,
} from '@texelcl/formats';

export type { HostImage };

/**
 * A pixel, given as kernels and the host API give it: one whole number for each axis, then the layer of an array.
 * Missing numbers are 0.
 */
export interface Location {
  readonly coord: readonly number[];
  readonly level?: number;
  readonly sample?: number;
}

/** A place in a level: x, y, and slice or layer. */
export type Position = [x: number, y: number, slice: number];

export function checkStorage({ descriptor, data }: HostImage): void {
  const needed = imageSizeBytes(descriptor);
  if (data.length < needed) {
    throw new OpenClError('CL_INVALID_VALUE', `the image needs ${needed} bytes, but its data has ${data.length}`);
  }
}

/** Stores what `write_image` would. A write outside the image is dropped; the result says whether it was inside. */
export function writeImage(image: HostImage, at: Location, color: ArrayLike<number>): boolean {
  const { format } = image.descriptor;
  const offset = pixelOffset(image.descriptor, at);
  if (offset !== undefined) storePixel(format, packPixel(format, color), image.data, offset);
  return offset !== undefined;
}

/** Where a pixel starts in canonical storage, which for a RAW type may be a fraction; `undefined` if there is no such pixel. */
export function pixelOffset(image: ImageDescriptor, { coord, level = 0, sample = 0 }: Location): number | undefined {
  if (!within(level, image.numMipLevels) || !within(sample, image.numSamples)) return undefined;
  const layout = levelLayout(image, level);
  const [x, y, slice] = position(image, coord, 0);
  if (!within(x, layout.width) || !within(y, layout.height) || !within(slice, layout.slices)) return undefined;
  const pixel = (slice * layout.height + y) * layout.width + x;
  return layout.offsetBytes + (pixel + sample / image.numSamples) * layout.pixelBytes;
}

/** As `clEnqueueFillImage`. `region` has a size for each number of the origin; missing sizes are 1. */
export function fillRegion(
  image: HostImage,
  origin: Location,
  region: readonly number[],
  color: ArrayLike<number>,
): void {
  const { strides, box } = locate(image, origin, region);
  fillStrided(packPixel(image.descriptor.format, color), image.data, strides, box);
}

/** As `clEnqueueCopyImage`, which may join images of different types. Overlapping regions copy the old contents. */
export function copyRegion(
  source: HostImage,
  from: Location,
  target: HostImage,
  to: Location,
  region: readonly number[],
): void {
  const [a, b] = [source.descriptor.format, target.descriptor.format];
  if (!sameFormat(a, b)) {
    throw new OpenClError('CL_IMAGE_FORMAT_MISMATCH', `cannot copy ${formatName(a)} to ${formatName(b)}`);
  }
  const { strides, box } = locate(target, to, region);
  copyStrided(readRegion(source, from, region), tight(box), target.data, strides, box);
}

/** The tightly packed bytes of a region, as `clEnqueueReadImage` returns them. */
export function readRegion(image: HostImage, origin: Location, region: readonly number[]): Uint8Array<ArrayBuffer> {
  const { strides, box } = locate(image, origin, region);
  const bytes = new Uint8Array(box.rowBytes * box.rows * box.slices);
  copyStrided(image.data, strides, bytes, tight(box), box);
  return bytes;
}

/** The pixels whose value is within `tolerance` of each component given in `color`, at most `limit` of them. */
export function findValue(
  image: HostImage,
  color: readonly number[],
  { tolerance = 0, limit = 16 }: { readonly tolerance?: number; readonly limit?: number } = {},
): Required<Location>[] {
  checkStorage(image);
  const { descriptor, data } = image;
  const { numSamples, type } = descriptor;
  const matches = (value: Color): boolean =>
    color.every((wanted, i) => Object.is(wanted, value[i]) || Math.abs(wanted - value[i]) <= tolerance);
  const found: Required<Location>[] = [];
  for (let level = 0; level < descriptor.numMipLevels; level++) {
    const { width, height, offsetBytes, pixelBytes, sizeBytes } = levelLayout(descriptor, level);
    const step = pixelBytes / numSamples;
    for (let element = 0; element * step < sizeBytes && found.length < limit; element++) {
      if (!matches(unpackPixel(descriptor.format, data, offsetBytes + element * step))) continue;
      const pixel = Math.floor(element / numSamples);
      const row = Math.floor(pixel / width);
      const slice = Math.floor(row / height);
      const coord = [pixel % width, row % height, slice].slice(0, spatialAxes(type));
      found.push({ coord: isArrayType(type) ? [...coord, slice] : coord, level, sample: element % numSamples });
    }
  }
  return found;
}

/** A 1D array keeps its layer second, where other types keep y. */
function position({ type }: ImageDescriptor, numbers: readonly number[], missing: number): Position {
  const [x = missing, y = missing, z = missing] = numbers;
  if (type === '1d_array') return [x, missing, y];
  return [x, spatialAxes(type) > 1 ? y : missing, type === '3d' || type === '2d_array' ? z : missing];
}

function locate(image: HostImage, origin: Location, region: readonly number[]): { strides: Strides; box: ByteBox } {
  checkStorage(image);
  const size = position(image.descriptor, region, 1);
  const layout = levelLayout(image.descriptor, origin.level);
  const start = position(image.descriptor, origin.coord, 0);
  const extent = [layout.width, layout.height, layout.slices];
  const offsetBytes = pixelOffset(image.descriptor, origin);
  if (offsetBytes === undefined || size.some((length, axis) => !within(length - 1, extent[axis] - start[axis]))) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `a region of ${size.join('x')} at ${start} does not fit in ${extent.join('x')}`,
    );
  }
  const { name, pixelsPerGroup } = formatInfo(image.descriptor.format);
  if (start[0] % pixelsPerGroup !== 0 || size[0] % pixelsPerGroup !== 0) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `a region of ${name} starts and ends at multiples of ${pixelsPerGroup} pixels`,
    );
  }
  const box = { rowBytes: size[0] * layout.pixelBytes, rows: size[1], slices: size[2] };
  return { strides: { ...layout, offsetBytes }, box };
}

function tight({ rowBytes, rows }: ByteBox): Strides {
  return { offsetBytes: 0, rowPitchBytes: rowBytes, slicePitchBytes: rowBytes * rows };
}

function within(index: number, count: number): boolean {
  return Number.isInteger(index) && index >= 0 && index < count;
}
