/** Writes floats, one row to a chunk, with RLE. ZIP would take four times as long, for a fifth less. */

import { bytesOf, concatenate, joined, type Raster } from '../../raster';
import { compressWithRle } from './bytes';
import { PIXEL_TYPES } from './header';

const MAGIC_AND_VERSION = Uint8Array.of(0x76, 0x2f, 0x31, 0x01, 2, 0, 0, 0);
const RLE = 1;

export function encode({ width, height, channels, samples }: Raster): Uint8Array {
  // A file lists its channels in the order of the alphabet, which is RGBA backwards.
  const names = channels === 1 ? ['Y'] : [...'RGBA'.slice(0, channels)].reverse();
  const list = names.map((name) => concatenate(text(name), Int32Array.of(PIXEL_TYPES.indexOf('float32'), 0, 1, 1)));
  const window = Int32Array.of(0, 0, width - 1, height - 1);
  const header = concatenate(
    MAGIC_AND_VERSION,
    attribute('channels', 'chlist', concatenate(...list, text(''))),
    attribute('compression', 'compression', Uint8Array.of(RLE)),
    attribute('dataWindow', 'box2i', window),
    attribute('displayWindow', 'box2i', window),
    attribute('lineOrder', 'lineOrder', Uint8Array.of(0)),
    attribute('pixelAspectRatio', 'float', Float32Array.of(1)),
    attribute('screenWindowCenter', 'v2f', Float32Array.of(0, 0)),
    attribute('screenWindowWidth', 'float', Float32Array.of(1)),
    text(''),
  );

  const table = new BigUint64Array(height);
  const parts: ArrayBufferView[] = [header, table];
  for (let y = 0, position = header.length + table.byteLength; y < height; y++) {
    const row = new Float32Array(width * channels);
    for (let c = 0, to = 0; c < channels; c++) {
      for (let x = 0; x < width; x++) row[to++] = samples[(y * width + x + 1) * channels - 1 - c];
    }
    const data = compressWithRle(bytesOf(row));
    parts.push(Int32Array.of(y, data.length), data);
    table[y] = BigInt(position);
    position += 8 + data.length;
  }
  return joined(parts);
}

function text(value: string): Uint8Array {
  return new TextEncoder().encode(`${value}\0`);
}

function attribute(name: string, type: string, value: ArrayBufferView): Uint8Array {
  return concatenate(text(name), text(type), Int32Array.of(value.byteLength), value);
}
