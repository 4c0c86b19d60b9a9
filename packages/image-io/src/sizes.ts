import {
  type HostImage,
  type ImageDescriptor,
  type ImageFormat,
  type ImageType,
  imageDescriptor,
  isArrayType,
  OpenClError,
  spatialAxes,
} from '@texelcl/formats';
import { Refusal } from './errors';

/** How many numbers give the size of an image of this type. */
export function axisCount(type: ImageType): number {
  return spatialAxes(type) + Number(isArrayType(type));
}

/** The size as people write it: width, then height and depth where the type has them, and layers last. */
export function sizeOf({ type, width, height, depth, arraySize }: ImageDescriptor): number[] {
  return [...[width, height, depth].slice(0, spatialAxes(type)), ...(isArrayType(type) ? [arraySize] : [])];
}

/** The inverse of `sizeOf`. Missing sides are 1. Without `type`, the count of sides chooses 1D, 2D or 3D. */
export function descriptorOfSize(format: ImageFormat, size: readonly number[], type?: ImageType): ImageDescriptor {
  const imageType = type ?? (['1d', '2d', '3d'] as const)[size.length - 1];
  const axes = axisCount(imageType);
  if (size.slice(axes).some((side) => side !== 1)) {
    throw new OpenClError(
      'CL_INVALID_IMAGE_SIZE',
      `a size of ${size.join(' x ')} does not fit a ${imageType} image, which takes ${axes} ${axes === 1 ? 'number' : 'numbers'}`,
    );
  }
  const [width, height = 1, depth = 1] = size;
  return imageDescriptor({ format, type: imageType, width, height, depth, arraySize: size[axes - 1] ?? 1 });
}

/** The same pixels as another type of image. Rows stay rows, so a volume can come from its slices one below another. */
export function reshape(image: HostImage, type: ImageType, wanted?: readonly number[]): HostImage {
  const own = sizeOf(image.descriptor);
  const descriptor = descriptorOfSize(image.descriptor.format, wanted ?? own, type);
  const size = sizeOf(descriptor);
  if (type === image.descriptor.type && size.join() === own.join()) return image;
  const pixels = (sides: number[]): number => sides.reduce((product, side) => product * side);
  if (size[0] !== own[0] || pixels(size) !== pixels(own)) {
    throw new Refusal(`its size is ${own.join(' x ')}, not ${size.join(' x ')}`);
  }
  if (image.descriptor.numMipLevels === 1) return { descriptor, data: image.data };
  const { numMipLevels } = image.descriptor;
  if (spatialAxes(type) === spatialAxes(image.descriptor.type))
    return { ...image, descriptor: { ...descriptor, numMipLevels } };
  throw new Refusal(`it is a ${image.descriptor.type} image with mipmaps, which cannot serve as a ${type} image`);
}
