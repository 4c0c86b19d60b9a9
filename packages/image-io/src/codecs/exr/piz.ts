/** PIZ: the 16-bit words that occur are numbered, each channel goes through a Haar wavelet, and all is Huffman-coded. */

import { bytesOf } from '../../raster';
import { type Chunk, expandedBytes, planeBytes, planeSize } from './chunks';
import { Cursor, type Part } from './header';
import { expandHuffman } from './huffman';

/** Replaces the mean and the difference at two places by the two values that they came from. */
type UndoPair = (words: Uint16Array, first: number, second: number) => void;

export function expandPiz(part: Part, chunk: Chunk): Uint8Array[] {
  const cursor = new Cursor(chunk.data, 'a chunk');
  const used = readUsedWords(cursor);
  const words = expandHuffman(cursor.take(cursor.int32()), expandedBytes(part, chunk) / 2);
  const undo = used.length <= 1 << 14 ? undoSigned : undoModular;
  let start = 0;
  return part.channels.map((channel) => {
    const plane = words.subarray(start, start + planeBytes(channel, chunk) / 2);
    start += plane.length;
    const { width, height } = planeSize(channel, chunk);
    // The two halves of a 32-bit sample are two pictures.
    const stride = channel.sampleBytes / 2;
    for (let half = 0; half < stride; half++) undoWavelet(plane.subarray(half), width, height, stride, undo);
    for (let i = 0; i < plane.length; i++) plane[i] = used[plane[i]];
    return bytesOf(plane);
  });
}

/** A bit for each word that occurs. Zero always counts as one. */
function readUsedWords(cursor: Cursor): Uint16Array {
  const [firstByte, lastByte] = [cursor.uint16(), cursor.uint16()];
  const used = [0];
  for (const [index, byte] of cursor.take(Math.max(0, lastByte - firstByte + 1)).entries()) {
    for (let bit = 0; byte >> bit; bit++) {
      const word = 8 * (firstByte + index) + bit;
      if ((byte >> bit) & 1 && word > 0) used.push(word);
    }
  }
  return Uint16Array.from(used);
}

/** From the coarsest level to the finest, each square of four values is undone down and then across. */
function undoWavelet(words: Uint16Array, width: number, height: number, stride: number, undo: UndoPair): void {
  const rowStride = width * stride;
  for (let step = (2 ** Math.floor(Math.log2(Math.min(width, height)))) >> 1; step >= 1; step >>= 1) {
    const [right, down] = [step * stride, step * rowStride];
    let y = 0;
    for (; y + 2 * step <= height; y += 2 * step) {
      let at = y * rowStride;
      for (let x = 0; x + 2 * step <= width; x += 2 * step, at += 2 * right) {
        undo(words, at, at + down);
        undo(words, at + right, at + down + right);
        undo(words, at, at + right);
        undo(words, at + down, at + down + right);
      }
      if (width & step) undo(words, at, at + down);
    }
    if (height & step) {
      for (let x = 0, at = y * rowStride; x + 2 * step <= width; x += 2 * step, at += 2 * right)
        undo(words, at, at + right);
    }
  }
}

/** For values of up to 14 bits, whose differences fit a signed word. */
function undoSigned(words: Uint16Array, first: number, second: number): void {
  const difference = (words[second] << 16) >> 16;
  words[first] += (difference & 1) + (difference >> 1);
  words[second] = words[first] - difference;
}

function undoModular(words: Uint16Array, first: number, second: number): void {
  const difference = words[second];
  words[second] = words[first] - (difference >> 1);
  words[first] = difference + words[second] - 0x8000;
}
