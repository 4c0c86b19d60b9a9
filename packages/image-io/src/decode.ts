import {
  formatName,
  type HostImage,
  type ImageFormat,
  type ImageType,
  imageDescriptor,
  imageSizeBytes,
} from '@texelcl/formats';
import { decodeNpy, type NumberArray } from './codecs/npy';
import { convertImage } from './convert';
import { naming, Refusal } from './errors';
import { type FileType, typeToRead } from './file-types';
import { PICTURE_TYPES } from './picture-codecs';
import { type Pixels, samplesOf } from './raster';
import { imageFromArray, imageFromPicture } from './raster-image';
import { axisCount, descriptorOfSize, reshape } from './sizes';

export interface DecodeOptions {
  /** What to convert the pixels to. For a raw file, what they are. */
  readonly format?: ImageFormat;
  /** Width, height and depth, with layers last. A raw file needs it; any other must hold these pixels. */
  readonly size?: readonly number[];
  /** The type of image wanted. It also settles whether the last axis of a NumPy array is its channels. */
  readonly type?: ImageType;
  /** For a raw file: the bytes before its pixels. It may then have more bytes after them too. */
  readonly offset?: number;
  /** For a raw file: how many mip levels it holds, one after another. Default 1. */
  readonly levels?: number;
  /** Hears of values that `format` cannot hold. */
  readonly onWarning?: (message: string) => void;
}

/**
 * Decodes a file at its own depth. `fileName` gives its type and starts every message. The result may share memory with
 * `bytes`. Rejects with `ImageFileError`.
 */
export async function decodeImage(
  bytes: Uint8Array,
  fileName: string,
  options: DecodeOptions = {},
): Promise<HostImage> {
  const fileType = await naming(fileName, '', () => typeToRead(fileName, bytes));
  return naming(fileName, `the ${fileType} data is corrupt or truncated`, async () => {
    const { format, size, type, offset } = options;
    const onWarning = options.onWarning && ((message: string) => options.onWarning?.(`${fileName}: ${message}`));
    if (offset !== undefined && fileType !== 'raw')
      throw new Refusal(`only a raw file takes an offset, and this is ${fileType}`);
    const stored = await decodeAs(fileType, bytes, { ...options, onWarning });
    const wantedType =
      type ?? (size && size.length > axisCount(stored.descriptor.type) ? '3d' : stored.descriptor.type);
    const image = reshape(stored, wantedType, size);
    return format ? convertImage(image, format, onWarning) : image;
  });
}

/** Decodes a NumPy file of any shape. Rejects with `ImageFileError`. */
export function decodeArray(bytes: Uint8Array, fileName: string): Promise<NumberArray> {
  return naming(fileName, 'the NumPy data is corrupt', () => {
    if (typeToRead(fileName, bytes) !== 'NumPy') throw new Refusal('not a NumPy file');
    return decodeNpy(bytes);
  });
}

async function decodeAs(fileType: FileType, bytes: Uint8Array, options: DecodeOptions): Promise<HostImage> {
  switch (fileType) {
    case 'raw':
      return decodeRaw(bytes, options);
    case 'NumPy':
      return arrayAsImage(decodeNpy(bytes), options.type);
    case 'KTX2':
      return (await import('./codecs/ktx2')).decode(bytes);
    default:
      return imageFromPicture(await (await PICTURE_TYPES[fileType].load()).decode(bytes));
  }
}

function decodeRaw(bytes: Uint8Array, { format, size, type, offset, levels, onWarning }: DecodeOptions): HostImage {
  if (!format || !size) {
    const missing = [!format && 'format (such as RGBA/FLOAT)', !size && 'size (such as 640x480)'].filter(Boolean);
    throw new Refusal(`a raw file has no header, so it needs a ${missing.join(' and a ')}`);
  }
  const descriptor = imageDescriptor({ ...descriptorOfSize(format, size, type), numMipLevels: levels });
  const needed = imageSizeBytes(descriptor);
  const data = bytes.subarray(offset);
  if (data.length < needed || (data.length > needed && offset === undefined)) {
    const had = `${data.length} bytes${offset ? ` after the first ${offset}` : ''}`;
    const inLevels = descriptor.numMipLevels > 1 ? ` in ${levels} levels` : '';
    throw new Refusal(
      `it has ${had}, but ${size.join(' x ')} pixels of ${formatName(format)} take ${needed}${inLevels}`,
    );
  }
  if (data.length > needed) onWarning?.(`its last ${data.length - needed} bytes were left out`);
  return { descriptor, data: data.subarray(0, needed) };
}

function arrayAsImage(array: NumberArray, type: ImageType | undefined): HostImage {
  const { shape } = array;
  const last = shape.at(-1) ?? 0;
  const endsInChannels = last <= 4 && shape.length > (type ? axisCount(type) : 2);
  const size = (endsInChannels ? shape.slice(0, -1) : shape).toReversed();
  if (size.length < 1 || size.length > (type ? axisCount(type) : 3)) {
    const wanted = type ? `a ${type} image` : 'an image';
    throw new Refusal(`an array of shape (${shape.join(', ')}) is not ${wanted} with up to 4 channels`);
  }
  return imageFromArray({ channels: endsInChannels ? last : 1, ...narrowed(array) }, size, type);
}

/** Images have no 64-bit channels, and NumPy makes them by default. */
function narrowed({ elementType, bytes }: NumberArray): Omit<Pixels, 'channels'> {
  const { buffer, byteOffset, length } = bytes;
  switch (elementType) {
    case 'float64':
      return { sampleType: 'float32', samples: new Float32Array(new Float64Array(buffer, byteOffset, length / 8)) };
    case 'int64':
    case 'uint64': {
      const signed = elementType === 'int64';
      const words = samplesOf(bytes, signed ? 'int32' : 'uint32');
      const samples = words.filter((_, index) => index % 2 === 0);
      const tooWide = samples.findIndex((low, index) => words[2 * index + 1] !== (signed ? low >> 31 : 0));
      if (tooWide >= 0) throw new Refusal(`element ${tooWide} does not fit the 32 bits of an image's channel`);
      return { sampleType: signed ? 'int32' : 'uint32', samples };
    }
    default:
      return { sampleType: elementType, samples: samplesOf(bytes, elementType) };
  }
}
