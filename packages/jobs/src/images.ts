/** An image of a job: its defaults, and its way onto a device and back. */

import {
  type ChannelType,
  formatInfo,
  generateMipmaps,
  type ImageDescriptor,
  type ImageFormat,
  imageDescriptor,
  imageSizeBytes,
  isLegalFormat,
  levelLayout,
  maxMipLevels,
  parseFormat,
  spatialAxes,
} from '@texelcl/formats';
import { convertImage, descriptorOfSize, sizeOf } from '@texelcl/image-io';
import { type Metadata, metadataOf, withAlphaAs } from '@texelcl/image-io/internal';
import type { Buffer, Context, Image } from '@texelcl/runtime';
import { evaluateCount, type Scope } from './arithmetic';
import type { ImageDeclaration } from './declarations';
import { JobError, within } from './errors';
import type { Input } from './input';
import type { Amount } from './job';
import type { JobObject } from './job-object';
import type { ImageParameter } from './reflection';
import { resolveSize } from './size';

interface ImageSurroundings extends Scope {
  /** Those that must support a default format. */
  readonly contexts: readonly Context[];
  /** The object whose storage it shares. */
  readonly parent: JobObject | undefined;
  readonly like: string | undefined;
  /** The job's first input, unless that is this image. */
  readonly firstInput: string | undefined;
  readonly input: Input | undefined;
  readonly warn: (message: string) => void;
}

interface ImageContents extends Metadata {
  readonly descriptor: ImageDescriptor;
  readonly data?: Uint8Array;
  /** In the buffer that it lies over. */
  readonly rowPitch?: number;
}

const KINDS = { float: 'f', int: 'i', uint: 'ui' } as const;
const RGBA8: ImageFormat = { order: 'RGBA', type: 'UNORM_INT8' };

export async function resolveImage(
  { spec, uses }: ImageDeclaration,
  around: ImageSurroundings,
): Promise<ImageContents> {
  const { contexts, input, parent, warn } = around;
  const count = (key: string, amount: Amount | undefined, least = 0): Promise<number> | undefined =>
    amount === undefined ? undefined : within(key, () => evaluateCount(amount, around, least));
  const levels = await count('levels', spec.levels, 1);
  const rowPitch = await count('rowPitch', spec.rowPitch);
  const offset = await count('offset', spec.offset);
  if (rowPitch !== undefined && parent?.kind !== 'buffer')
    throw new JobError("'rowPitch' is for an image 'over' a buffer");
  if (offset !== undefined && parent)
    throw new JobError("an image starts where its buffer does; give 'offset' to a sub-buffer");
  const type = spec.type ?? uses[0]?.imageType;
  const format = spec.format === undefined ? undefined : parseFormat(spec.format);
  let size = spec.size === undefined ? undefined : await resolveSize(spec.size, around);
  const kind = kindUsed(uses);
  if (format && kind && formatInfo(format).kind !== kind) {
    warn(`the kernel uses read_image${kind} or write_image${kind} on ${formatInfo(format).name}, which is undefined`);
  }
  const withLevels = (descriptor: ImageDescriptor): ImageDescriptor =>
    imageDescriptor({ ...descriptor, numMipLevels: levels ?? (spec.mipmaps ? maxMipLevels(descriptor) : 1) });

  if (input) {
    const wholeNumbers = (format ? formatInfo(format).kind : (kind ?? 'f')) !== 'f';
    const stored = await input.decode({
      format,
      size,
      type,
      offset,
      levels,
      part: spec.part,
      wholeNumbers,
      onWarning: warn,
    });
    const decoded = spec.alpha ? withAlphaAs(stored, spec.alpha) : stored;
    const own = decoded.descriptor.format;
    if (!format && kind && kind !== 'f' && formatInfo(own).encoding === 'float') {
      throw new JobError(`${input.name} holds floats and the kernel reads integers; give a format to convert it to`);
    }
    const image = convertImage(decoded, format ?? suitedFormat(decoded.descriptor, uses, contexts), warn);
    const { numMipLevels } = image.descriptor;
    if (numMipLevels > 1 && (levels ?? numMipLevels) !== numMipLevels) {
      throw new JobError(`${input.name} has ${numMipLevels} mip levels, not ${levels}`);
    }
    const descriptor = withLevels(image.descriptor);
    if (numMipLevels > 1 || descriptor.numMipLevels === 1) return image;
    return { ...metadataOf(image), descriptor, data: generateMipmaps(descriptor, image.data) };
  }

  if (type === '1d_buffer' && format && parent?.kind === 'buffer')
    size ??= [Math.floor(parent.memory.size / formatInfo(format).elementSize)];
  const modelName = around.like ?? (format && size ? undefined : around.firstInput);
  const model = parent?.kind === 'image' ? parent : modelName === undefined ? undefined : await around.find(modelName);
  if (model?.kind === 'buffer') throw new JobError(`'like' takes an image, and '${modelName}' is a buffer`);
  const like = model?.memory.descriptor;
  if (!size && !like) throw new JobError('it has no size, and the job has no input image to take one from');
  if (!size && like) {
    const scale = (side: number, axis: number): number =>
      axis < spatialAxes(like.type) ? Math.ceil(side * (spec.scale ?? 1)) : side;
    size = sizeOf(like)
      .map(scale)
      .slice(0, type ? sizeOf({ ...like, type }).length : undefined);
  }
  const descriptor = descriptorOfSize(format ?? like?.format ?? RGBA8, size ?? [], type);
  return {
    descriptor: withLevels({ ...descriptor, format: format ?? suitedFormat(descriptor, uses, contexts) }),
    rowPitch,
  };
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

export function createImage(
  context: Context,
  label: string,
  { descriptor, data, rowPitch }: ImageContents,
  parent: Buffer | Image | undefined,
  keep: (owned: { dispose(): void }) => void,
): Image {
  if (parent?.kind === 'image') return context.createImage({ ...descriptor, label, image: parent });
  if (parent) return context.createImage({ ...descriptor, label, rowPitch, buffer: parent });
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
