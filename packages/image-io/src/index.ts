export type { HostImage } from '@texelcl/formats';
export { type ElementType, encodeNpy as encodeArray, type NumberArray } from './codecs/npy';
export { convertImage } from './convert';
export { type DecodeOptions, decodeArray, decodeImage } from './decode';
export { checkEncodable, type EncodeOptions, encodeImage } from './encode';
export { ImageFileError } from './errors';
export { type FileType, fileTypeOf } from './file-types';
export { descriptorOfSize, sizeOf } from './sizes';
