import { Decompress } from 'fzstd';

/** A Zstandard stream that holds at most `capacity` bytes. */
export function expandZstandard(input: Uint8Array, capacity: number): Uint8Array {
  const output = new Uint8Array(capacity);
  let written = 0;
  new Decompress((piece) => {
    if (written + piece.length > capacity) throw new Error(`a Zstandard stream holds more than its ${capacity} bytes`);
    output.set(piece, written);
    written += piece.length;
  }).push(input, true);
  return output.subarray(0, written);
}
