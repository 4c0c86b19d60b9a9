import {
  type ChannelType,
  type FormatInfo,
  formatInfo,
  type HostImage,
  type ImageFormat,
  levelLayout,
} from '@texelcl/formats';
import { withAlphaAs } from './alpha';
import { RASTER_TYPES, type RasterFileType } from './codec';
import { encodeNpy } from './codecs/npy';
import { convertImage, isExact, widestChannel } from './convert';
import { naming, Refusal } from './errors';
import { type FileImage, metadataOf } from './file-image';
import { endingOf, fileTypeOf, typeToWrite } from './file-types';
import { spacingText } from './geometry';
import { pickChannels, type Raster, type SampleType, samplesOf } from './raster';
import { opaqueCode, sampleTypeOf } from './raster-image';
import { sizeOf } from './sizes';

export interface EncodeOptions {
  /** Hears of whatever the file cannot hold: range, precision, alpha, mipmaps or spacing. */
  readonly onWarning?: (message: string) => void;
}

type Warn = (message: string) => void;

const KEEPS_ALL = '.tif, .npy and .ktx2 keep every value';

/** Encodes an image as the type of file that `fileName` ends in. Rejects with `ImageFileError`. */
export function encodeImage(
  image: FileImage,
  fileName: string,
  { onWarning }: EncodeOptions = {},
): Promise<Uint8Array> {
  const warn: Warn = (message) => onWarning?.(`${fileName}: ${message}`);
  return naming(fileName, 'could not be encoded', async () => {
    const fileType = typeToWrite(fileName);
    const info = formatInfo(image.descriptor.format);
    const holdsSpacing = fileType in RASTER_TYPES && RASTER_TYPES[fileType as RasterFileType].volumes;
    if (image.geometry?.spacing.some((length) => length !== 1) && !holdsSpacing) {
      warn(`the spacing of its pixels, ${spacingText(image.geometry)}, was left out; .nii, .nrrd and .tif keep it`);
    }
    if (fileType === 'KTX2') {
      const ktx2 = await import('./codecs/ktx2');
      return ktx2.encode(
        ktx2.holds(info) ? image : convertImage(image, info.srgb ? { ...info, order: 'sRGBA' } : plainFormat(info)),
      );
    }
    const { numMipLevels } = image.descriptor;
    if (numMipLevels > 1) warn(`only the first of ${numMipLevels} mip levels was saved; .ktx2 keeps them all`);
    const data = image.data.subarray(0, levelLayout(image.descriptor).sizeBytes);
    const base = { ...image, descriptor: { ...image.descriptor, numMipLevels: 1 }, data };
    if (fileType !== 'raw' && fileType !== 'NumPy') return encodeAsRaster(base, fileType, endingOf(fileName), warn);
    warnOfUnstatedAlpha(base, warn);
    return fileType === 'raw' ? data : encodeAsArray(base);
  });
}

/** Rejects at once where `encodeImage` would: for an unknown type of file, or a volume in a picture file. */
export function checkEncodable(fileName: string, size: readonly number[]): Promise<void> {
  return naming(fileName, '', () => {
    const fileType = typeToWrite(fileName);
    if (fileType in RASTER_TYPES) checkFlat(fileType as RasterFileType, size);
  });
}

/** Whether a file of this name can hold a volume. */
export function holdsSlices(fileName: string): boolean {
  const fileType = fileTypeOf(fileName) ?? '';
  return !(fileType in RASTER_TYPES) || Boolean(RASTER_TYPES[fileType as RasterFileType].volumes);
}

function warnOfUnstatedAlpha(image: FileImage, warn: Warn): void {
  if (withAlphaAs(image, 'straight') !== image)
    warn('its colours are premultiplied by alpha, which this type of file cannot say');
}

function checkFlat(fileType: RasterFileType, size: readonly number[]): void {
  if ((size[2] ?? 1) > 1 && !RASTER_TYPES[fileType].volumes) {
    throw new Refusal(
      `${fileType} holds one 2D picture, and the image is ${size.join(' x ')}; use .tif, .nii, .nrrd, .ktx2, .npy or .raw`,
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

async function encodeAsRaster(
  given: FileImage,
  fileType: RasterFileType,
  ending: string,
  warn: Warn,
): Promise<Uint8Array> {
  const size = sizeOf(given.descriptor);
  checkFlat(fileType, size);
  const { load, sampleTypes, alpha } = RASTER_TYPES[fileType];
  const image = alpha === 'straight' || alpha === 'premultiplied' ? withAlphaAs(given, alpha) : given;
  if (image !== given)
    warn(`its colours were ${alpha === 'straight' ? 'divided' : 'multiplied'} by alpha, as ${fileType} has them`);
  if (alpha === 'unstated') warnOfUnstatedAlpha(image, warn);
  const info = formatInfo(image.descriptor.format);
  const plain = formatInfo(plainFormat(info));
  // A picture's two channels would be grey and alpha, so there RG is saved as RGB.
  const order = plain.order === 'RG' && alpha !== 'unstated' ? 'RGBA' : plain.order;
  const stored = formatInfo({ order, type: storedType(info, sampleTypes) });
  const channels = stored.channels.length;

  let loss: string | undefined;
  const converted = convertImage(image, stored, (clipping) => {
    loss = clipping;
  });
  if (!loss && !isExact(image, converted)) loss = `${info.type} values were rounded to ${widestChannel(stored)} bits`;
  if (loss) warn(`${fileType} cannot hold this image: ${loss}; ${KEEPS_ALL}`);

  const sampleType = sampleTypeOf(stored);
  const [width, height = 1, depth] = size;
  const samples = samplesOf(converted.data, sampleType);
  let raster: Raster = { width, height, depth, channels, sampleType, samples, ...metadataOf(image) };
  if (channels === 4 && (alpha === 'none' || !info.hasAlpha)) {
    if (info.hasAlpha && !isOpaque(raster)) warn(`${fileType} has no alpha channel, so the image's was left out`);
    raster = pickChannels(raster, [0, 1, 2]);
  }
  return (await load()).encode(raster, ending);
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
