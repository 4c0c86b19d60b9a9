/**
 * TIFF. A file is a chain of directories, each of which describes one page, whose samples lie in strips or tiles.
 *
 *   directory.ts   the chain, and the values of tags
 *   page.ts        what one directory says of its page
 *   stack.ts       which pages make up the image, by the conventions of ImageJ, OME and tifffile
 *   blocks.ts      from strips and tiles to interleaved samples
 *   colour.ts      from those to grey or RGB
 *
 * The script libraries misread common layouts, and libvips takes only 8, 16 and 32 bits and runs only in Node. So the
 * layout is read here, and libraries undo the compression.
 */

import { Refusal } from '../../errors';
import type { FileImage } from '../../file-image';
import type { FileReader } from '../../file-reader';
import { checkClaimedSize } from '../../limits';
import { interleave, orient, type Raster } from '../../raster';
import { imageFromPicture } from '../../raster-image';
import type { DecodeRequest } from '../../request';
import { SliceStack } from '../../stack';
import { checkBlocks, readBlocks } from './blocks';
import { interpretSamples } from './colour';
import { readDirectories } from './directory';
import { decodeFax, isFax } from './fax';
import { haveSameSamples, type Page } from './page';
import { chooseStack } from './stack';

export { encode } from './write';

export async function decode(file: FileReader, request: DecodeRequest): Promise<FileImage> {
  const { channels, geometry } = chooseStack(readDirectories(file), request);
  const [pages] = channels;
  const all = channels.flat();
  const { width, height, samplesPerPixel, sampleBytes } = pages[0];
  const count = samplesPerPixel * channels.length;
  checkClaimedSize(
    pages.length > 1 ? [width, height, pages.length] : [width, height],
    (count === 1 ? 1 : Math.max(4, count)) * sampleBytes,
  );
  for (const page of all) checkBlocks(file, page);

  const warned = new Set<string>();
  const warn = (message: string): void => {
    if (!warned.has(message)) request.warn(message);
    warned.add(message);
  };
  const read = async (some: readonly Page[]): Promise<Raster> =>
    orient(await readPages(file, some, warn), some[0].orientation);
  const isUniform = all.every((page) => page === pages[0] || (haveSameSamples(page, pages[0]) && !isFax(page)));
  if (channels.length > 1) {
    if (!isUniform) throw new Refusal('TIFF whose channels are pages of different kinds is not supported');
    const planes: Raster[] = [];
    for (const channel of channels) planes.push(await read(channel));
    return imageFromPicture({ ...planes[0], ...interleave(planes), isData: true, geometry });
  }
  if (isUniform) return imageFromPicture({ ...(await read(pages)), geometry });
  const stack = new SliceStack(pages.length);
  for (const page of pages) stack.add(imageFromPicture({ ...(await read([page])), geometry }));
  return stack.finish();
}

/** Pages with the same kind of samples go straight to their place in the volume. */
async function readPages(file: FileReader, pages: readonly Page[], warn: (message: string) => void): Promise<Raster> {
  const [first] = pages;
  if (isFax(first)) return decodeFax(file, first);
  const { width, height, samplesPerPixel, sampleBytes } = first;
  const pageBytes = width * height * samplesPerPixel * sampleBytes;
  const bytes = new Uint8Array(pageBytes * pages.length);
  for (const [z, page] of pages.entries())
    await readBlocks(file, page, bytes.subarray(z * pageBytes, (z + 1) * pageBytes));
  return { width, height, depth: pages.length, ...interpretSamples(first, bytes, warn) };
}
