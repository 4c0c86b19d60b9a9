export { joinBuildOptions } from './build-options';
export { linearToSrgb, srgbToLinear } from './channel-codec';
export { convertPixels } from './convert';
export { CL_ENUMS, type Enumeration } from './enums';
export { type ErrorCode, errorCodeFromStatus, OpenClError } from './errors';
export {
  ALL_FORMATS,
  type BitField,
  CHANNEL_ORDERS,
  CHANNEL_TYPES,
  type Channel,
  elementSize,
  type FormatInfo,
  formatInfo,
  formatName,
  type ImageFormat,
  isLegalFormat,
  parseFormat,
  sameFormat,
} from './format';
export type { ChannelOrder, ChannelType, Encoding } from './format-table';
export { floatToHalf, halfToFloat, type RoundingMode, roundToEven } from './half';
export {
  type HostImage,
  IMAGE_TYPES,
  type ImageDescriptor,
  type ImageType,
  imageDescriptor,
  imageSizeBytes,
  isArrayType,
  type LevelLayout,
  levelLayout,
  maxMipLevels,
  spatialAxes,
} from './layout';
export { generateMipmaps } from './mipmaps';
export { borderColor, type Color, loadPixel, packPixel, pixelCodes, storePixel, unpackPixel } from './pixel';
export {
  ADDRESSING_MODES,
  type AddressingMode,
  FILTER_MODES,
  type FilterMode,
  parseSampler,
  SAMPLER_BITS,
  type SamplerState,
  samplerBits,
  samplerFromBits,
  samplerName,
  samplerSource,
  samplerState,
} from './sampler';
export { type ByteBox, copyStrided, fillStrided, type Strides } from './strided';
export { didYouMean } from './suggest';
export { formatOfTexture } from './texture-formats';
