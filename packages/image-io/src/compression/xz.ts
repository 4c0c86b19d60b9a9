/** The .xz format, as libtiff writes it for LZMA: one block, usually with a delta filter before LZMA2. */

import xz from 'xz-decompress';
import { viewOf } from '../raster';

const STREAM_HEADER_BYTES = 12;
/** A block header's flags for two filters, and the delta filter's number and length. Its distance, less one, follows. */
const DELTA_FIRST = [1, 3, 1];

/** Gives at most `capacity` bytes. */
export async function expandXz(stored: Uint8Array, capacity: number): Promise<Uint8Array> {
  const { stream, distance } = withoutDeltaFilter(stored);
  const reader = new xz.XzReadableStream(new Blob([stream as BlobPart]).stream()).getReader();
  const output = new Uint8Array(capacity);
  let written = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if (written + piece.value.length > capacity) {
      await reader.cancel();
      throw new Error(`an LZMA stream holds more than its ${capacity} bytes`);
    }
    output.set(piece.value, written);
    written += piece.value.length;
  }
  for (let i = distance; distance > 0 && i < written; i++) output[i] += output[i - distance];
  return output.subarray(0, written);
}

/** The library, which is the only one for both Node and browsers, lacks that filter. So it is taken out of the header. */
function withoutDeltaFilter(stored: Uint8Array): { stream: Uint8Array; distance: number } {
  const stream = new Uint8Array(stored);
  const header = stream.subarray(STREAM_HEADER_BYTES, STREAM_HEADER_BYTES + 4 * stream[STREAM_HEADER_BYTES]);
  if (!DELTA_FIRST.every((byte, i) => header[1 + i] === byte)) return { stream, distance: 0 };
  const distance = header[4] + 1;
  header.set([0, ...header.subarray(5), 0, 0, 0], 1);
  viewOf(stream).setUint32(STREAM_HEADER_BYTES + header.length, crc32(header), true);
  return { stream, distance };
}

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
