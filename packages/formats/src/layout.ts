/**
 * Image descriptors and the canonical storage of an image, which is tight: levels one after another, then slice or
 * layer, row and pixel, with the samples of a pixel adjacent.
 */
import { OpenClError } from './errors';
import { type FormatInfo, formatInfo, type ImageFormat } from './format';
import { didYouMean } from './suggest';

export const IMAGE_TYPES = ['1d', '1d_buffer', '1d_array', '2d', '2d_array', '3d'] as const;

/** Depth and multisample images are `2d` or `2d_array`, with a depth order or with `numSamples` above 1. */
export type ImageType = (typeof IMAGE_TYPES)[number];

/** Sizes that the type does not use are 1, and so are the counts of an image with no mipmaps or multisampling. */
export interface ImageDescriptor {
  readonly type: ImageType;
  readonly format: ImageFormat;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly arraySize: number;
  /** Counts the base level. */
  readonly numMipLevels: number;
  readonly numSamples: number;
}

/** Where one mip level lies in canonical storage. */
export interface LevelLayout {
  readonly width: number;
  readonly height: number;
  /** The depth of a 3D level, the layers of an array (a 1D array too, whose height is 1), otherwise 1. */
  readonly slices: number;
  readonly offsetBytes: number;
  /** All the samples of one pixel. */
  readonly pixelBytes: number;
  readonly rowPitchBytes: number;
  readonly slicePitchBytes: number;
  readonly sizeBytes: number;
}

/** How many coordinates are addressed and filtered, which leaves out an array's layer. */
export function spatialAxes(type: ImageType): 1 | 2 | 3 {
  return type === '3d' ? 3 : type === '2d' || type === '2d_array' ? 2 : 1;
}

export function isArrayType(type: ImageType): boolean {
  return type === '1d_array' || type === '2d_array';
}

/** The length of a full mip chain, down to one pixel. */
export function maxMipLevels({ width, height, depth }: Pick<ImageDescriptor, 'width' | 'height' | 'depth'>): number {
  return Math.floor(Math.log2(Math.max(width, height, depth))) + 1;
}

/**
 * Completes and checks a descriptor. Without `type`, the sizes that are given choose it. Sizes that the type does not
 * use are ignored, and 0 levels or samples mean 1, as in `clCreateImage`. Throws OpenCL's code for what is illegal.
 */
export function imageDescriptor(
  given: Pick<ImageDescriptor, 'format' | 'width'> & Partial<ImageDescriptor>,
): ImageDescriptor {
  const info = formatInfo(given.format);
  const type = given.type ?? impliedType(given);
  if (!IMAGE_TYPES.includes(type)) {
    const hint = didYouMean(String(type), IMAGE_TYPES) || `; it is one of ${IMAGE_TYPES.join(', ')}`;
    throw new OpenClError('CL_INVALID_IMAGE_DESCRIPTOR', `'${type}' is not an image type${hint}`);
  }
  const axes = spatialAxes(type);
  const descriptor: ImageDescriptor = {
    type,
    format: { order: info.order, type: info.type },
    width: size('width', given.width),
    height: axes >= 2 ? size('height', given.height) : 1,
    depth: axes === 3 ? size('depth', given.depth) : 1,
    arraySize: isArrayType(type) ? size('arraySize', given.arraySize) : 1,
    numMipLevels: count('numMipLevels', given.numMipLevels),
    numSamples: count('numSamples', given.numSamples),
  };
  if (info.depth && axes !== 2) {
    throw new OpenClError('CL_IMAGE_FORMAT_NOT_SUPPORTED', `${info.name} is for 2d and 2d_array images, not ${type}`);
  }
  if (descriptor.width % info.pixelsPerGroup !== 0) {
    const detail = `the width of a ${info.name} image is a multiple of ${info.pixelsPerGroup}, not ${descriptor.width}`;
    throw new OpenClError('CL_INVALID_IMAGE_DESCRIPTOR', detail);
  }
  const fault = countFault(descriptor, info);
  if (fault) throw new OpenClError('CL_INVALID_IMAGE_DESCRIPTOR', fault);
  return descriptor;
}

/** Throws `CL_INVALID_MIP_LEVEL` for a level that the image lacks. */
export function levelLayout(image: ImageDescriptor, level = 0): LevelLayout {
  if (!Number.isInteger(level) || level < 0 || level >= image.numMipLevels) {
    throw new OpenClError(
      'CL_INVALID_MIP_LEVEL',
      `level ${level} is not in the image's 0 to ${image.numMipLevels - 1}`,
    );
  }
  const pixelBytes = formatInfo(image.format).elementSize * image.numSamples;
  for (let at = 0, offsetBytes = 0; ; at++) {
    const width = Math.max(1, image.width >>> at);
    const height = Math.max(1, image.height >>> at);
    const slices = Math.max(1, image.depth >>> at) * image.arraySize;
    const rowPitchBytes = width * pixelBytes;
    const slicePitchBytes = rowPitchBytes * height;
    const sizeBytes = slicePitchBytes * slices;
    if (at === level)
      return { width, height, slices, offsetBytes, pixelBytes, rowPitchBytes, slicePitchBytes, sizeBytes };
    offsetBytes += sizeBytes;
  }
}

/** The size of canonical storage, with every level. */
export function imageSizeBytes(image: ImageDescriptor): number {
  const last = levelLayout(image, image.numMipLevels - 1);
  return last.offsetBytes + last.sizeBytes;
}

function impliedType({ height, depth, arraySize }: Partial<ImageDescriptor>): ImageType {
  if (depth !== undefined && (depth !== 1 || arraySize === undefined)) return '3d';
  if (arraySize !== undefined) return height === undefined ? '1d_array' : '2d_array';
  return height === undefined ? '1d' : '2d';
}

function size(name: string, value: number | undefined): number {
  if (value !== undefined && Number.isInteger(value) && value >= 1 && value < 2 ** 31) return value;
  throw new OpenClError('CL_INVALID_IMAGE_SIZE', `${name} is ${value}; it must be a whole number from 1 to 2147483647`);
}

function count(name: string, value = 1): number {
  if (Number.isInteger(value) && value >= 0) return Math.max(1, value);
  throw new OpenClError('CL_INVALID_IMAGE_DESCRIPTOR', `${name} is ${value}; it must be a whole number`);
}

function countFault(image: ImageDescriptor, { name, depth, pixelsPerGroup }: FormatInfo): string | undefined {
  const { type, numMipLevels, numSamples } = image;
  if (pixelsPerGroup > 1 && numMipLevels * numSamples > 1) return `a ${name} image has one level and one sample`;
  if (numSamples > 1 && spatialAxes(type) !== 2) return `a ${type} image cannot have ${numSamples} samples`;
  if (numMipLevels === 1) return undefined;
  const kind = type === '1d_buffer' ? type : depth ? 'depth' : numSamples > 1 ? 'multisample' : undefined;
  if (kind) return `a ${kind} image cannot have mipmaps (numMipLevels is ${numMipLevels})`;
  if (numMipLevels <= maxMipLevels(image)) return undefined;
  const sizes = [image.width, image.height, image.depth].slice(0, spatialAxes(type)).join('x');
  return `numMipLevels is ${numMipLevels}, but an image of ${sizes} has at most ${maxMipLevels(image)}`;
}

/** An image in host memory. */
export interface HostImage {
  readonly descriptor: ImageDescriptor;
  /** Tightly packed: mip levels one after another, each by slice or layer, row and pixel. */
  readonly data: Uint8Array;
}
