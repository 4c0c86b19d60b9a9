/** A channel's bits in a pixel's bytes, as an unsigned number. */
import type { BitField } from '@texelcl/formats';

export function bitsOf(pixel: Uint8Array, { offsetBits, bits }: BitField): number {
  let value = 0;
  for (let bit = offsetBits + bits - 1; bit >= offsetBits; bit--)
    value = 2 * value + ((pixel[bit >> 3] >> (bit & 7)) & 1);
  return value;
}

/** A copy of the pixel, with `value` in the field. */
export function withBits(pixel: Uint8Array, { offsetBits, bits }: BitField, value: number): Uint8Array {
  const copy = pixel.slice();
  for (let index = 0; index < bits; index++) {
    const bit = offsetBits + index;
    copy[bit >> 3] = (copy[bit >> 3] & ~(1 << (bit & 7))) | (((value >>> index) & 1) << (bit & 7));
  }
  return copy;
}
