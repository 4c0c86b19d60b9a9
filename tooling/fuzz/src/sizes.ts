export const GLOBAL_SIZE = 32;
export const LOCAL_SIZE = 8;
/** The checksums that each work-item writes. */
export const RESULTS = 16;
/** Each work-item's share of `input`, `left` and `right`. No record is larger. */
export const RECORD_BYTES = 2048;

/** Of a picture: odd, so that no merged block divides it, and with room for an interior. */
export const WIDTH = 45;
export const HEIGHT = 21;
/** The work-groups of a kernel over a picture, to which its launch is rounded up. */
export const TILE = [8, 4] as const;

/** The most bytes of `bytes` that one work-item of a buffer kernel owns, and how far they may be moved as a whole. */
export const LARGEST_PIXEL_BYTES = 8;
export const LARGEST_SHIFT = 4;
/** How many elements of `columns` each work-item owns, and of `reals`. */
export const COLUMN_LENGTH = 24;
export const REALS = 4;

/** No launch of an OpenCL C 3.0 kernel has more work-items. */
export const MOST_ITEMS = 320;
