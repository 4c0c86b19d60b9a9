/** Between the plain channels of a file and OpenCL's formats. */

import {
  type ChannelOrder,
  type ChannelType,
  type FormatInfo,
  formatInfo,
  type HostImage,
  type ImageType,
} from '@texelcl/formats';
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
export function imageFromPicture(raster: Raster): HostImage {
  const size = [raster.width, raster.height];
  const { descriptor, data } = imageFromArray(
    raster.channels === 2 ? pickChannels(raster, [0, 0, 0, 1]) : raster,
    size,
  );
  const grey = descriptor.format.order === 'R' && formatInfo(descriptor.format).kind === 'f';
  return {
    descriptor: grey ? { ...descriptor, format: { order: 'LUMINANCE', type: descriptor.format.type } } : descriptor,
    data,
  };
}
