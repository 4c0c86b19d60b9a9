import { Refusal } from './errors';

/** The most that one decoded image or array may take: 537 megapixels of 8-bit RGBA, 134 of float RGBA. */
const MAX_DECODED_BYTES = 2 ** 31 - 1;

/** The best that DEFLATE can do: 258 bytes from two bits. */
export const MAX_DEFLATE_RATIO = 1032;

/** Refuses the size that a header claims, before any memory is taken for it. */
export function checkClaimedSize(sides: readonly number[], elementBytes: number): void {
  const size = sides.join(' x ');
  if (!sides.every((side) => Number.isInteger(side) && side > 0)) throw new Refusal(`its size, ${size}, is not valid`);
  const bytes = sides.reduce((product, side) => product * side, elementBytes);
  if (bytes > MAX_DECODED_BYTES) {
    throw new Refusal(`its size, ${size}, would take ${(bytes / 2 ** 30).toFixed(1)} GiB; the limit is 2 GiB`);
  }
}

/** Refuses a file that has fewer bytes than its header calls for. */
export function checkLength(availableBytes: number, neededBytes: number, what: string): void {
  if (availableBytes < neededBytes) {
    throw new Refusal(
      `truncated: ${what} needs at least ${Math.ceil(neededBytes)} bytes, and there are ${availableBytes}`,
    );
  }
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_DECODED_BYTES) throw new Refusal(`it has ${(bytes / 2 ** 30).toFixed(1)} GiB; the limit is 2 GiB`);
}
