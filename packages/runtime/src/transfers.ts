/** Validates reads, writes, fills and copies, and makes the back end's command for each. */
import { elementSize, formatInfo, formatName, OpenClError, packPixel, sameFormat } from '@texelcl/formats';
import type { Box, Command } from './backend';
import { bytesOf, describeValue, type HostData, knownOptions, wholeNumber } from './checks';
import { assertInside, type Buffer, type Image, MemoryObject } from './memory';
import {
  assertHolds,
  boxesOverlap,
  type HostPitches,
  hostLayout,
  REGION_OPTIONS,
  type Region,
  resolveBox,
  swapLayers,
} from './regions';
import type { Session } from './session';
import type { Waits } from './ticket';

/** In bytes. The default is everything from `offset` on. */
export interface ByteRange {
  readonly offset?: number;
  readonly size?: number;
}

export interface BufferCopyOptions extends Waits {
  readonly sourceOffset?: number;
  readonly targetOffset?: number;
  /** The default is the rest of the source. */
  readonly size?: number;
}

export interface ImageCopyOptions extends Waits {
  readonly sourceOrigin?: readonly number[];
  readonly targetOrigin?: readonly number[];
  /** The default is the rest of the source. */
  readonly region?: readonly number[];
  readonly sourceLevel?: number;
  readonly targetLevel?: number;
}

export interface ImageBufferCopyOptions extends Region, Waits {
  /** Where the tightly packed pixels start in the buffer, in bytes. */
  readonly offset?: number;
}

type Into = Waits & { readonly into?: HostData };
type Transfer = Extract<Command, { data: Uint8Array }>;

const MAX_PATTERN_BYTES = 128;
const HOST_IMAGE_OPTIONS = [...REGION_OPTIONS, 'rowPitch', 'slicePitch', 'after'] as const;

export function assertHostMay(memory: MemoryObject, action: 'read' | 'write'): void {
  const { hostAccess, label, session } = memory;
  if (!session.validates || hostAccess.includes(action)) return;
  throw new OpenClError(
    'CL_INVALID_OPERATION',
    `the host cannot ${action} ${label}, whose hostAccess is ${hostAccess}`,
  );
}

/** `role` names the object in errors. */
export function bufferRange(session: Session, role: string, buffer: Buffer, range: ByteRange): Required<ByteRange> {
  MemoryObject.assertUsable(session, role, buffer, 'buffer');
  const offset = wholeNumber('offset', range.offset ?? 0);
  const size = wholeNumber('size', range.size ?? Math.max(0, buffer.size - offset));
  if (session.validates) {
    assertInside(buffer, offset, size);
    wholeNumber('size', size, 'CL_INVALID_VALUE', 1);
  }
  return { offset, size };
}

export function imageBox(session: Session, role: string, image: Image, region: Region): Box {
  MemoryObject.assertUsable(session, role, image, 'image');
  if (session.validates && (image.numSamples > 1 || formatInfo(image.format).stencil)) {
    const kind = image.numSamples > 1 ? 'multisample' : 'DEPTH_STENCIL';
    throw new OpenClError('CL_INVALID_OPERATION', `${role} is a ${kind} image, which only kernels can reach`);
  }
  return resolveBox(image, region);
}

export function readBuffer(session: Session, buffer: Buffer, options: ByteRange & Into): Transfer {
  knownOptions('readBuffer', options, ['offset', 'size', 'into', 'after']);
  const into = options.into === undefined ? undefined : bytesOf('into', options.into);
  const { offset, size } = bufferRange(session, 'the buffer', buffer, {
    offset: options.offset,
    size: options.size ?? into?.length,
  });
  assertHostMay(buffer, 'read');
  if (into) assertHolds('into', into, size);
  return { kind: 'readBuffer', buffer: buffer.handle, offset, data: into?.subarray(0, size) ?? new Uint8Array(size) };
}

export function writeBuffer(
  session: Session,
  buffer: Buffer,
  data: HostData,
  options: Pick<ByteRange, 'offset'> & Waits,
): Command {
  knownOptions('writeBuffer', options, ['offset', 'after']);
  const bytes = bytesOf('data', data);
  const { offset } = bufferRange(session, 'the buffer', buffer, { offset: options.offset, size: bytes.length });
  assertHostMay(buffer, 'write');
  return { kind: 'writeBuffer', buffer: buffer.handle, offset, data: bytes };
}

export function fillBuffer(session: Session, buffer: Buffer, given: HostData, options: ByteRange & Waits): Command {
  knownOptions('fillBuffer', options, ['offset', 'size', 'after']);
  const { offset, size } = bufferRange(session, 'the buffer', buffer, options);
  const pattern = bytesOf('pattern', given).slice();
  if (session.validates && MAX_PATTERN_BYTES % pattern.length !== 0) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `the pattern has ${pattern.length} bytes; it must have a power of two up to ${MAX_PATTERN_BYTES}`,
    );
  }
  if (session.validates && (offset % pattern.length !== 0 || size % pattern.length !== 0)) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `offset ${offset} and size ${size} must be multiples of the pattern's ${pattern.length} bytes`,
    );
  }
  return { kind: 'fillBuffer', buffer: buffer.handle, offset, size, pattern };
}

export function copyBuffer(session: Session, source: Buffer, target: Buffer, options: BufferCopyOptions): Command {
  knownOptions('copyBuffer', options, ['sourceOffset', 'targetOffset', 'size', 'after']);
  const { offset: sourceOffset, size } = bufferRange(session, 'the source', source, {
    offset: options.sourceOffset,
    size: options.size,
  });
  const { offset: targetOffset } = bufferRange(session, 'the target', target, { offset: options.targetOffset, size });
  const distance = Math.abs(source.offset + sourceOffset - target.offset - targetOffset);
  if (session.validates && (source.parent ?? source) === (target.parent ?? target) && distance < size) {
    throw new OpenClError(
      'CL_MEM_COPY_OVERLAP',
      `source and target of ${size} bytes lie ${distance} apart in one buffer`,
    );
  }
  return { kind: 'copyBuffer', source: source.handle, sourceOffset, target: target.handle, targetOffset, size };
}

export function readImage(session: Session, image: Image, options: Region & HostPitches & Into): Transfer {
  knownOptions('readImage', options, [...HOST_IMAGE_OPTIONS, 'into']);
  const box = imageBox(session, 'the image', image, options);
  assertHostMay(image, 'read');
  const { pitches, spanBytes, paddedBytes } = hostLayout(image, box, options);
  const data = options.into === undefined ? new Uint8Array(paddedBytes) : bytesOf('into', options.into);
  assertHolds('into', data, spanBytes);
  return { kind: 'readImage', image: image.handle, box, data: data.subarray(0, paddedBytes), ...pitches };
}

export function writeImage(
  session: Session,
  image: Image,
  data: HostData,
  options: Region & HostPitches & Waits,
): Command {
  knownOptions('writeImage', options, HOST_IMAGE_OPTIONS);
  const box = imageBox(session, 'the image', image, options);
  assertHostMay(image, 'write');
  const { pitches, spanBytes, paddedBytes } = hostLayout(image, box, options);
  const bytes = bytesOf('data', data);
  assertHolds('data', bytes, spanBytes);
  return { kind: 'writeImage', image: image.handle, box, data: bytes.subarray(0, paddedBytes), ...pitches };
}

export function fillImage(
  session: Session,
  image: Image,
  given: number | ArrayLike<number>,
  options: Region & Waits,
): Command {
  knownOptions('fillImage', options, [...REGION_OPTIONS, 'after']);
  const box = imageBox(session, 'the image', image, options);
  const { depth, kind, name } = formatInfo(image.format);
  const color = typeof given === 'number' ? [given] : Array.from(given ?? []);
  if (!(color.length === 4 || (depth && color.length === 1)) || color.some((value) => typeof value !== 'number')) {
    const wanted = depth ? 'one number' : 'four numbers: red, green, blue and alpha';
    throw new OpenClError('CL_INVALID_VALUE', `the colour must be ${wanted}, not ${describeValue(given)}`);
  }
  const least = kind === 'i' ? -(2 ** 31) : 0;
  if (kind !== 'f' && color.some((value) => !Number.isInteger(value) || value < least || value >= least + 2 ** 32)) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `the colour for ${name} must fit ${kind === 'i' ? 'an int4' : 'a uint4'}, and [${color.join(', ')}] does not`,
    );
  }
  return { kind: 'fillImage', image: image.handle, box, pixel: packPixel(image.format, color), color };
}

export function copyImage(session: Session, source: Image, target: Image, options: ImageCopyOptions): Command {
  knownOptions('copyImage', options, ['sourceOrigin', 'targetOrigin', 'region', 'sourceLevel', 'targetLevel', 'after']);
  const sourceBox = imageBox(session, 'the source', source, {
    origin: options.sourceOrigin,
    region: options.region,
    level: options.sourceLevel,
  });
  MemoryObject.assertUsable(session, 'the target', target, 'image');
  if (session.validates && !sameFormat(source.format, target.format)) {
    throw new OpenClError(
      'CL_IMAGE_FORMAT_MISMATCH',
      `the source is ${formatName(source.format)}, and the target ${formatName(target.format)}`,
    );
  }
  const region = swapLayers(source, [sourceBox.width, sourceBox.height, sourceBox.depth]);
  const targetBox = imageBox(session, 'the target', target, {
    origin: options.targetOrigin,
    region,
    level: options.targetLevel,
  });
  if (session.validates && source === target && boxesOverlap(sourceBox, targetBox)) {
    throw new OpenClError(
      'CL_MEM_COPY_OVERLAP',
      `the source and target regions, of [${region.join(', ')}], overlap in one image`,
    );
  }
  return { kind: 'copyImage', source: source.handle, sourceBox, target: target.handle, targetBox };
}

export function copyWithBuffer(
  session: Session,
  kind: 'copyImageToBuffer' | 'copyBufferToImage',
  image: Image,
  buffer: Buffer,
  options: ImageBufferCopyOptions,
): Command {
  knownOptions(kind, options, [...REGION_OPTIONS, 'offset', 'after']);
  const box = imageBox(session, 'the image', image, options);
  const size = box.width * box.height * box.depth * elementSize(image.format);
  const { offset } = bufferRange(session, 'the buffer', buffer, { offset: options.offset, size });
  if (session.validates && image.type === '1d_buffer' && image.parent === buffer) {
    throw new OpenClError('CL_INVALID_MEM_OBJECT', 'the image lies over that very buffer');
  }
  return { kind, image: image.handle, box, buffer: buffer.handle, offset };
}
