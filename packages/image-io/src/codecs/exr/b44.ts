/** B44 and B44A: each square of 4 x 4 halves takes 14 bytes, or 3 if all are equal. Other channels are stored as they are. */

import { floatToHalf } from '@texelcl/formats';
import { halfValues } from '../../numbers';
import { bytesOf } from '../../raster';
import { type Chunk, planeBytes, planeSize } from './chunks';
import { Cursor, type Part } from './header';

const FLAT_SHIFT = 13;
/** The order in which a square's values follow the first. Each is a difference from the one above, or else to its left. */
const ORDER = [4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];

export function expandB44({ channels }: Part, chunk: Chunk): Uint8Array[] {
  const cursor = new Cursor(chunk.data, 'a chunk');
  const square = new Uint16Array(16);
  return channels.map((channel) => {
    if (channel.type !== 'float16') return cursor.take(planeBytes(channel, chunk));
    const { width, height } = planeSize(channel, chunk);
    const plane = new Uint16Array(width * height);
    for (let top = 0; top < height; top += 4) {
      for (let left = 0; left < width; left += 4) {
        readSquare(cursor, square);
        for (let y = 0; y < Math.min(4, height - top); y++) {
          for (let x = 0; x < Math.min(4, width - left); x++) plane[(top + y) * width + left + x] = square[4 * y + x];
        }
      }
    }
    return bytesOf(channel.isPerceptuallyLinear ? plane.map(undoExponential) : plane);
  });
}

function readSquare(cursor: Cursor, square: Uint16Array): void {
  square.fill((cursor.uint8() << 8) | cursor.uint8());
  let [held, heldBits] = [cursor.uint8(), 2];
  const shift = held >> 2;
  for (const index of shift < FLAT_SHIFT ? ORDER : []) {
    if (heldBits < 6) {
      held = (held << 8) | cursor.uint8();
      heldBits += 8;
    }
    heldBits -= 6;
    square[index] = square[index % 4 === 0 ? index - 4 : index - 1] + ((((held >> heldBits) & 63) - 32) << shift);
  }
  // The values were changed so that they rise with the halves that they stand for.
  for (let i = 0; i < 16; i++) square[i] = square[i] & 0x8000 ? square[i] & 0x7fff : ~square[i];
}

/** B44 keeps small values best, so a channel that looks linear is stored as exp(value / 8). */
function undoExponential(bits: number): number {
  const value = halfValues()[bits];
  return Number.isFinite(value) && value >= 0 ? floatToHalf(8 * Math.log(value)) : 0;
}
