/** Making images, and asking about them. */
import {
  CL_ENUMS,
  formatName,
  IMAGE_TYPES,
  type ImageFormat,
  type ImageType,
  isLegalFormat,
  OpenClError,
} from '@texelcl/formats';
import type { Image, ImageInfo, ImageOptions } from '@texelcl/runtime';
import { createImage as allocateImage, hasSlices } from '@texelcl/runtime/internal';
import { CL } from '../constants';
import { isListedFormat, isOfferedFormat } from '../device';
import type { Host } from '../host';
import { hex, integerAt, readArray, writeArray } from '../host-values';
import { answer, type Info, type Queries, type QueryArguments, size, uint } from '../info';
import { assertHostPointer, inheritFlags, rightsOf } from '../memory-flags';
import { ClContext } from '../objects/context';
import { ClMemory, type Creation, imageAt } from '../objects/memory';
import type { Platform } from '../platform';
import type { Calls, ListArguments } from './implementation';
import { createMemory, creationOf } from './memory';

/** `cl_image_desc`. */
type Shape = Pick<
  ImageOptions,
  'width' | 'height' | 'depth' | 'arraySize' | 'rowPitch' | 'slicePitch' | 'numMipLevels'
> & {
  readonly type: ImageType;
  /** The handle of the object that it lies over, or 0. */
  readonly over?: number;
};

const field =
  (name: Exclude<keyof ImageInfo, 'format'>, encode: (value: number) => Info = size) =>
  ({ stored }: ClMemory<Image>): Info =>
    encode(stored.info()[name]);

const QUERIES: Queries<ClMemory<Image>> = {
  [CL.IMAGE_FORMAT]: ({ stored }) => uint(...formatNumbers(stored.format)),
  [CL.IMAGE_ELEMENT_SIZE]: field('elementSize'),
  [CL.IMAGE_ROW_PITCH]: field('rowPitch'),
  [CL.IMAGE_SLICE_PITCH]: field('slicePitch'),
  [CL.IMAGE_WIDTH]: field('width'),
  [CL.IMAGE_HEIGHT]: field('height'),
  [CL.IMAGE_DEPTH]: field('depth'),
  [CL.IMAGE_ARRAY_SIZE]: field('arraySize'),
  [CL.IMAGE_BUFFER]: ({ creation }) => size(creation.parent?.handle ?? 0),
  [CL.IMAGE_NUM_MIP_LEVELS]: field('numMipLevels', uint),
  [CL.IMAGE_NUM_SAMPLES]: field('numSamples', uint),
};

export const IMAGE_CALLS = {
  clCreateImage: (platform, context: number, flags: number, format: number, descriptor: number, pointer: number) =>
    createDescribedImage(platform, context, 0, flags, format, descriptor, pointer),
  clCreateImageWithProperties: createDescribedImage,
  clCreateImage2D(
    platform,
    context: number,
    flags: number,
    format: number,
    width: number,
    height: number,
    rowPitch: number,
    pointer: number,
  ) {
    return createOldStyleImage(platform, context, flags, format, { type: '2d', width, height, rowPitch }, pointer);
  },
  clCreateImage3D(
    platform,
    context: number,
    flags: number,
    format: number,
    width: number,
    height: number,
    depth: number,
    rowPitch: number,
    slicePitch: number,
    pointer: number,
  ) {
    if (depth === 1) throw new OpenClError('CL_INVALID_IMAGE_SIZE', 'clCreateImage3D needs a depth above 1');
    return createOldStyleImage(
      platform,
      context,
      flags,
      format,
      { type: '3d', width, height, depth, rowPitch, slicePitch },
      pointer,
    );
  },
  clGetImageInfo: (platform, image: number, ...query: QueryArguments) =>
    answer(platform.host, QUERIES, imageAt(platform, image), query),
  clGetSupportedImageFormats(
    { host, objects, runtime },
    context: number,
    flags: number,
    typeNumber: number,
    ...[room, entries, countReturned]: ListArguments
  ) {
    objects.get(ClContext, context);
    const { access } = rightsOf(flags);
    const type = CL_ENUMS.imageType.name(typeNumber);
    if (!type)
      throw new OpenClError(
        'CL_INVALID_VALUE',
        `${hex(typeNumber)} is none of the ${IMAGE_TYPES.length} types of image`,
      );
    if (entries !== 0 && room === 0) throw new OpenClError('CL_INVALID_VALUE', 'the list has room for no entry');
    const use = flags & CL.MEM_KERNEL_READ_AND_WRITE ? 'kernel_read_write' : access;
    const formats = runtime.supportedFormats(type, use).filter(isListedFormat);
    writeArray(host, entries, formats.slice(0, room).flatMap(formatNumbers), 4);
    writeArray(host, countReturned, [formats.length], 4);
  },
} satisfies Calls;

function createDescribedImage(
  platform: Platform,
  handle: number,
  list: number,
  flags: number,
  format: number,
  descriptor: number,
  pointer: number,
): number | Promise<number> {
  const { host, objects } = platform;
  const context = objects.get(ClContext, handle);
  const creation = creationOf(platform, list, flags, pointer);
  rightsOf(flags);
  return createImage(context, creation, readFormat(host, format), readShape(host, descriptor), pointer);
}

/** OpenCL 1.1's calls have no descriptor, and so another code for a bad pitch. */
function createOldStyleImage(
  platform: Platform,
  handle: number,
  flags: number,
  format: number,
  shape: Shape,
  pointer: number,
): number | Promise<number> {
  const context = platform.objects.get(ClContext, handle);
  try {
    return createImage(
      context,
      creationOf(platform, 0, flags, pointer),
      readFormat(platform.host, format),
      shape,
      pointer,
    );
  } catch (error) {
    if (!(error instanceof OpenClError) || error.code !== 'CL_INVALID_IMAGE_DESCRIPTOR') throw error;
    throw new OpenClError('CL_INVALID_IMAGE_SIZE', error.detail);
  }
}

function createImage(
  context: ClContext,
  creation: Creation,
  format: ImageFormat,
  { over, ...shape }: Shape,
  pointer: number,
): number | Promise<number> {
  const { runtime, session, objects } = context.platform;
  if (!isOfferedFormat(format))
    throw new OpenClError('CL_IMAGE_FORMAT_NOT_SUPPORTED', `the driver does not offer ${formatName(format)}`);
  if (over) {
    const parent = objects.get<ClMemory>(ClMemory, over, 'CL_INVALID_IMAGE_DESCRIPTOR');
    context.assertOwns(parent, 'the object under the image');
    const flags = inheritFlags(creation.flags, parent.creation.flags);
    assertHostPointer(creation.flags, pointer);
    const stored = runtime.createImage({ ...shape, ...rightsOf(flags), format, [parent.stored.kind]: parent.stored });
    return new ClMemory(context, stored, { ...creation, flags, parent, hostPointer: parent.creation.hostPointer })
      .handle;
  }

  const options = { ...shape, ...rightsOf(creation.flags), format };
  assertHostPointer(creation.flags, pointer);
  const contents = pointer === 0 ? 'anything' : 'about to be written';
  return createMemory(context, creation, () => allocateImage(session, options, contents), pointer);
}

function readFormat(host: Host, address: number): ImageFormat {
  if (address === 0) throw new OpenClError('CL_INVALID_IMAGE_FORMAT_DESCRIPTOR', 'the format is null');
  const numbers = readArray(host, address, 2, 4);
  const order = CL_ENUMS.channelOrder.name(numbers[0]);
  const type = CL_ENUMS.channelType.name(numbers[1]);
  if (order && type && isLegalFormat({ order, type })) return { order, type };
  throw new OpenClError(
    'CL_INVALID_IMAGE_FORMAT_DESCRIPTOR',
    `the order ${order ?? hex(numbers[0])} with the type ${type ?? hex(numbers[1])} is no format`,
  );
}

/** The struct is a `cl_uint`, six `size_t`, two `cl_uint` and a handle. */
function readShape(host: Host, address: number): Shape {
  if (address === 0) throw new OpenClError('CL_INVALID_IMAGE_DESCRIPTOR', 'the descriptor is null');
  const word = host.pointerBytes;
  const bytes = host.read(address, 8 * word + 8);
  const [width, height, depth, arraySize, rowPitch, slicePitch] = [1, 2, 3, 4, 5, 6].map((index) =>
    integerAt(bytes, index * word, word),
  );
  const type = CL_ENUMS.imageType.name(integerAt(bytes, 0, 4));
  if (!type) throw new OpenClError('CL_INVALID_IMAGE_DESCRIPTOR', `${hex(integerAt(bytes, 0, 4))} is no type of image`);
  if (integerAt(bytes, 7 * word + 4, 4) !== 0)
    throw new OpenClError('CL_INVALID_IMAGE_DESCRIPTOR', 'num_samples must be 0');
  const numMipLevels = integerAt(bytes, 7 * word, 4);
  const over = integerAt(bytes, 7 * word + 8, word);
  return {
    type,
    width,
    height,
    depth,
    arraySize,
    rowPitch,
    slicePitch: hasSlices(type) ? slicePitch : 0,
    numMipLevels,
    over,
  };
}

function formatNumbers({ order, type }: ImageFormat): number[] {
  return [CL_ENUMS.channelOrder.value(order), CL_ENUMS.channelType.value(type)];
}
