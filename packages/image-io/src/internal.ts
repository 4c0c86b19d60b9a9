/** What only texelcl's own packages share. Any release may change it. */

export { withAlphaAs } from './alpha';
export { parseY4mHeader, Y4M_FRAME_LINE, y4mHeader } from './codecs/y4m';
export { holdsSlices } from './encode';
export { naming } from './errors';
export { type Metadata, metadataOf } from './file-image';
export { SIGNATURE_BYTES, typeOfContents } from './file-types';
export { respaced, spacingText, vector } from './geometry';
export {
  type FrameLayout,
  frameLayout,
  imageOfPlane,
  isStoredAsItIs,
  layoutOfSizes,
  type Plane,
  storePlane,
} from './video';
