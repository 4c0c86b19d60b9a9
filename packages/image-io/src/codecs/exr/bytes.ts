/**
 * RLE and ZIP, which see only bytes. Both first put the even bytes before the odd ones, and replace each byte by its
 * difference from the one before.
 */

import { inflate } from '../../compression/deflate';
import { compressExrRuns, expandExrRuns } from '../../compression/run-length';

const BIAS = 128;

export function expandBytes(stored: Uint8Array, length: number, compression: string): Uint8Array {
  if (stored.length === length) return stored;
  const differences =
    compression === 'ZIP' ? inflate(stored, length) : compression === 'RLE' ? expandExrRuns(stored, length) : stored;
  if (differences.length !== length) throw new Error(`a chunk holds ${differences.length} bytes, not ${length}`);
  return undoDifferences(differences);
}

export function undoDifferences(differences: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(differences.length);
  for (let first = 0, from = 0, byte = BIAS; first < 2; first++) {
    for (let to = first; to < bytes.length; to += 2) {
      byte = (byte + differences[from++] - BIAS) & 255;
      bytes[to] = byte;
    }
  }
  return bytes;
}

/** Gives `bytes` themselves where that is no longer. */
export function compressWithRle(bytes: Uint8Array): Uint8Array {
  const differences = new Uint8Array(bytes.length);
  for (let first = 0, to = 0, before = BIAS; first < 2; first++) {
    for (let from = first; from < bytes.length; from += 2) {
      differences[to++] = bytes[from] - before + BIAS;
      before = bytes[from];
    }
  }
  const runs = compressExrRuns(differences);
  return runs.length < bytes.length ? runs : bytes;
}
