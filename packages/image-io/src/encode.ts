import {
  type ChannelType,
  type FormatInfo,
  formatInfo,
  type HostImage,
  type ImageFormat,
  levelLayout,
} from '@texelcl/formats';
import { encodeNpy } from './codecs/npy';
import { convertImage, isExact, widestChannel } from './convert';
import { naming, Refusal } from './errors';
import { typeToWrite } from './file-types';
import { PICTURE_TYPES } from './picture-codecs';
import { pickChannels, type Raster, type SampleType, samplesOf } from './raster';
import { opaqueCode, sampleTypeOf } from './raster-image';
import { sizeOf } from './sizes';

export interface EncodeOptions {
  /** Hears of whatever the file cannot hold: range, precision, alpha or mipmaps. */
  readonly onWarning?: (message: string) => void;
}

type Warn = (message: string) => void;
type PictureType = keyof typeof PICTURE_TYPES;

const KEEPS_ALL = '.tif, .npy and .ktx2 keep every value';

/** Encodes an image as the type of file that `fileName` ends in. Rejects with `ImageFileError`. */
export function encodeImage(
  image: HostImage,
  fileName: string,
  { onWarning }: EncodeOptions = {},
): Promise<Uint8Array> {
  const warn: Warn = (message) => onWarning?.(`${fileName}: ${message}`);
  return naming(fileName, 'could not be encoded', async () => {
    const fileType = typeToWrite(fileName);
    const info = formatInfo(image.descriptor.format);
    if (fileType === 'KTX2') {
      const ktx2 = await import('./codecs/ktx2');
      return ktx2.encode(
        ktx2.holds(info) ? image : convertImage(image, info.srgb ? { ...info, order: 'sRGBA' } : plainFormat(info)),
      );
    }
    const { numMipLevels } = image.descriptor;
    if (numMipLevels > 1) warn(`only the first of ${numMipLevels} mip levels was saved; .ktx2 keeps them all`);
    const data = image.data.subarray(0, levelLayout(image.descriptor).sizeBytes);
    const base = { descriptor: { ...image.descriptor, numMipLevels: 1 }, data };
    if (fileType === 'raw') return data;
    return fileType === 'NumPy' ? encodeAsArray(base) : encodeAsPicture(base, fileType, warn);
  });
}

/** Rejects at once where `encodeImage` would: for an unknown type of file, or a volume in a picture file. */
export function checkEncodable(fileName: string, size: readonly number[]): Promise<void> {
  return naming(fileName, '', () => {
    const fileType = typeToWrite(fileName);
    if (fileType in PICTURE_TYPES) checkFlat(fileType as PictureType, size);
  });
}

function checkFlat(fileType: PictureType, size: readonly number[]): void {
  if ((size[2] ?? 1) > 1) {
    throw new Refusal(
      `${fileType} holds one 2D picture, and the image is ${size.join(' x ')}; use .ktx2, .npy or .raw`,
    );
  }
}

/** R, RG or RGBA, with a channel type that has a whole number type to itself and holds every value of `info`. */
function plainFormat(info: FormatInfo): ImageFormat {
  const bits = widestChannel(info);
  let type: ChannelType = info.type;
  if (info.packed && info.kind === 'ui') {
    type = 'UNSIGNED_INT16';
  } else if (info.packed || info.encoding === 'sfixed14') {
    type = bits > 16 || info.encoding !== 'unorm' ? 'FLOAT' : bits > 8 ? 'UNORM_INT16' : 'UNORM_INT8';
  }
  return {
    order: info.channels.length === 1 ? 'R' : info.order.startsWith('RG') && info.channels.length === 2 ? 'RG' : 'RGBA',
    type,
  };
}

function encodeAsArray(image: HostImage): Uint8Array {
  const info = formatInfo(plainFormat(formatInfo(image.descriptor.format)));
  const sides = sizeOf(image.descriptor).reverse();
  // A last axis of up to 4 would be read back as the channels.
  const withChannels = info.channels.length > 1 || (sides.length === 3 && sides[2] <= 4);
  const shape = withChannels ? [...sides, info.channels.length] : sides;
  return encodeNpy({ elementType: sampleTypeOf(info), shape, bytes: convertImage(image, info).data });
}

async function encodeAsPicture(image: HostImage, fileType: PictureType, warn: Warn): Promise<Uint8Array> {
  const size = sizeOf(image.descriptor);
  checkFlat(fileType, size);
  const { load, sampleTypes, alpha } = PICTURE_TYPES[fileType];
  const info = formatInfo(image.descriptor.format);
  const channels = info.channels.length === 1 ? 1 : 4;
  const stored = formatInfo({ order: channels === 1 ? 'R' : 'RGBA', type: storedType(info, sampleTypes) });

  let loss: string | undefined;
  const converted = convertImage(image, stored, (clipping) => {
    loss = clipping;
  });
  if (!loss && !isExact(image, converted)) loss = `${info.type} values were rounded to ${widestChannel(stored)} bits`;
  if (loss) warn(`${fileType} cannot hold this image: ${loss}; ${KEEPS_ALL}`);

  const sampleType = sampleTypeOf(stored);
  const [width, height = 1] = size;
  let raster: Raster = { width, height, channels, sampleType, samples: samplesOf(converted.data, sampleType) };
  if (channels === 4 && !(alpha && info.hasAlpha)) {
    if (info.hasAlpha && !isOpaque(raster)) warn(`${fileType} has no alpha channel, so the image's was left out`);
    raster = pickChannels(raster, [0, 1, 2]);
  }
  return (await load()).encode(raster);
}

/** The image's own channel type if the file has it, else the widest that the file has. */
function storedType(info: FormatInfo, sampleTypes: readonly SampleType[]): ChannelType {
  const plain = formatInfo(plainFormat(info));
  if (sampleTypes.includes(sampleTypeOf(plain))) return plain.type;
  const widest = sampleTypes.at(-1);
  return widest === 'float32' ? 'FLOAT' : widest === 'uint16' ? 'UNORM_INT16' : 'UNORM_INT8';
}

function isOpaque({ samples, sampleType }: Raster): boolean {
  const opaque = opaqueCode(sampleType);
  for (let i = 3; i < samples.length; i += 4) if (samples[i] !== opaque) return false;
  return true;
}
