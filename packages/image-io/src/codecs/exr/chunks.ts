/** The chunks of a part's largest level: rows, or tiles. */

import { Refusal } from '../../errors';
import { checkClaimedSize, checkLength } from '../../limits';
import { floatsFromHalves } from '../../numbers';
import { type Samples, samplesOf } from '../../raster';
import { type Box, type Channel, Cursor, type Part } from './header';

/** Its place is counted from the corner of the data window. */
export interface Chunk extends Box {
  readonly data: Uint8Array;
  /** In a deep part: the count of samples in each pixel, still compressed, and how long `data` is once expanded. */
  readonly deep?: { readonly counts: Uint8Array; readonly length: number };
}

/** The most that each compression can reach, on a blank picture. */
// biome-ignore format: a table
const MAX_RATIOS = new Map([['none', 1], ['RLE', 64], ['ZIP', 1032], ['PXR24', 1376], ['PIZ', 1032], ['B44', 11], ['DWA', 1 << 17]]);

/** Refuses a part that the file is too short for, before memory is taken for it. */
export function findChunks(bytes: Uint8Array, part: Part): Chunk[] {
  const { dataWindow: window, tiles, compression, channels, isDeep } = part;
  const maxRatio = MAX_RATIOS.get(compression);
  if (!maxRatio) throw new Refusal(`OpenEXR with ${compression} compression is not supported`);
  for (const { name, xSampling, ySampling } of channels) {
    const fits = [
      window.left % xSampling,
      window.width % xSampling,
      window.top % ySampling,
      window.height % ySampling,
    ].every((rest) => rest === 0);
    if (!fits || ((tiles || isDeep) && xSampling * ySampling > 1))
      throw new Error(`the sampling of '${name}' does not fit the picture`);
  }
  const [stepX, stepY] = tiles ? [tiles.width, tiles.height] : [window.width, part.rowsPerChunk];
  const across = Math.ceil(window.width / stepX);
  const count = across * Math.ceil(window.height / stepY);
  const what = `a picture of ${window.width} x ${window.height}`;
  const leastBytes = isDeep ? 4 * window.width * window.height : expandedBytes(part, { ...window, top: 0 });
  checkLength(bytes.length, part.tablePosition + Math.max(16 * count, leastBytes / maxRatio), what);

  const table = new Cursor(bytes, 'its table of chunks', part.tablePosition);
  return Array.from({ length: count }, (_, index) => {
    const position = table.uint64();
    if (position === 0) throw new Refusal(`truncated: only ${index} of its ${count} chunks were written`);
    const cursor = new Cursor(bytes, what, position);
    const [column, row] = [index % across, Math.floor(index / across)];
    const label = [
      ...(part.number === undefined ? [] : [part.number]),
      ...(tiles ? [column, row, 0, 0] : [window.top + row * stepY]),
    ];
    if (label.some((expected) => cursor.int32() !== expected))
      throw new Error(`chunk ${index} is not where the table says`);
    const [left, top] = [column * stepX, row * stepY];
    const box = {
      left,
      top,
      width: Math.min(stepX, window.width - left),
      height: Math.min(stepY, window.height - top),
    };
    if (!isDeep) {
      const data = cursor.take(cursor.int32());
      checkClaimedSize([box.width, box.height], expandedBytes(part, box) / box.width / box.height);
      checkLength(data.length, expandedBytes(part, box) / maxRatio, `chunk ${index}`);
      return { ...box, data };
    }
    const [countsLength, dataLength, length] = [cursor.uint64(), cursor.uint64(), cursor.uint64()];
    checkLength(dataLength, length / maxRatio, `chunk ${index}`);
    return { ...box, deep: { counts: cursor.take(countsLength), length }, data: cursor.take(dataLength) };
  });
}

/** How many samples of a channel a chunk has. A subsampled channel has them only in every so many rows and columns. */
export function planeSize(
  { xSampling, ySampling }: Channel,
  { top, width, height }: Box,
): { width: number; height: number } {
  return { width: width / xSampling, height: Math.ceil((top + height) / ySampling) - Math.ceil(top / ySampling) };
}

export function planeBytes(channel: Channel, box: Box): number {
  const { width, height } = planeSize(channel, box);
  return width * height * channel.sampleBytes;
}

export function expandedBytes({ channels }: Part, box: Box): number {
  return channels.reduce((sum, channel) => sum + planeBytes(channel, box), 0);
}

/** Calls `use` for each row of each channel, in the order of the file, with that row's place in the channel's new plane. */
export function fillPlanes(
  { channels }: Part,
  box: Box,
  use: (row: Uint8Array, channel: Channel) => void,
): Uint8Array[] {
  const planes = channels.map((channel) => new Uint8Array(planeBytes(channel, box)));
  const filled = channels.map(() => 0);
  for (let y = box.top; y < box.top + box.height; y++) {
    for (const [index, channel] of channels.entries()) {
      if (y % channel.ySampling !== 0) continue;
      const start = filled[index];
      filled[index] += (box.width / channel.xSampling) * channel.sampleBytes;
      use(planes[index].subarray(start, filled[index]), channel);
    }
  }
  return planes;
}

export function valuesOf(plane: Uint8Array, { type }: Channel): Samples {
  return type === 'float16' ? floatsFromHalves(samplesOf(plane, type)) : samplesOf(plane, type);
}
