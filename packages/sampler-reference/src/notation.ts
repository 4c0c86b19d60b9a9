/** How values, images and reads are written in explanations. */
import {
  formatInfo,
  formatName,
  type ImageDescriptor,
  isArrayType,
  samplerName,
  samplerState,
  spatialAxes,
} from '@texelcl/formats';
import { hasIntegerCoordinates, type ImageRead } from './read';

/** A whole number in full; any other with the fewest digits that give the same binary32 value. */
export function numberText(value: number): string {
  if (!Number.isFinite(value) || (Number.isInteger(value) && Math.abs(value) <= 2 ** 32)) return String(value);
  for (let digits = 1; ; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value) || digits === 9) return String(short);
  }
}

export function vectorText(values: ArrayLike<number>): string {
  return values.length === 1 ? numberText(values[0]) : `(${Array.from(values, numberText).join(', ')})`;
}

/** Two hexadecimal digits for each byte. */
export function bytesText(bytes: ArrayLike<number>, separator = ' '): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(separator);
}

/** A depth has one component. */
export function colorText(image: ImageDescriptor, color: readonly number[]): string {
  return vectorText(formatInfo(image.format).depth ? color.slice(0, 1) : color);
}

export function imageText(image: ImageDescriptor): string {
  return [
    `${[image.width, image.height, image.depth].slice(0, spatialAxes(image.type)).join('x')} ${formatName(image.format)}`,
    ...(isArrayType(image.type) ? [`${image.arraySize} layers`] : []),
    ...(image.numMipLevels > 1 ? [`${image.numMipLevels} levels`] : []),
    ...(image.numSamples > 1 ? [`${image.numSamples} samples`] : []),
  ].join(', ');
}

/** Such as `read_imagef at (0.5, 1.25)`. */
export function callText(image: ImageDescriptor, read: ImageRead): string {
  const axes = spatialAxes(image.type);
  const coord = vectorText(read.coord.slice(0, axes + Number(isArrayType(image.type))));
  return [
    `read_image${read.kind ?? formatInfo(image.format).kind} at ${hasIntegerCoordinates(read) ? 'integer ' : ''}${coord}`,
    ...(read.sample === undefined ? [] : [`sample ${read.sample}`]),
    ...(read.lod === undefined ? [] : [`lod ${numberText(read.lod)}`]),
    ...(read.gradients
      ? [`gradients ${read.gradients.map((each) => vectorText(each.slice(0, axes))).join(' and ')}`]
      : []),
  ].join(', ');
}

export function samplerText({ sampler }: ImageRead): string {
  return sampler ? samplerName(samplerState(sampler)) : 'none';
}
