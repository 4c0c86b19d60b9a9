/**
 * One pixel of a RAW10 or RAW12 image, which always lives in a buffer. A group of 4 or 2 pixels has a byte for the top
 * 8 bits of each, and then one byte for the low bits of all, the first pixel's lowest.
 */
import type { BuiltinTable } from '../overload';
import { helper } from './helper';

/** Where the format is left open, as in exported WGSL, it is not one of these. */
export const IS_RAW = '__is_constant(type) && __pixels_per_group(type) > 1';

/** `row` is the offset of the pixel's row in `data`, which is aligned to a word. */
const PIXEL = ['uint row', 'uint x', 'uint pixels_per_group'];

const LOCATE = `
  uint index = x % pixels_per_group, low_bits = 8 / pixels_per_group, low_mask = (1u << low_bits) - 1;
  uint group = row + x / pixels_per_group * (pixels_per_group + 1), shared = group + pixels_per_group;`;

export function rawHelpers(): BuiltinTable {
  return {
    ...helper(
      'uint __load_raw',
      ['const uchar *data', ...PIXEL],
      () => `${LOCATE}
        return (uint)data[group + index] << low_bits | ((uint)data[shared] >> index * low_bits & low_mask);`,
    ),
    // Other work-items may be writing the other pixels of the group.
    ...helper(
      'void __store_raw',
      ['uchar *data', ...PIXEL, 'uint code'],
      () => `${LOCATE}
        data[group + index] = code >> low_bits;
        uint *word = (uint *)data + shared / 4, shift = shared % 4 * 8 + index * low_bits;
        __atomic_and(word, ~(low_mask << shift));
        __atomic_or(word, (code & low_mask) << shift);`,
    ),
  };
}
