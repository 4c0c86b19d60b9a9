/** TIFF 6.0, "LZW Compression". */

import { Refusal } from '../errors';

const CLEAR = 256;
const END = 257;
const FIRST_FREE = 258;
const MAX_CODES = 4096;
const MAX_WIDTH = 12;

/**
 * Gives at most `capacity` bytes. Each string of the table is the string before it and one more byte, and so is already
 * in the output: the table only says where.
 */
export function expandLzw(input: Uint8Array, capacity: number): Uint8Array {
  if (input[0] === 0 && input[1] & 1) throw new Refusal('the LZW of TIFF 5.0 and before is not supported');
  const output = new Uint8Array(capacity);
  const starts = new Uint32Array(MAX_CODES);
  const lengths = new Uint16Array(MAX_CODES);
  let [written, nextCode, width, lastLength] = [0, FIRST_FREE, 9, 0];
  for (let bit = 0; written < capacity && bit + width <= 8 * input.length; ) {
    const at = Math.floor(bit / 8);
    const window = (input[at] << 16) | (input[at + 1] << 8) | input[at + 2];
    const code = (window >> (24 - width - (bit & 7))) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      [nextCode, width, lastLength] = [FIRST_FREE, 9, 0];
      continue;
    }
    if (lastLength > 0 && nextCode < MAX_CODES) {
      starts[nextCode] = written - lastLength;
      lengths[nextCode++] = lastLength + 1;
      // TIFF's codes grow one step sooner than they must.
      if (nextCode === (1 << width) - 1 && width < MAX_WIDTH) width++;
    }
    if (code >= nextCode) throw new Error('an LZW code is not in the table');
    lastLength = code < CLEAR ? 1 : Math.min(lengths[code], capacity - written);
    if (code < CLEAR) output[written++] = code;
    else for (let from = starts[code], end = from + lastLength; from < end; ) output[written++] = output[from++];
  }
  return output.subarray(0, written);
}
