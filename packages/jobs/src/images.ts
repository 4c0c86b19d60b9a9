/** An image of a job: its defaults, and its way onto a device and back. */

import {
  type ChannelType,
  formatInfo,
  generateMipmaps,
  type ImageDescriptor,
  type ImageFormat,
  imageSizeBytes,
  isLegalFormat,
  levelLayout,
  maxMipLevels,
  parseFormat,
  spatialAxes,
} from '@texelcl/formats';
import { convertImage, decodeImage, descriptorOfSize, sizeOf } from '@texelcl/image-io';
import type { Context, Image } from '@texelcl/runtime';
import type { ImageDeclaration } from './declarations';
import { JobError } from './errors';
import type { ImageParameter } from './reflection';
import { type FindImage, resolveSize } from './size';

interface ImageSurroundings {
  /** Those that must support a default format. */
  readonly contexts: readonly Context[];
  readonly findImage: FindImage;
  /** The job's first input, unless that is this image. */
  readonly firstInput: string | undefined;
  readonly input: { readonly name: string; readonly bytes: Uint8Array } | undefined;
  readonly warn: (message: string) => void;
}

interface ImageContents {
  readonly descriptor: ImageDescriptor;
  readonly data?: Uint8Array;
}

const KINDS = { float: 'f', int: 'i', uint: 'ui' } as const;
const RGBA8: ImageFormat = { order: 'RGBA', type: 'UNORM_INT8' };

export async function resolveImage(
  { spec, uses }: ImageDeclaration,
  around: ImageSurroundings,
): Promise<ImageContents> {
  const { contexts, findImage, input, warn } = around;
  const type = spec.type ?? uses[0]?.imageType;
  const format = spec.format === undefined ? undefined : parseFormat(spec.format);
  let size = spec.size === undefined ? undefined : await resolveSize(spec.size, findImage);
  const kind = kindUsed(uses);
  if (format && kind && formatInfo(format).kind !== kind) {
    warn(`the kernel uses read_image${kind} or write_image${kind} on ${formatInfo(format).name}, which is undefined`);
  }
  const withLevels = (descriptor: ImageDescriptor): ImageDescriptor =>
    spec.mipmaps ? { ...descriptor, numMipLevels: maxMipLevels(descriptor) } : descriptor;

  if (input) {
    const decoded = await decodeImage(input.bytes, input.name, { format, size, type, onWarning: warn });
    const own = decoded.descriptor.format;
    if (!format && kind && kind !== 'f' && formatInfo(own).encoding === 'float') {
      throw new JobError(`${input.name} holds floats and the kernel reads integers; give a format to convert it to`);
    }
    const image = convertImage(decoded, format ?? suitedFormat(decoded.descriptor, uses, contexts), warn);
    if (!spec.mipmaps || image.descriptor.numMipLevels > 1) return image;
    const descriptor = withLevels(image.descriptor);
    return { descriptor, data: generateMipmaps(descriptor, image.data) };
  }

  const model = spec.like ?? (format && size ? undefined : around.firstInput);
  const like = model === undefined ? undefined : await findImage(model);
  if (!size && !like) throw new JobError('it has no size, and the job has no input image to take one from');
  if (!size && like) {
    const scale = (side: number, axis: number): number =>
      axis < spatialAxes(like.type) ? Math.ceil(side * (spec.scale ?? 1)) : side;
    size = sizeOf(like)
      .map(scale)
      .slice(0, type ? sizeOf({ ...like, type }).length : undefined);
  }
  const descriptor = descriptorOfSize(format ?? like?.format ?? RGBA8, size ?? [], type);
  return { descriptor: withLevels({ ...descriptor, format: format ?? suitedFormat(descriptor, uses, contexts) }) };
}

/** The suffix of the image functions that kernels use, if they agree on one. */
function kindUsed(uses: readonly ImageParameter[]): 'f' | 'i' | 'ui' | undefined {
  const [first, ...others] = new Set(uses.flatMap(({ channels }) => channels));
  return first && others.length === 0 ? KINDS[first] : undefined;
}

/** A default format, changed as little as the kernels and the device allow. */
function suitedFormat(
  { format, type: imageType }: ImageDescriptor,
  uses: readonly ImageParameter[],
  contexts: readonly Context[],
): ImageFormat {
  const info = formatInfo(format);
  const kind = kindUsed(uses) ?? info.kind;
  const bits = info.encoding === 'float' ? 32 : info.channels[0].bits <= 8 ? 8 : info.channels[0].bits <= 16 ? 16 : 32;
  let type: ChannelType = format.type;
  if (kind !== info.kind)
    type =
      kind === 'f' ? 'FLOAT' : kind === 'ui' ? `UNSIGNED_INT${bits}` : bits === 8 ? 'SIGNED_INT16' : 'SIGNED_INT32';
  if (uses.some(({ depth }) => depth)) return { order: 'DEPTH', type: type === 'UNORM_INT16' ? type : 'FLOAT' };
  const orders = [format.order, kind !== 'f' && info.channels.length === 1 ? 'R' : 'RGBA'] as const;
  const usable = orders
    .map((order) => ({ order, type }))
    .find((each) => isLegalFormat(each) && contexts.every((context) => context.supportsFormat(each, imageType)));
  return usable ?? format;
}

export function uploadImage(
  context: Context,
  label: string,
  { descriptor, data }: ImageContents,
  keep: (owned: { dispose(): void }) => void,
): Image {
  if (descriptor.type === '1d_buffer') {
    const buffer = context.createBuffer({ label, size: imageSizeBytes(descriptor), data });
    keep(buffer);
    return context.createImage({ ...descriptor, label, buffer });
  }
  if (!data || descriptor.numMipLevels === 1) return context.createImage({ ...descriptor, label, data });
  const image = context.createImage({ ...descriptor, label });
  for (let level = 0; level < descriptor.numMipLevels; level++) {
    context.queue.writeImage(image, levelBytes(descriptor, data, level), { level });
  }
  return image;
}

/** Every level, tightly packed. */
export async function downloadImage(image: Image): Promise<Uint8Array> {
  const { descriptor, context } = image;
  if (descriptor.numMipLevels === 1) return context.queue.readImage(image);
  const data = new Uint8Array(imageSizeBytes(descriptor));
  for (let level = 0; level < descriptor.numMipLevels; level++) {
    await context.queue.readImage(image, { level, into: levelBytes(descriptor, data, level) });
  }
  return data;
}

function levelBytes(descriptor: ImageDescriptor, data: Uint8Array, level: number): Uint8Array {
  const { offsetBytes, sizeBytes } = levelLayout(descriptor, level);
  return data.subarray(offsetBytes, offsetBytes + sizeBytes);
}
