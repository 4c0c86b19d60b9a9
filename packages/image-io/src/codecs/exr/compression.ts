/** From a chunk to a plane of little-endian samples for each channel. */

import { inflate } from '../../compression/deflate';
import { samplesOf } from '../../raster';
import { expandB44 } from './b44';
import { expandBytes } from './bytes';
import { type Chunk, expandedBytes, fillPlanes } from './chunks';
import { Cursor, type Part } from './header';
import { expandPiz } from './piz';

export async function expandChunk(part: Part, chunk: Chunk): Promise<Uint8Array[]> {
  const length = expandedBytes(part, chunk);
  // A chunk that compression would not shorten is stored as it is.
  switch (chunk.data.length === length ? 'none' : part.compression) {
    case 'PIZ':
      return expandPiz(part, chunk);
    case 'B44':
      return expandB44(part, chunk);
    case 'DWA':
      return (await import('./dwa')).expandDwa(part, chunk);
    case 'PXR24':
      return expandPxr24(part, chunk, length);
    default: {
      const cursor = new Cursor(expandBytes(chunk.data, length, part.compression), 'a chunk');
      return fillPlanes(part, chunk, (row) => row.set(cursor.take(row.length)));
    }
  }
}

/** Each row holds the differences between its samples, all their highest bytes first. A float has lost its lowest byte. */
function expandPxr24(part: Part, chunk: Chunk, length: number): Uint8Array[] {
  const cursor = new Cursor(inflate(chunk.data, length), 'a chunk');
  return fillPlanes(part, chunk, (row, { type, sampleBytes }) => {
    const samples = samplesOf(row, type === 'float16' ? 'uint16' : 'uint32');
    const keptBytes = type === 'float32' ? 3 : sampleBytes;
    const bytes = cursor.take(samples.length * keptBytes);
    for (let x = 0, sample = 0; x < samples.length; x++) {
      let difference = 0;
      for (let at = x; at < bytes.length; at += samples.length) difference = (difference << 8) | bytes[at];
      sample = (sample + (difference << (8 * (sampleBytes - keptBytes)))) | 0;
      samples[x] = sample;
    }
  });
}
