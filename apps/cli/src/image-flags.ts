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
import { type FileImage, sizeOf } from '@texelcl/image-io';
import { spacingText } from '@texelcl/image-io/internal';
import { openInput } from '@texelcl/jobs/internal';
import { UsageError } from './errors';
import { DISK } from './files';
import type { ImageFlags } from './shared-flags';
import { warn } from './terminal';

/** `path` may be a pattern or a folder of slices. */
export async function readImage(
  path: string,
  { format, size, type, part, fileOffset }: ImageFlags,
): Promise<FileImage> {
  if (fileOffset !== undefined && !/^\d+$/.test(fileOffset))
    throw new UsageError(`'${fileOffset}' is not a count of bytes`);
  const options = {
    format: format ? parseFormat(format) : undefined,
    size: size ? parseSize(size) : undefined,
    type: parseType(type),
  };
  const offset = fileOffset === undefined ? undefined : Number(fileOffset);
  return (await openInput(DISK, path)).decode({ ...options, part, offset, onWarning: warn });
}

/** `--mipmaps`: the image with a full chain of levels. */
export function withMipmaps(image: FileImage): FileImage {
  const descriptor = { ...image.descriptor, numMipLevels: maxMipLevels(image.descriptor) };
  return { ...image, descriptor, data: generateMipmaps(descriptor, image.data) };
}

export function parseSize(text: string): number[] {
  if (!/^0*[1-9]\d*([x×,]0*[1-9]\d*){0,2}$/i.test(text))
    throw new UsageError(`'${text}' is not a size such as 640x480`);
  return text.split(/\D/).map(Number);
}

export function parseSpacing(text: string): number[] {
  const lengths = text.split(/[x×]/i).map(Number);
  if (lengths.length <= 3 && lengths.every((length) => length > 0 && Number.isFinite(length))) return lengths;
  throw new UsageError(`'${text}' is not a spacing such as 0.5x0.5x2`);
}

function parseType(text: string | undefined): ImageType | undefined {
  const type = IMAGE_TYPES.find((each) => each === text?.toLowerCase());
  if (type || text === undefined) return type;
  throw new UsageError(
    `'${text}' is not a type of image${didYouMean(text, IMAGE_TYPES) || `; they are ${IMAGE_TYPES.join(', ')}`}`,
  );
}

export function describeImage({ descriptor, geometry, alpha }: FileImage): string {
  const levels = descriptor.numMipLevels > 1 ? `, ${descriptor.numMipLevels} mip levels` : '';
  const spacing = geometry ? `, spacing ${spacingText(geometry)}` : '';
  return `${sizeOf(descriptor).join('x')} ${formatName(descriptor.format)}, ${descriptor.type}${levels}${spacing}${alpha === 'premultiplied' ? ', premultiplied' : ''}`;
}
