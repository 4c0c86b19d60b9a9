/**
 * ITU-T T.81, Annex H: lossless JPEG, in which most archives keep CT and MR. Each sample is a Huffman-coded difference
 * from a prediction out of its neighbours.
 */

import { Refusal } from '../../errors';
import { checkLength } from '../../limits';
import { viewOf } from '../../raster';

const [FRAME, HUFFMAN_TABLES, SCAN, RESTART_INTERVAL] = [0xc3, 0xc4, 0xda, 0xdd];
const MAX_CODE_BITS = 16;

/** By the scan's selection value, from the samples to the left, above, and above to the left. */
const PREDICTORS: readonly ((a: number, b: number, c: number) => number)[] = [
  (a) => a,
  (_, b) => b,
  (_, __, c) => c,
  (a, b, c) => a + b - c,
  (a, b, c) => a + ((b - c) >> 1),
  (a, b, c) => b + ((a - c) >> 1),
  (a, b) => (a + b) >> 1,
];

/** Gives interleaved samples. */
export function decodeLosslessJpeg(bytes: Uint8Array, width: number, height: number, channels: number): Uint16Array {
  const view = viewOf(bytes);
  const tables = new Map<number, Uint16Array>();
  let precision = 0;
  let at = 2;
  for (; bytes[at + 1] !== SCAN; at += 2 + view.getUint16(at + 2)) {
    const segment = bytes.subarray(at + 4, at + 2 + view.getUint16(at + 2));
    if (bytes[at + 1] === HUFFMAN_TABLES) readTables(segment, tables);
    if (bytes[at + 1] === RESTART_INTERVAL && segment[0] + segment[1] > 0)
      throw new Refusal('lossless JPEG with restart markers is not supported');
    if (bytes[at + 1] === FRAME && view.getUint16(at + 5) === height && view.getUint16(at + 7) === width)
      precision = segment[0];
  }
  const dataAt = at + 2 + view.getUint16(at + 2);
  if (bytes[at + 4] !== channels) throw new Refusal('lossless JPEG with a scan for each channel is not supported');
  const tableOf = Array.from({ length: channels }, (_, c) => tables.get(bytes[at + 6 + 2 * c] >> 4)).filter(
    (table) => table !== undefined,
  );
  const predict = PREDICTORS[bytes[dataAt - 3] - 1];
  const droppedBits = bytes[dataAt - 1] & 15;
  if (!precision || !predict || tableOf.length < channels)
    throw new Error('its JPEG header does not describe this picture');
  checkLength(bytes.length, (width * height * channels) / 8, 'its JPEG data');

  const readDifference = differenceReader(bytes, dataAt);
  const samples = new Uint16Array(width * height * channels);
  const row = width * channels;
  for (let i = 0; i < samples.length; i++) {
    let predicted: number;
    if (i < row) predicted = i < channels ? 1 << (precision - droppedBits - 1) : samples[i - channels];
    else
      predicted =
        i % row < channels
          ? samples[i - row]
          : predict(samples[i - channels], samples[i - row], samples[i - row - channels]);
    samples[i] = predicted + readDifference(tableOf[i % channels]);
  }
  return droppedBits === 0 ? samples : samples.map((sample) => sample << droppedBits);
}

/** For every 16 bits that could come next: the length of the code that they start with, and in the low byte its symbol. */
function readTables(segment: Uint8Array, tables: Map<number, Uint16Array>): void {
  for (let at = 0; at < segment.length; ) {
    const table = new Uint16Array(1 << MAX_CODE_BITS);
    tables.set(segment[at] & 15, table);
    const counts = segment.subarray(at + 1, at + 1 + MAX_CODE_BITS);
    at += 1 + MAX_CODE_BITS;
    for (let length = 1, filled = 0; length <= MAX_CODE_BITS; length++) {
      const span = 1 << (MAX_CODE_BITS - length);
      for (let n = 0; n < counts[length - 1]; n++, filled += span)
        table.fill((length << 8) | segment[at++], filled, filled + span);
    }
  }
}

/** A symbol is the count of bits that follow. A byte of 255 in the data is followed by a zero, which is skipped. */
function differenceReader(bytes: Uint8Array, start: number): (table: Uint16Array) => number {
  let [at, held, heldBits, madeUpBits] = [start, 0, 0, 0];
  const peek = (count: number): number => {
    for (; heldBits < count; heldBits += 8) {
      const isData = at < bytes.length && (bytes[at] !== 255 || bytes[at + 1] === 0);
      held = (held << 8) | (isData ? bytes[at] : 0);
      if (isData) at += bytes[at] === 255 ? 2 : 1;
      else madeUpBits += 8;
    }
    return (held >> (heldBits - count)) & ((1 << count) - 1);
  };
  return (table) => {
    const entry = table[peek(MAX_CODE_BITS)];
    heldBits -= entry >> 8;
    const size = entry & 255;
    if (entry === 0 || size > 16 || heldBits < madeUpBits)
      throw new Error('its JPEG data has a wrong code, or ends early');
    if (size === 0 || size === 16) return size === 0 ? 0 : 32768;
    const bits = peek(size);
    heldBits -= size;
    return bits >> (size - 1) ? bits : bits - (1 << size) + 1;
  };
}
