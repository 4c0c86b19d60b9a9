/** Between the plain channels of a file and OpenCL's formats. */

import {
  type ChannelOrder,
  type ChannelType,
  type FormatInfo,
  formatInfo,
  type HostImage,
  type ImageFormat,
  type ImageType,
} from '@texelcl/formats';
import { type FileImage, metadataOf } from './file-image';
import { bytesOf, type Pixels, pickChannels, type Raster, type SampleType } from './raster';
import { descriptorOfSize } from './sizes';

/** The channel type that a file's numbers get, and full opacity in it. */
const DEFAULTS: Record<SampleType, readonly [ChannelType, opaque: number]> = {
  uint8: ['UNORM_INT8', 255],
  uint16: ['UNORM_INT16', 65535],
  uint32: ['UNSIGNED_INT32', 1],
  int8: ['SIGNED_INT8', 1],
  int16: ['SIGNED_INT16', 1],
  int32: ['SIGNED_INT32', 1],
  float16: ['HALF_FLOAT', 0x3c00],
  float32: ['FLOAT', 1],
};

/** How the codes of an unpacked format are stored. */
export function sampleTypeOf({ encoding, signed, channels }: FormatInfo): SampleType {
  return `${encoding === 'float' ? 'float' : signed && encoding !== 'sfixed14' ? 'int' : 'uint'}${channels[0].bits}` as SampleType;
}

export function opaqueCode(type: SampleType): number {
  return DEFAULTS[type][1];
}

/** OpenCL has no unpacked RGB, so three channels get an opaque fourth. */
export function withoutThreeChannels(raster: Pixels): Pixels {
  return raster.channels === 3 ? pickChannels(raster, [0, 1, 2, { constant: opaqueCode(raster.sampleType) }]) : raster;
}

/** One channel is R and two are RG. */
export function imageFromArray(raster: Pixels, size: readonly number[], type?: ImageType): HostImage {
  const { channels, sampleType, samples } = withoutThreeChannels(raster);
  const order: ChannelOrder = channels === 1 ? 'R' : channels === 2 ? 'RG' : 'RGBA';
  return { descriptor: descriptorOfSize({ order, type: DEFAULTS[sampleType][0] }, size, type), data: bytesOf(samples) };
}

/** Grey is LUMINANCE, so that a kernel written for colour sees grey and not red. Grey with alpha is RGBA. */
export function imageFromPicture(raster: Raster): FileImage {
  const isGreyAndAlpha = raster.channels === 2 && !raster.isData;
  const image = imageFromRaster(isGreyAndAlpha ? pickChannels(raster, [0, 0, 0, 1]) : raster);
  const { format } = image.descriptor;
  return format.order === 'R' && formatInfo(format).kind === 'f'
    ? relabelled(image, { ...format, order: 'LUMINANCE' })
    : image;
}

/** A scanner's unsigned numbers are quantities, and not fractions of full scale as a photograph's are. */
export function imageFromMeasurements(raster: Raster): FileImage {
  const image = imageFromRaster(raster);
  const { order, type } = image.descriptor.format;
  return relabelled(image, {
    order,
    type: type === 'UNORM_INT8' ? 'UNSIGNED_INT8' : type === 'UNORM_INT16' ? 'UNSIGNED_INT16' : type,
  });
}

function imageFromRaster(raster: Raster): FileImage {
  const { width, height, depth = 1 } = raster;
  return { ...imageFromArray(raster, depth > 1 ? [width, height, depth] : [width, height]), ...metadataOf(raster) };
}

function relabelled(image: FileImage, format: ImageFormat): FileImage {
  return { ...image, descriptor: { ...image.descriptor, format } };
}
