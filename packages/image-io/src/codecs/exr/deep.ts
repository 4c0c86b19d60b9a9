/** A deep pixel has any number of samples at different depths. Here each is put over those behind it. */

import { samplesOf } from '../../raster';
import { expandBytes } from './bytes';
import { type Chunk, valuesOf } from './chunks';
import { type Channel, Cursor, type Part } from './header';

/** One plane for each of `wanted`. Without alpha, the nearest sample hides the rest. */
export function flattenChunk(
  part: Part,
  chunk: Chunk,
  wanted: readonly (Channel | undefined)[],
  hasAlpha: boolean,
): Float32Array[] {
  const { width, height, deep } = chunk;
  if (!deep || !['none', 'RLE', 'ZIP'].includes(part.compression))
    throw new Error(`deep data cannot have ${part.compression} compression`);
  // For each pixel, the count of samples in its row up to and including it.
  const totals = samplesOf(expandBytes(deep.counts, 4 * width * height, part.compression), 'uint32');
  const cursor = new Cursor(expandBytes(chunk.data, deep.length, part.compression), 'a deep chunk');
  const planes = wanted.map(() => new Float32Array(width * height));
  for (let y = 0; y < height; y++) {
    const total = totals[(y + 1) * width - 1];
    const row = new Map(
      part.channels.map((channel) => [channel, valuesOf(cursor.take(total * channel.sampleBytes), channel)]),
    );
    const values = wanted.map((channel) => channel && row.get(channel));
    const opacities = hasAlpha ? values.at(-1) : undefined;
    const depths = [...row].find(([{ name }]) => name === 'Z')?.[1];
    for (let at = y * width, first = 0; at < (y + 1) * width; first = totals[at++]) {
      if (totals[at] < first || totals[at] > total) throw new Error('the counts of deep samples do not add up');
      const order = Array.from({ length: totals[at] - first }, (_, index) => first + index);
      if (depths) order.sort((a, b) => depths[a] - depths[b]);
      let visible = 1;
      for (const sample of order) {
        for (let c = 0; c < planes.length; c++) planes[c][at] += visible * (values[c]?.[sample] ?? 0);
        visible *= 1 - Math.min(1, opacities?.[sample] ?? 1);
      }
    }
  }
  return planes;
}
