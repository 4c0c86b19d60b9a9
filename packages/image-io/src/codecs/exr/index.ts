/**
 * OpenEXR. A file has one or more parts, each with named channels, whose pixels lie in chunks of rows or in tiles.
 *
 *   header.ts        the parts and their channels
 *   layers.ts        which channels make up the image
 *   chunks.ts        where each chunk lies, and what it covers
 *   compression.ts   from a chunk to one plane of samples for each channel, through piz.ts, b44.ts and dwa.ts
 *   deep.ts          many samples a pixel, flattened to one
 *
 * No library for Node 20 and browsers reads subsampled channels, deep data and channels of any name, so this one does.
 */

import type { FileImage } from '../../file-image';
import type { FileReader } from '../../file-reader';
import { checkClaimedSize } from '../../limits';
import { type Raster, SAMPLE_ARRAYS, type Samples } from '../../raster';
import { imageFromPicture } from '../../raster-image';
import type { DecodeRequest } from '../../request';
import { type Chunk, findChunks, planeSize, valuesOf } from './chunks';
import { expandChunk } from './compression';
import { flattenChunk } from './deep';
import { type Box, type Channel, type Part, readParts } from './header';
import { chooseLayer } from './layers';
import { rgbFromLuminanceAndChroma } from './luminance-chroma';

export { encode } from './write';

export async function decode(file: FileReader, request: DecodeRequest): Promise<FileImage> {
  const bytes = file.all();
  const { part, channels, hasAlpha, isLuminanceChroma } = chooseLayer(readParts(bytes), request);
  const { width, height } = part.dataWindow;
  checkClaimedSize([width, height], channels.length === 1 ? 4 : 16);
  const chunks = findChunks(bytes, part);
  warnOfTheRest(part, request.warn);

  const sampleType =
    !part.isDeep && channels.every((channel) => channel?.type !== 'float16' && channel?.type !== 'float32')
      ? 'uint32'
      : 'float32';
  const samples = new SAMPLE_ARRAYS[sampleType](width * height * channels.length);
  const raster: Raster = {
    width,
    height,
    channels: channels.length,
    sampleType,
    samples,
    ...(hasAlpha ? { alpha: 'premultiplied' } : { isData: true }),
  };
  for (const chunk of chunks) {
    if (part.isDeep) {
      const planes = flattenChunk(part, chunk, channels, hasAlpha);
      for (const [index, channel] of channels.entries())
        if (channel) copyPlane(planes[index], channel, chunk, raster, index);
    } else {
      const planes = await expandChunk(part, chunk);
      for (const [index, channel] of channels.entries()) {
        if (channel)
          copyPlane(valuesOf(planes[part.channels.indexOf(channel)], channel), channel, chunk, raster, index);
      }
    }
  }
  if (isLuminanceChroma)
    rgbFromLuminanceAndChroma(raster, part, channels[1]?.xSampling === 2 && channels[1].ySampling === 2);
  return imageFromPicture(raster);
}

function warnOfTheRest({ dataWindow, displayWindow, tiles, isDeep }: Part, warn: (message: string) => void): void {
  const text = ({ left, top, width, height }: Box): string => `${width} x ${height} at (${left}, ${top})`;
  if (text(dataWindow) !== text(displayWindow)) {
    warn(`its data window, ${text(dataWindow)}, was read, and is not its display window, ${text(displayWindow)}`);
  }
  if (tiles?.hasLevels) warn('only the largest of its levels was read');
  if (isDeep) warn('it is a deep image, and the samples of each pixel were composited into one');
}

/** Puts one channel of a chunk in its place. A subsampled value fills all the pixels that it stands for. */
function copyPlane(
  values: Samples,
  channel: Channel,
  chunk: Chunk,
  { width, height, channels, samples }: Raster,
  index: number,
): void {
  const { xSampling, ySampling } = channel;
  const plane = planeSize(channel, chunk);
  const firstRow = Math.ceil(chunk.top / ySampling) * ySampling;
  for (let row = 0; row < plane.height * ySampling && firstRow + row < height; row++) {
    const from = Math.floor(row / ySampling) * plane.width;
    const to = ((firstRow + row) * width + chunk.left) * channels + index;
    if (xSampling === 1) for (let x = 0; x < chunk.width; x++) samples[to + x * channels] = values[from + x];
    else for (let x = 0; x < chunk.width; x++) samples[to + x * channels] = values[from + Math.floor(x / xSampling)];
  }
}
