/** One image file on the command line, with the flags that say what the file leaves open. */

import {
  didYouMean,
  formatName,
  generateMipmaps,
  IMAGE_TYPES,
  type ImageType,
  maxMipLevels,
  parseFormat,
} from '@texelcl/formats';
import { decodeImage, type HostImage, sizeOf } from '@texelcl/image-io';
import { UsageError } from './errors';
import { readInput } from './files';
import type { ImageFlags } from './shared-flags';
import { warn } from './terminal';

export async function readImage(path: string, { format, size, type }: ImageFlags): Promise<HostImage> {
  const options = {
    format: format ? parseFormat(format) : undefined,
    size: size ? parseSize(size) : undefined,
    type: parseType(type),
  };
  return decodeImage(await readInput(path), path, { ...options, onWarning: warn });
}

/** `--mipmaps`: the image with a full chain of levels. */
export function withMipmaps(image: HostImage): HostImage {
  const descriptor = { ...image.descriptor, numMipLevels: maxMipLevels(image.descriptor) };
  return { descriptor, data: generateMipmaps(descriptor, image.data) };
}

export function parseSize(text: string): number[] {
  if (!/^0*[1-9]\d*([x×,]0*[1-9]\d*){0,2}$/i.test(text))
    throw new UsageError(`'${text}' is not a size such as 640x480`);
  return text.split(/\D/).map(Number);
}

function parseType(text: string | undefined): ImageType | undefined {
  const type = IMAGE_TYPES.find((each) => each === text?.toLowerCase());
  if (type || text === undefined) return type;
  throw new UsageError(
    `'${text}' is not a type of image${didYouMean(text, IMAGE_TYPES) || `; they are ${IMAGE_TYPES.join(', ')}`}`,
  );
}

export function describeImage({ descriptor }: HostImage): string {
  const levels = descriptor.numMipLevels > 1 ? `, ${descriptor.numMipLevels} mip levels` : '';
  return `${sizeOf(descriptor).join('x')} ${formatName(descriptor.format)}, ${descriptor.type}${levels}`;
}
