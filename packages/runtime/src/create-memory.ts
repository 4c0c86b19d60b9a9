/** The rules of `clCreateBuffer` and `clCreateImage`. Everything is checked before anything is allocated. */
import {
  type ChannelOrder,
  elementSize,
  formatName,
  type ImageDescriptor,
  type ImageFormat,
  type ImageType,
  imageDescriptor,
  imageSizeBytes,
  isArrayType,
  isLegalFormat,
  levelLayout,
  OpenClError,
  spatialAxes,
} from '@texelcl/formats';
import type { Limits, Pitches, Resource } from './backend';
import { bytesOf, type HostData, knownOptions, wholeNumber } from './checks';
import { Buffer, hasSlices, Image, MEMORY_OPTIONS, MemoryObject, type MemoryOptions, memoryRequest } from './memory';
import { assertHolds, spanBytes } from './regions';
import type { Session } from './session';

export interface BufferOptions extends MemoryOptions {
  /** In bytes. The default is the size of `data`. */
  readonly size?: number;
  /** Copied before the call returns. Without it the buffer starts as zeros. */
  readonly data?: HostData;
}

export interface ImageOptions extends MemoryOptions {
  readonly format: ImageFormat;
  /** By default it follows from the sizes that are given. */
  readonly type?: ImageType;
  readonly width: number;
  readonly height?: number;
  readonly depth?: number;
  readonly arraySize?: number;
  /** Counts the base level: 0 and 1 both mean one level. */
  readonly numMipLevels?: number;
  /** Above 1, a multisample image, which is read-only. In `data` the samples of a pixel lie side by side. */
  readonly numSamples?: number;
  /** Copied before the call returns. Without it the image starts as zeros. */
  readonly data?: HostData;
  /** The layout of `data` or `buffer`, in bytes. 0 means tightly packed. */
  readonly rowPitch?: number;
  readonly slicePitch?: number;
  /** Makes a 1D buffer image, or a 2D image, that shares this buffer's storage. */
  readonly buffer?: Buffer;
  /** Makes a 2D image that shares this one's storage under another order: sRGBA for RGBA, or DEPTH for R. */
  readonly image?: Image;
}

const SIZES = ['width', 'height', 'depth', 'arraySize'] as const;
const IMAGE_OPTIONS = [
  ...(['format', 'type', ...SIZES, 'numMipLevels', 'numSamples'] as const),
  ...(['data', 'rowPitch', 'slicePitch', 'buffer', 'image', ...MEMORY_OPTIONS] as const),
];

/** OpenCL API, "Compatible Image Channel Orders": the order of a view, and that of the image under it. */
const VIEWS: Partial<Record<ChannelOrder, ChannelOrder>> = {
  sRGBA: 'RGBA',
  RGBA: 'sRGBA',
  sBGRA: 'BGRA',
  BGRA: 'sBGRA',
  sRGBx: 'RGBx',
  RGBx: 'sRGBx',
  DEPTH: 'R',
};

/**
 * What a new object holds without `data`. The C API takes `anything`, or says that it is `about to be written` whole,
 * which lets an image have the pitches of its data.
 */
export type FirstContents = 'zeros' | 'anything' | 'about to be written';

export function createBuffer(session: Session, options: BufferOptions, contents: FirstContents = 'zeros'): Buffer {
  session.assertAlive();
  knownOptions('createBuffer', options, ['size', 'data', ...MEMORY_OPTIONS]);
  const data = options.data === undefined ? undefined : bytesOf('data', options.data, 'CL_INVALID_HOST_PTR');
  const size = wholeNumber(
    'size',
    options.size ?? data?.length ?? 0,
    'CL_INVALID_BUFFER_SIZE',
    session.validates ? 1 : 0,
  );
  if (data) assertHolds('data', data, size, 'CL_INVALID_HOST_PTR');
  const { maxObjectBytes } = session.backend.limits;
  if (session.validates && size > maxObjectBytes) {
    throw new OpenClError('CL_INVALID_BUFFER_SIZE', `${size} bytes exceed the device limit of ${maxObjectBytes}`);
  }
  const request = memoryRequest(session, 'buffer', options);
  const handle = session.backend.createBuffer({
    ...request,
    size,
    data: data?.subarray(0, size),
    uninitialized: contents !== 'zeros',
  });
  return new Buffer(session, handle, request, size);
}

export function createImage(session: Session, options: ImageOptions, contents: FirstContents = 'zeros'): Image {
  session.assertAlive();
  knownOptions('createImage', options, IMAGE_OPTIONS);
  const { buffer, image } = options;
  if (buffer !== undefined) MemoryObject.assertLive(session, 'buffer', buffer, 'buffer');
  if (image !== undefined) MemoryObject.assertLive(session, 'image', image, 'image');
  const data = options.data === undefined ? undefined : bytesOf('data', options.data, 'CL_INVALID_HOST_PTR');
  const given = {
    ...options,
    type: options.type ?? (buffer && options.height === undefined ? '1d_buffer' : undefined),
  };
  const descriptor = session.validates ? imageDescriptor(given) : uncheckedDescriptor(given);
  const access = options.access ?? (descriptor.numSamples > 1 ? 'read_only' : undefined);
  const request = memoryRequest(session, 'image', { ...options, access }, buffer ?? image);

  const { width, height, depth, arraySize, numSamples } = descriptor;
  const rowBytes =
    width * numSamples * (session.validates ? elementSize(descriptor.format) : assumedSize(descriptor.format));
  const givenRow = wholeNumber('rowPitch', options.rowPitch ?? 0, 'CL_INVALID_IMAGE_DESCRIPTOR');
  const givenSlice = wholeNumber('slicePitch', options.slicePitch ?? 0, 'CL_INVALID_IMAGE_DESCRIPTOR');
  const rowPitch = givenRow || image?.info().rowPitch || rowBytes;
  const pitches = { rowPitch, slicePitch: (hasSlices(descriptor.type) && givenSlice) || rowPitch * height };

  if (session.validates) {
    checkSize(descriptor, session.backend.limits);
    checkStorage(options, descriptor, data !== undefined || contents === 'about to be written');
    checkPitches(descriptor, pitches);
    if (buffer) checkOverBuffer(descriptor, pitches, buffer, session.backend.limits);
    if (image) checkOverImage(descriptor, pitches, image);
    if (!session.backend.supportsFormat(descriptor.format, descriptor.type, request.access)) {
      const what = `${request.access} ${descriptor.type} images of ${formatName(descriptor.format)}`;
      throw new OpenClError('CL_IMAGE_FORMAT_NOT_SUPPORTED', `${session.backend.device.name} has no ${what}`);
    }
  }
  // A driver cannot know where the array ends, so this is checked in a pass-through context too.
  if (data) assertHolds('data', data, spanBytes(rowBytes, height, depth * arraySize, pitches), 'CL_INVALID_HOST_PTR');

  const counts = { numMipLevels: options.numMipLevels ?? 0, numSamples: options.numSamples ?? 0 };
  const handle = session.backend.createImage({
    ...request,
    ...pitches,
    ...(session.validates
      ? { descriptor }
      : { descriptor: { ...descriptor, ...counts }, givenPitches: [givenRow, givenSlice] }),
    data,
    uninitialized: contents !== 'zeros',
    buffer: buffer?.handle,
    image: image?.handle,
  });
  return new Image(session, handle, request, descriptor, { ...pitches, ...counts }, buffer ?? image);
}

export function adoptImage(session: Session, handle: Resource, given: ImageDescriptor, options: MemoryOptions): Image {
  session.assertAlive();
  knownOptions('adoptImage', options, MEMORY_OPTIONS);
  const descriptor = imageDescriptor(given);
  const { rowPitchBytes: rowPitch, slicePitchBytes: slicePitch } = levelLayout(descriptor);
  const count = (value: number): number => (value > 1 ? value : 0);
  const counts = { numMipLevels: count(descriptor.numMipLevels), numSamples: count(descriptor.numSamples) };
  const request = memoryRequest(session, 'image', options);
  return new Image(session, handle, request, descriptor, { rowPitch, slicePitch, ...counts });
}

/** The descriptor as given, legal or not, for a driver to judge. */
function uncheckedDescriptor(given: ImageOptions): ImageDescriptor {
  const ones = Object.fromEntries(
    SIZES.map((name) => [name, given[name] === undefined ? undefined : given[name] || 1]),
  );
  const type = given.type ?? imageDescriptor({ ...ones, width: 1, format: { order: 'R', type: 'FLOAT' } }).type;
  const size = (name: (typeof SIZES)[number], used: boolean): number =>
    used ? wholeNumber(name, given[name] ?? 0, 'CL_INVALID_IMAGE_SIZE') : 1;
  return {
    type,
    format: given.format,
    width: size('width', true),
    height: size('height', spatialAxes(type) > 1),
    depth: size('depth', type === '3d'),
    arraySize: size('arraySize', isArrayType(type)),
    numMipLevels: given.numMipLevels || 1,
    numSamples: given.numSamples || 1,
  };
}

/** An illegal format has no size, so take the largest that a driver might give it. */
function assumedSize(format: ImageFormat): number {
  return isLegalFormat(format) ? elementSize(format) : 16;
}

function checkSize(descriptor: ImageDescriptor, limits: Limits): void {
  const { type } = descriptor;
  const most = {
    width:
      type === '3d'
        ? limits.image3dMaxWidth
        : type === '1d_buffer'
          ? limits.imageMaxBufferSize
          : limits.image2dMaxWidth,
    height: type === '3d' ? limits.image3dMaxHeight : limits.image2dMaxHeight,
    depth: limits.image3dMaxDepth,
    arraySize: limits.imageMaxArraySize,
  };
  for (const name of SIZES) {
    if (descriptor[name] <= most[name]) continue;
    throw new OpenClError(
      'CL_INVALID_IMAGE_SIZE',
      `${name} ${descriptor[name]} exceeds the device limit of ${most[name]}`,
    );
  }
  const bytes = imageSizeBytes(descriptor);
  if (bytes > limits.maxObjectBytes) {
    const detail = `the image needs ${bytes} bytes, and the device's largest object has ${limits.maxObjectBytes}`;
    throw new OpenClError('CL_MEM_OBJECT_ALLOCATION_FAILURE', detail);
  }
}

function checkStorage(
  options: ImageOptions,
  { type, numMipLevels, numSamples }: ImageDescriptor,
  hasData: boolean,
): void {
  const { buffer, image, rowPitch, slicePitch } = options;
  const parent = buffer ?? image;
  if (parent && hasData) throw new OpenClError('CL_INVALID_VALUE', `an image over another object takes no data`);
  if (numSamples > 1 && (options.access ?? 'read_only') !== 'read_only') {
    throw new OpenClError('CL_INVALID_VALUE', `a multisample image is read_only, not ${options.access}`);
  }
  if (buffer && image) throw badDescriptor('give buffer or image, not both');
  if (type === '1d_buffer' && !buffer) throw badDescriptor('a 1d_buffer image needs a buffer');
  if (buffer && type !== '1d_buffer' && type !== '2d')
    throw badDescriptor(`an image over a buffer is 1d_buffer or 2d, not ${type}`);
  if (parent && numMipLevels * numSamples > 1)
    throw badDescriptor('an image over another object has one level and one sample');
  if (hasData && numMipLevels > 1)
    throw badDescriptor('a mipmapped image takes no data; create it, then write each level');
  if (!hasData && !parent && (rowPitch || slicePitch)) {
    throw badDescriptor(
      `rowPitch ${rowPitch ?? 0} and slicePitch ${slicePitch ?? 0} must be 0 without data or a buffer`,
    );
  }
}

/** A row pitch is a whole number of pixels or, as a camera pads RAW rows to any length, of bytes. */
function pitchUnit(descriptor: ImageDescriptor): number {
  const { pixelBytes } = levelLayout(descriptor);
  return Number.isInteger(pixelBytes) ? pixelBytes : 1;
}

function checkPitches(descriptor: ImageDescriptor, { rowPitch, slicePitch }: Pitches): void {
  const { rowPitchBytes, height } = levelLayout(descriptor);
  const unit = pitchUnit(descriptor);
  if (rowPitch < rowPitchBytes || rowPitch % unit !== 0) {
    throw badDescriptor(`rowPitch ${rowPitch} must be at least ${rowPitchBytes} and a multiple of ${unit}`);
  }
  if (slicePitch < rowPitch * height || slicePitch % rowPitch !== 0) {
    throw badDescriptor(`slicePitch ${slicePitch} must be at least ${rowPitch * height} and a multiple of ${rowPitch}`);
  }
}

function checkOverBuffer(descriptor: ImageDescriptor, { rowPitch }: Pitches, buffer: Buffer, limits: Limits): void {
  const { sizeBytes, height } = levelLayout(descriptor);
  const alignment = pitchUnit(descriptor) * Math.max(1, limits.imagePitchAlignment);
  if (descriptor.type === '2d' && rowPitch % alignment !== 0) {
    const detail = `the row pitch of an image over a buffer is a multiple of ${alignment} bytes here, not ${rowPitch}`;
    throw new OpenClError('CL_INVALID_IMAGE_FORMAT_DESCRIPTOR', detail);
  }
  const needed = descriptor.type === '2d' ? rowPitch * height : sizeBytes;
  if (needed > buffer.size) {
    throw new OpenClError(
      'CL_INVALID_IMAGE_SIZE',
      `the image needs ${needed} bytes, and the buffer has ${buffer.size}`,
    );
  }
}

function checkOverImage({ type, format, width, height }: ImageDescriptor, { rowPitch }: Pitches, parent: Image): void {
  const plain = type === '2d' && parent.type === '2d' && parent.numMipLevels * parent.numSamples === 1;
  if (!plain) throw badDescriptor('only a 2d image can lie over another, and both have one level and one sample');
  const compatible = format.order === parent.format.order || VIEWS[format.order] === parent.format.order;
  if (!compatible || format.type !== parent.format.type) {
    const detail = `an image of ${formatName(format)} cannot lie over one of ${formatName(parent.format)}`;
    throw new OpenClError('CL_INVALID_IMAGE_FORMAT_DESCRIPTOR', detail);
  }
  const shape = `${width}x${height} with row pitch ${rowPitch}`;
  const parentShape = `${parent.width}x${parent.height} with row pitch ${parent.info().rowPitch}`;
  if (shape !== parentShape) throw badDescriptor(`the image is ${shape}, and the one under it ${parentShape}`);
}

function badDescriptor(detail: string): OpenClError {
  return new OpenClError('CL_INVALID_IMAGE_DESCRIPTOR', detail);
}
