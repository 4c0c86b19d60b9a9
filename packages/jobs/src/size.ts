import { didYouMean, type ImageDescriptor } from '@texelcl/formats';
import { JobError } from './errors';
import type { Size } from './job';

/** Finds an image of the job by name, or throws. */
export type FindImage = (name: string) => Promise<ImageDescriptor>;

const SIDES = { width: 'width', height: 'height', depth: 'depth', layers: 'arraySize' } as const;
const SIDE_OF_IMAGE = /^([A-Za-z_][\w-]*)\.([a-z]+)$/;

/** The value of a text such as `src.width`; `undefined` if it is not of that form. */
export async function imageSide(text: string, findImage: FindImage): Promise<number | undefined> {
  const [, image, side] = SIDE_OF_IMAGE.exec(text) ?? [];
  if (!image) return undefined;
  const names = Object.keys(SIDES);
  if (!names.includes(side)) {
    throw new JobError(
      `'${text}' is not a side of an image${didYouMean(side, names) || `; the sides are ${names.join(', ')}`}`,
    );
  }
  return (await findImage(image))[SIDES[side as keyof typeof SIDES]];
}

/** One to three whole numbers of at least `least`. */
export async function resolveSize(size: Size, findImage: FindImage, least = 1): Promise<number[]> {
  // An x separates sides unless it is part of an image's name.
  const parts =
    typeof size === 'string' ? size.trim().split(/\s*,\s*|(?<=\d|\.width|\.height)\s*[x×]\s*/i) : [size].flat();
  const sides: number[] = [];
  for (const part of parts) {
    sides.push(
      typeof part === 'number'
        ? part
        : /^\d+$/.test(part)
          ? Number(part)
          : ((await imageSide(part, findImage)) ?? Number.NaN),
    );
  }
  if (sides.length > 3 || !sides.every((side) => Number.isSafeInteger(side) && side >= least)) {
    throw new JobError(
      `'${parts.join('x')}' is not a size: give one to three whole numbers from ${least} up, such as 640x480`,
    );
  }
  return sides;
}

export function product(sides: readonly number[]): number {
  return sides.reduce((total, side) => total * side, 1);
}
