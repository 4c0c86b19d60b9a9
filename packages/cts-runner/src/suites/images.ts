/** Seeded images, each on the device and in host memory. */
import {
  copyStrided,
  type ImageDescriptor,
  type ImageType,
  imageDescriptor,
  imageSizeBytes,
  isArrayType,
  levelLayout,
  maxMipLevels,
  spatialAxes,
} from '@texelcl/formats';
import type { Image, ImageOptions, ImageUse } from '@texelcl/runtime';
import { type HostImage, seededImage } from '@texelcl/sampler-reference';
import type { CaseContext } from '../case-context';
import { infoOf, type SizeName } from './axes';

export interface TestImage {
  readonly image: Image;
  /** What the image should hold. A test that changes one changes the other. */
  readonly host: HostImage;
}

export interface ImageShape {
  readonly format: string;
  readonly type: ImageType;
}

export interface Placement {
  /** The default is `read_write`. */
  readonly use?: ImageUse;
  /** Rows and slices of the data that it is created from are padded. */
  readonly padded?: boolean;
  /** A 2D image is made over a buffer. */
  readonly overBuffer?: boolean;
}

/** Odd and unequal, to expose swapped axes and rows that are taken to be aligned. */
const ODD_SIDES = [
  [13, 17, 19, 23],
  [7, 9, 11],
  [3, 5],
];
const SMALL_SIZES = [
  [1, 1, 1],
  [2, 1, 2],
  [1, 2, 3],
  [3, 3, 1],
  [4, 8, 2],
  [12, 5, 8],
];
/** A maximum side is lowered until the image fits this, and a quarter of the device's largest object. */
const MAX_IMAGE_BYTES = 16 * 2 ** 20;
const PADDING_BYTE = 0xff;
/** Bytes that make the lowest, the highest and the middle codes of every integer type, which random data seldom has. */
const EXTREME_PATTERNS = [
  [0, 0],
  [0xff, 0xff],
  [0x80, 0x80],
  [0x7f, 0x7f],
  [0, 0x80],
  [0xff, 0x7f],
  [1, 0x80],
];

/** For a RAW format, the width counts groups of pixels. */
export function describeImage(
  { format, type }: ImageShape,
  [width, second, third]: readonly number[],
): ImageDescriptor {
  const arraySize = type === '1d_array' ? second : third;
  const info = infoOf(format);
  const sides = { width: width * info.pixelsPerGroup, height: second, depth: third, arraySize };
  return imageDescriptor({ format: info, type, ...sides });
}

export function oddImage(t: CaseContext, shape: ImageShape): ImageDescriptor {
  return describeImage(
    shape,
    ODD_SIDES.map((sides) => t.pick(sides)),
  );
}

export function withMipmaps(t: CaseContext, descriptor: ImageDescriptor): ImageDescriptor {
  t.requireExtension('cl_khr_mipmap_image');
  return { ...descriptor, numMipLevels: maxMipLevels(descriptor) - t.int(0, 1) };
}

export function imagesOfSize(t: CaseContext, shape: ImageShape, size: SizeName): ImageDescriptor[] {
  if (size === 'small') return SMALL_SIZES.map((sides) => describeImage(shape, sides));
  const { limits } = t.context;
  const is3d = shape.type === '3d';
  const [side, limit] = (
    {
      max_width: [
        'width',
        is3d ? limits.image3dMaxWidth : shape.type === '1d_buffer' ? limits.imageMaxBufferSize : limits.image2dMaxWidth,
      ],
      max_height: ['height', is3d ? limits.image3dMaxHeight : limits.image2dMaxHeight],
      max_depth: ['depth', limits.image3dMaxDepth],
      max_layers: ['arraySize', limits.imageMaxArraySize],
    } as const
  )[size];
  const thin = { ...describeImage(shape, [5, 3, 2]), [side]: 1 };
  const budget = Math.min(MAX_IMAGE_BYTES, limits.maxObjectBytes / 4);
  return [{ ...thin, [side]: Math.min(limit, Math.floor(budget / imageSizeBytes(thin))) }];
}

/** The sides of a level in the order of OpenCL's coordinates: the axes, then the layers. */
export function extentOf(descriptor: ImageDescriptor, level = 0): number[] {
  const { width, height, slices } = levelLayout(descriptor, level);
  const axes = [width, height, slices].slice(0, spatialAxes(descriptor.type));
  return isArrayType(descriptor.type) ? [...axes, slices] : axes;
}

export function requireFormat(t: CaseContext, descriptor: ImageDescriptor, use: ImageUse): void {
  const { format, type, numSamples } = descriptor;
  if (!t.context.supportsFormat(format, type, use))
    t.skip(`the device does not offer the format for ${use} images of this type`);
  if (t.context.backend.driver && (numSamples > 1 || format.order === 'DEPTH_STENCIL')) {
    t.skip('a native driver makes multisample and DEPTH_STENCIL images only from GL textures');
  }
}

export function seededHostImage(t: CaseContext, descriptor: ImageDescriptor): HostImage {
  const { encoding, elementSize, pixelsPerGroup } = infoOf(`${descriptor.format.order}/${descriptor.format.type}`);
  // Packing floats is slow, so a long image repeats a prime count of pixels.
  const pixels = Math.min(imageSizeBytes(descriptor) / elementSize, 4099 * pixelsPerGroup);
  const strip = {
    ...descriptor,
    type: '1d',
    width: pixels,
    height: 1,
    depth: 1,
    arraySize: 1,
    numMipLevels: 1,
    numSamples: 1,
  } as const;
  const tile = seededImage(strip, t.int(0, 2 ** 31)).data;
  if (encoding !== 'float' && pixels > EXTREME_PATTERNS.length) {
    for (const pattern of EXTREME_PATTERNS) {
      const start = Math.floor(t.int(0, pixels - 1) * elementSize);
      for (let byte = 0; byte < elementSize; byte++) tile[start + byte] = pattern[byte % 2];
    }
  }
  const data = new Uint8Array(imageSizeBytes(descriptor));
  for (let at = 0; at < data.length; at += tile.length) data.set(tile.subarray(0, data.length - at), at);
  return { descriptor, data };
}

export function randomBytes(t: CaseContext, count: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(count).map(() => t.int(0, 255));
}

/** Skips the case if the device lacks the format. */
export function testImage(t: CaseContext, descriptor: ImageDescriptor, placement: Placement = {}): TestImage {
  requireFormat(t, descriptor, placement.use ?? 'read_write');
  const host = seededHostImage(t, descriptor);
  return { image: upload(t, host, placement), host };
}

export function upload(t: CaseContext, { descriptor, data }: HostImage, placement: Placement = {}): Image {
  const { context } = t;
  const { use = 'read_write', padded, overBuffer } = placement;
  const options = { ...creationOptions(descriptor), access: use === 'kernel_read_write' ? 'read_write' : use } as const;
  if (descriptor.numMipLevels > 1) {
    const image = t.own(context.createImage(options));
    for (let level = 0; level < descriptor.numMipLevels; level++) {
      context.queue.writeImage(image, data.subarray(levelLayout(descriptor, level).offsetBytes), { level });
    }
    return image;
  }
  if (descriptor.type === '1d_buffer')
    return t.own(context.createImage({ ...options, buffer: t.own(context.createBuffer({ data })) }));
  if (!padded && !overBuffer) return t.own(context.createImage({ ...options, data }));

  const layout = levelLayout(descriptor);
  const alignment = overBuffer ? context.limits.imagePitchAlignment : 1;
  const rowPitch = Math.ceil((layout.width + t.int(1, 9)) / alignment) * alignment * layout.pixelBytes;
  const sliced = descriptor.type === '3d' || isArrayType(descriptor.type);
  // Drivers disagree on which pitch spaces a 1D array's layers, so that is left to a test of its own.
  const slicePitch = rowPitch * (layout.height + (sliced && descriptor.type !== '1d_array' ? t.int(1, 3) : 0));
  const bytes = padRows(data, { ...layout, rowBytes: layout.rowPitchBytes, rows: layout.height }, rowPitch, slicePitch);
  const storage = overBuffer ? { buffer: t.own(context.createBuffer({ data: bytes })) } : { data: bytes };
  return t.own(context.createImage({ ...options, ...storage, rowPitch, slicePitch: sliced ? slicePitch : 0 }));
}

/** As the C API wants them: counts of 1 are given as 0, which is all that a driver without the extensions takes. */
export function creationOptions(descriptor: ImageDescriptor): ImageOptions {
  const count = (value: number): number => (value > 1 ? value : 0);
  return { ...descriptor, numMipLevels: count(descriptor.numMipLevels), numSamples: count(descriptor.numSamples) };
}

export interface Rows {
  readonly rowBytes: number;
  readonly rows: number;
  readonly slices: number;
}

export function padRows(tight: Uint8Array, box: Rows, rowPitch: number, slicePitch: number): Uint8Array<ArrayBuffer> {
  const padded = new Uint8Array(slicePitch * box.slices).fill(PADDING_BYTE);
  copyStrided(tight, tightStrides(box), padded, strides(rowPitch, slicePitch), box);
  return padded;
}

export function unpadRows(
  padded: Uint8Array,
  box: Rows,
  rowPitch: number,
  slicePitch: number,
): Uint8Array<ArrayBuffer> {
  const tight = new Uint8Array(box.rowBytes * box.rows * box.slices);
  copyStrided(padded, strides(rowPitch, slicePitch), tight, tightStrides(box), box);
  return tight;
}

export function strides(rowPitchBytes: number, slicePitchBytes: number) {
  return { offsetBytes: 0, rowPitchBytes, slicePitchBytes };
}

export function tightStrides({ rowBytes, rows }: Rows) {
  return strides(rowBytes, rowBytes * rows);
}
