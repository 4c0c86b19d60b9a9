import {
  formatInfo,
  formatName,
  type ImageFormat,
  type ImageType,
  imageDescriptor,
  imageSizeBytes,
} from '@texelcl/formats';
import { RASTER_TYPES } from './codec';
import { decodeNpy, type NumberArray } from './codecs/npy';
import { convertImage } from './convert';
import { naming, Refusal } from './errors';
import { type FileImage, metadataOf } from './file-image';
import { type ByteSource, FileReader, type SliceFile } from './file-reader';
import { type FileType, fileTypeOf, SIGNATURE_BYTES, typeOfContents, typeToRead } from './file-types';
import { checkFileSize } from './limits';
import { narrowed } from './numbers';
import { imageFromArray } from './raster-image';
import { choosePart, type DecodeRequest } from './request';
import { axisCount, descriptorOfSize, reshape } from './sizes';
import { SliceStack } from './stack';

export interface DecodeOptions {
  /** What to convert the pixels to. For a raw file, what they are. */
  readonly format?: ImageFormat;
  /** Width, height and depth, with layers last. A raw file needs it; any other must hold these pixels. */
  readonly size?: readonly number[];
  /**
   * The type of image wanted. It also settles whether the last axis of a NumPy array is its channels, and whether a
   * TIFF gives one page or all.
   */
  readonly type?: ImageType;
  /** Which of several to read: an OpenEXR layer by its name; a page, a volume or a DICOM series by its number from 0. */
  readonly part?: string | number;
  /** For a raw file: the bytes before its pixels. It may then have more bytes after them too. */
  readonly offset?: number;
  /** For a raw file: how many mip levels it holds, one after another. Default 1. */
  readonly levels?: number;
  /** The pixels will be read as integers, so NumPy's `True` is 1 and not full scale. An integer `format` implies it. */
  readonly wholeNumbers?: boolean;
  /** Reads a file that this one names, by a path relative to it: the data of a `.nhdr`. */
  readonly readBeside?: (path: string) => Promise<Uint8Array>;
  /** Hears of what the file holds that is left out, and of values that `format` cannot hold. */
  readonly onWarning?: (message: string) => void;
}

/**
 * Decodes a file at its own depth. `fileName` gives its type and starts every message. The result may share memory with
 * `bytes`. Rejects with `ImageFileError`.
 */
export async function decodeImage(
  bytes: Uint8Array | ByteSource,
  fileName: string,
  options: DecodeOptions = {},
): Promise<FileImage> {
  const file = new FileReader(bytes);
  const fileType = await naming(fileName, 'it cannot be read', () => {
    const start = file.start(SIGNATURE_BYTES);
    return fileName === '-' && !typeOfContents(start) ? 'raw' : typeToRead(fileName, start);
  });
  return naming(fileName, `the ${fileType} data is corrupt or truncated`, async () => {
    if (options.offset !== undefined && fileType !== 'raw') {
      throw new Refusal(`only a raw file takes an offset, and this is ${fileType}`);
    }
    const request = requestOf(fileName, options);
    return fitted(await decodeAs(fileType, file, options, request), options, request);
  });
}

/**
 * Decodes many files as one volume: a DICOM series, in the order of its positions, or pictures, in the order given.
 * `name` stands for them all in messages. Rejects with `ImageFileError`.
 */
export async function decodeSlices(
  files: readonly SliceFile[],
  name: string,
  options: DecodeOptions = {},
): Promise<FileImage> {
  const request = requestOf(name, options);
  const pictures = files.filter((file) => (fileTypeOf(file.name) ?? 'DICOM') !== 'DICOM');
  const others = files.filter((file) => (fileTypeOf(file.name) ?? 'DICOM') === 'DICOM');
  if (pictures.length === 0 || (await includesDicom(others))) {
    const { decodeSeries } = await import('./codecs/dicom');
    return naming(name, 'the DICOM data is corrupt', async () =>
      fitted(await decodeSeries(others, request), options, request),
    );
  }
  const [other] = others;
  if (other) request.warn(`${others.length} of its files, such as ${other.name}, are no pictures and were left out`);
  const stack = new SliceStack(pictures.length);
  const { format, size, offset, part, wholeNumbers, onWarning } = options;
  for (const file of pictures) {
    const ofRawFile = fileTypeOf(file.name) === 'raw' && { format, size: size?.slice(0, 2) };
    const slice = await decodeImage(await file.read(), file.name, {
      ...ofRawFile,
      offset,
      part,
      wholeNumbers,
      onWarning,
    });
    await naming(file.name, '', () => stack.add(slice));
  }
  return naming(name, '', () => fitted(stack.finish(), options, request));
}

/** A DICOM file may have any name, and a series may have a preview beside it. */
async function includesDicom(files: readonly SliceFile[]): Promise<boolean> {
  for (const { name, read } of files) if ((fileTypeOf(name) ?? typeOfContents(await read())) === 'DICOM') return true;
  return false;
}

/** Decodes a NumPy file of any shape. Rejects with `ImageFileError`. */
export function decodeArray(bytes: Uint8Array, fileName: string): Promise<NumberArray> {
  return naming(fileName, 'the NumPy data is corrupt', () => {
    if (typeToRead(fileName, bytes) !== 'NumPy') throw new Refusal('not a NumPy file');
    return decodeNpy(bytes).array;
  });
}

function requestOf(
  name: string,
  { type, size, format, part, wholeNumbers, readBeside, onWarning }: DecodeOptions,
): DecodeRequest {
  return {
    type,
    wantsSlices: (type ? axisCount(type) : (size?.length ?? 3)) === 3,
    part,
    wholeNumbers: format ? formatInfo(format).kind !== 'f' : Boolean(wholeNumbers),
    readBeside,
    warn: (message) => onWarning?.(`${name}: ${message}`),
  };
}

/** As the type, size and format that were asked for. */
function fitted(
  stored: FileImage,
  { format, size, type, onWarning }: DecodeOptions,
  { warn }: DecodeRequest,
): FileImage {
  const wantedType = type ?? (size && size.length > axisCount(stored.descriptor.type) ? '3d' : stored.descriptor.type);
  const image = { ...reshape(stored, wantedType, size), ...metadataOf(stored) };
  return format ? convertImage(image, format, onWarning && warn) : image;
}

async function decodeAs(
  fileType: FileType,
  file: FileReader,
  options: DecodeOptions,
  request: DecodeRequest,
): Promise<FileImage> {
  if (!['TIFF', 'OpenEXR', 'NIfTI', 'NRRD', 'DICOM'].includes(fileType)) choosePart(request, 1, 'pictures');
  switch (fileType) {
    case 'raw':
      return decodeRaw(file, options, request);
    case 'NumPy':
      return decodeNpyImage(file.all(), request);
    case 'KTX2':
      return (await import('./codecs/ktx2')).decode(file.all(), request);
    case 'DICOM':
      return (await import('./codecs/dicom')).decode(file.all(), request);
    case 'Y4M':
      throw new Refusal('it is a video, and one picture is wanted here');
    default:
      return (await RASTER_TYPES[fileType].load()).decode(file, request);
  }
}

function decodeRaw(
  file: FileReader,
  { format, size, type, offset, levels }: DecodeOptions,
  { warn }: DecodeRequest,
): FileImage {
  if (!format || !size) {
    const missing = [!format && 'format (such as RGBA/FLOAT)', !size && 'size (such as 640x480)'].filter(Boolean);
    throw new Refusal(`a raw file has no header, so it needs a ${missing.join(' and a ')}`);
  }
  const descriptor = imageDescriptor({ ...descriptorOfSize(format, size, type), numMipLevels: levels });
  const needed = imageSizeBytes(descriptor);
  const available = Math.max(0, file.size - (offset ?? 0));
  if (available < needed || (available > needed && offset === undefined)) {
    const had = `${available} bytes${offset ? ` after the first ${offset}` : ''}`;
    const inLevels = descriptor.numMipLevels > 1 ? ` in ${levels} levels` : '';
    throw new Refusal(
      `it has ${had}, but ${size.join(' x ')} pixels of ${formatName(format)} take ${needed}${inLevels}`,
    );
  }
  checkFileSize(needed);
  if (available > needed) warn(`its last ${available - needed} bytes were left out`);
  return { descriptor, data: file.slice(offset ?? 0, needed, 'its pixels') };
}

function decodeNpyImage(bytes: Uint8Array, { type, wholeNumbers }: DecodeRequest): FileImage {
  const { array, isBoolean } = decodeNpy(bytes);
  const { shape } = array;
  const last = shape.at(-1) ?? 0;
  const endsInChannels = last <= 4 && shape.length > (type ? axisCount(type) : 2);
  const size = (endsInChannels ? shape.slice(0, -1) : shape).toReversed();
  if (size.length < 1 || size.length > (type ? axisCount(type) : 3)) {
    const wanted = type ? `a ${type} image` : 'an image';
    throw new Refusal(`an array of shape (${shape.join(', ')}) is not ${wanted} with up to 4 channels`);
  }
  const numbers = isBoolean && !wholeNumbers ? array.bytes.map((value) => value && 255) : array.bytes;
  return imageFromArray({ channels: endsInChannels ? last : 1, ...narrowed(numbers, array.elementType) }, size, type);
}
