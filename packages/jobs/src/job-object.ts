import { formatName, type ImageDescriptor } from '@texelcl/formats';
import { type FileImage, sizeOf } from '@texelcl/image-io';
import type { Buffer, Image } from '@texelcl/runtime';
import type { TypeLayout } from './reflection';

export interface BufferShape {
  readonly element: TypeLayout;
  /** Their product is the count of elements. A buffer that holds a picture has two. */
  readonly sides: readonly number[];
}

/** An image or a buffer of a job, on the device. */
export type JobObject = {
  /** The file that the job saves it to. */
  readonly output: string | undefined;
  /** What its output says besides the pixels. */
  readonly metadata?: Pick<FileImage, 'alpha' | 'geometry'>;
} & (
  | { readonly kind: 'image'; readonly memory: Image }
  | ({ readonly kind: 'buffer'; readonly memory: Buffer } & BufferShape)
);

export function sidesOf(object: JobObject): readonly number[] {
  return object.kind === 'image' ? sizeOf(object.memory.descriptor) : object.sides;
}

/** Such as `640x480 RGBA/FLOAT` or `256 x uint`. Objects with the same text can stand in for each other. */
export function shapeText(shape: ImageDescriptor | BufferShape): string {
  if ('element' in shape) return `${shape.sides.reduce((count, side) => count * side, 1)} x ${shape.element.name}`;
  const levels = shape.numMipLevels > 1 ? ` in ${shape.numMipLevels} levels` : '';
  return `${sizeOf(shape).join('x')} ${formatName(shape.format)}${levels}`;
}

export function shapeOf(object: JobObject): ImageDescriptor | BufferShape {
  return object.kind === 'image' ? object.memory.descriptor : object;
}
