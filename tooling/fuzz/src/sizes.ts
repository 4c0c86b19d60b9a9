export const GLOBAL_SIZE = 32;
export const LOCAL_SIZE = 8;
/** The checksums that each work-item writes. */
export const RESULTS = 16;
/** Each work-item's share of `input`, `left` and `right`. No record is larger. */
export const RECORD_BYTES = 2048;

/** Of a stencil's images: odd, and large enough for the GPU back end to merge work-items. */
export const WIDTH = 261;
export const HEIGHT = 253;
/** A stencil's work-groups, to which its launch is rounded up. */
export const TILE = [8, 4] as const;
