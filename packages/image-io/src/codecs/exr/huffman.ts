/** The Huffman code of PIZ and DWA, over 16-bit words. Its last symbol says "the word before, so many times more". */

import { Cursor } from './header';

const MAX_LENGTH = 58;
const [SHORT_GAP, LONG_GAP] = [59, 63];
/** Codes of up to this length are found in one step. */
const TABLE_BITS = 12;

class BitReader {
  position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** Up to 16 bits, the highest first. Past the end there are zeros. */
  peek(count: number): number {
    const { bytes, position } = this;
    const at = position >>> 3;
    const window =
      at + 2 < bytes.length
        ? (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2]
        : ((bytes[at] ?? 0) << 16) | ((bytes[at + 1] ?? 0) << 8);
    return (window >> (24 - count - (position & 7))) & ((1 << count) - 1);
  }

  read(count: number): number {
    const bits = this.peek(count);
    this.position += count;
    return bits;
  }
}

export function expandHuffman(stored: Uint8Array, count: number): Uint16Array {
  const words = new Uint16Array(count);
  if (count === 0) return words;
  const cursor = new Cursor(stored, 'a Huffman code');
  const [firstSymbol, repeatSymbol, , codeBits] = Array.from({ length: 5 }, () => cursor.int32());
  if (firstSymbol < 0 || repeatSymbol > 1 << 16) throw new Error('a Huffman table has symbols of over 16 bits');
  const bits = new BitReader(stored.subarray(cursor.at));
  const readSymbol = decoderOf(readLengths(bits, firstSymbol, repeatSymbol), bits);
  bits.position = Math.ceil(bits.position / 8) * 8;
  const end = Math.min(bits.position + codeBits, 8 * (stored.length - cursor.at));

  let written = 0;
  while (written < count && bits.position < end) {
    const symbol = readSymbol();
    if (symbol !== repeatSymbol) words[written++] = symbol;
    else {
      const repeats = bits.read(8);
      words.fill(words[written - 1], written, written + repeats);
      written += repeats;
    }
  }
  if (written !== count || bits.position !== end) throw new Error(`a Huffman code does not hold ${count} words`);
  return words;
}

/** For each length of code, the symbols that have it. The file gives each symbol's length in 6 bits, with runs for the unused. */
function readLengths(bits: BitReader, first: number, last: number): number[][] {
  const symbols = Array.from({ length: MAX_LENGTH + 1 }, (): number[] => []);
  for (let symbol = first; symbol <= last; ) {
    const length = bits.read(6);
    if (length === LONG_GAP) symbol += bits.read(8) + 6;
    else if (length >= SHORT_GAP) symbol += length - SHORT_GAP + 2;
    else symbols[length].push(symbol++);
  }
  return symbols;
}

/** The longest codes have the lowest numbers, and those of one length count up with their symbols. */
function decoderOf(symbols: readonly (readonly number[])[], bits: BitReader): () => number {
  const firstCodes = new Int32Array(MAX_LENGTH + 1);
  for (let length = MAX_LENGTH; length > 1; length--)
    firstCodes[length - 1] = (firstCodes[length] + symbols[length].length) >> 1;
  // Each entry has a symbol in its high bits, and the length of its code in the low four.
  const table = new Int32Array(1 << TABLE_BITS);
  for (let length = 1; length <= TABLE_BITS; length++) {
    for (const [index, symbol] of symbols[length].entries()) {
      const code = firstCodes[length] + index;
      table.fill((symbol << 4) | length, code << (TABLE_BITS - length), (code + 1) << (TABLE_BITS - length));
    }
  }
  return () => {
    const entry = table[bits.peek(TABLE_BITS)];
    if (entry !== 0) {
      bits.position += entry & 15;
      return entry >> 4;
    }
    for (let code = bits.read(TABLE_BITS), length = TABLE_BITS + 1; length <= MAX_LENGTH; length++) {
      code = 2 * code + bits.read(1);
      const index = code - firstCodes[length];
      if (index >= 0 && index < symbols[length].length) return symbols[length][index];
    }
    throw new Error('a Huffman code is not in the table');
  };
}
