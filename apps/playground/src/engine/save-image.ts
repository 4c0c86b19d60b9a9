/** The image on show as a file, with an account of what the file holds and what it loses. */
import { formatInfo, imageDescriptor, isArrayType, levelLayout } from '@texelcl/formats';
import { convertImage, encodeImage, type HostImage } from '@texelcl/image-io';
import type { SavedFile, SaveRequest } from './protocol';
import { planeOf } from './shade';

/** Files for programs, which hold rows in the order of storage. All others are pictures, which hold one plane. */
const ARRAY_FILES = ['ktx2', 'npy', 'raw'];

export async function saveImage(whole: HostImage, request: SaveRequest, bottomUp: boolean): Promise<SavedFile> {
  const { image: imageName, extension, level, slice } = request;
  const { type, numMipLevels } = whole.descriptor;
  const isPicture = !ARRAY_FILES.includes(extension);
  const { slices } = levelLayout(whole.descriptor, level);
  const sliceWord = isArrayType(type) ? 'layer' : 'slice';
  const parts = [
    ...(numMipLevels > 1 && extension !== 'ktx2' ? [{ word: 'level', index: level, count: numMipLevels }] : []),
    ...(slices > 1 && isPicture && type !== '1d_array' ? [{ word: sliceWord, index: slice, count: slices }] : []),
  ];
  const name = `${[imageName, ...parts.map(({ word, index }) => word + index)].join('-')}.${extension}`;
  const part = parts.map(({ word, index, count }) => `${word} ${index} (of ${count})`).join(', ') || 'the whole image';
  const rows = bottomUp && !isPicture ? ', bottom row first' : '';

  const losses: string[] = [];
  const onWarning = (message: string): void => void losses.push(message.replace(`${name}: `, ''));
  let image = extension === 'ktx2' ? whole : isPicture ? pictureOf(whole, request, bottomUp) : levelOf(whole, level);
  if (request.eightBit) image = inEightBits(image, onWarning);
  const bytes = await encodeImage(image, name, { onWarning });
  if (extension === 'jpg') losses.push('JPEG’s compression changes the values a little');
  return { name, bytes, losses, holds: `It holds ${part}${rows}, without the viewer’s exposure.` };
}

function levelOf({ descriptor, data }: HostImage, level: number): HostImage {
  const { width, height, slices, offsetBytes, sizeBytes } = levelLayout(descriptor, level);
  const depth = descriptor.type === '3d' ? slices : 1;
  return {
    descriptor: { ...descriptor, width, height, depth, numMipLevels: 1 },
    data: data.subarray(offsetBytes, offsetBytes + sizeBytes),
  };
}

function pictureOf(image: HostImage, request: SaveRequest, bottomUp: boolean): HostImage {
  const { width, height, format, pixels } = planeOf(image, request);
  const descriptor = imageDescriptor({ format, width, height });
  if (!bottomUp) return { descriptor, data: pixels };
  const rowBytes = pixels.length / height;
  const data = new Uint8Array(pixels.length);
  for (let row = 0; row < height; row++) {
    data.set(pixels.subarray(row * rowBytes, (row + 1) * rowBytes), (height - 1 - row) * rowBytes);
  }
  return { descriptor, data };
}

function inEightBits(image: HostImage, onWarning: (message: string) => void): HostImage {
  const info = formatInfo(image.descriptor.format);
  if (info.type === 'UNORM_INT8') return image;
  if (info.kind === 'f' && info.channels.some(({ bits }) => bits > 8))
    onWarning(`${info.type} values are rounded to 8 bits`);
  return convertImage(image, { order: info.channels.length === 1 ? 'R' : 'RGBA', type: 'UNORM_INT8' }, onWarning);
}
