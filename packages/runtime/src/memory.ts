/** Buffers and images: their identity, lifetime and access rules. What is done to their contents is in `queue.ts`. */
import {
  elementSize,
  type ImageDescriptor,
  type ImageFormat,
  type ImageType,
  isArrayType,
  OpenClError,
  spatialAxes,
} from '@texelcl/formats';
import type { Access, HostAccess, ImageInfo, MemoryRequest, Resource } from './backend';
import { describeValue, knownOptions, oneOf, wholeNumber } from './checks';
import type { Context } from './context';
import type { Session } from './session';

export interface MemoryOptions {
  /** What kernels may do with it. The default is `read_write`, or the parent's. */
  readonly access?: Access;
  /** What the host may do with it. The default is `read_write`, or the parent's. */
  readonly hostAccess?: HostAccess;
  /** Its name in errors and in the device's tools. */
  readonly label?: string;
}

export const MEMORY_OPTIONS = ['access', 'hostAccess', 'label'] as const;
export const ACCESSES: readonly Access[] = ['read_write', 'read_only', 'write_only'];

/** Completes the options of a new object, which may have no more rights than the parent whose storage it shares. */
export function memoryRequest(
  session: Session,
  kind: 'buffer' | 'image',
  options: MemoryOptions,
  parent?: MemoryObject,
): MemoryRequest {
  const request = {
    label: options.label ?? kind,
    access: oneOf('access', options.access ?? parent?.access ?? 'read_write', ACCESSES),
    hostAccess: oneOf('hostAccess', options.hostAccess ?? parent?.hostAccess ?? 'read_write', [...ACCESSES, 'none']),
  };
  if (!parent || !session.validates) return request;
  for (const right of ['access', 'hostAccess'] as const) {
    if (parent[right] === 'read_write' || request[right] === parent[right] || request[right] === 'none') continue;
    throw new OpenClError('CL_INVALID_VALUE', `${right} is ${request[right]}, but the parent's is ${parent[right]}`);
  }
  return request;
}

export abstract class MemoryObject implements Disposable {
  abstract readonly kind: 'buffer' | 'image';
  readonly label: string;
  readonly access: Access;
  readonly hostAccess: HostAccess;
  /** The back end's own object, for that back end's extensions. */
  readonly handle: Resource;
  /** The object whose storage this one shares. */
  readonly parent: Buffer | Image | undefined;
  /** @internal Called when no command and no other object uses it any more. */
  onFreed: (() => void) | undefined;
  readonly #session: Session;
  /** One for the application, and one for each live object that shares the storage. */
  #references = 1;
  #disposed = false;
  #suspension: string | undefined;

  /** @internal */
  constructor(session: Session, handle: Resource, request: MemoryRequest, parent?: Buffer | Image) {
    this.#session = session;
    this.handle = session.own(handle);
    this.label = request.label;
    this.access = request.access;
    this.hostAccess = request.hostAccess;
    this.parent = parent;
    if (parent) parent.#references++;
  }

  get context(): Context {
    return this.#session.context;
  }

  /** @internal */
  get session(): Session {
    return this.#session;
  }

  /**
   * Until `resume`, every new command that uses this object throws `CL_INVALID_OPERATION` with `reason`. This guards
   * an object while another API has its contents.
   */
  suspend(reason: string): void {
    this.#suspension = reason;
  }

  resume(): void {
    this.#suspension = undefined;
  }

  /** Frees the storage once queued work, and any object that shares it, is done with it. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #release(): void {
    if (--this.#references > 0) return;
    this.#session.release(this.handle, () => {
      this.onFreed?.();
      if (this.parent) this.parent.#release();
    });
  }

  /** @internal Throws unless `value` is a live object of this kind and context. `role` names it in the error. */
  static assertLive(session: Session, role: string, value: MemoryObject, kind?: 'buffer' | 'image'): void {
    session.assertOpen();
    if (!(value instanceof MemoryObject) || (kind && value.kind !== kind)) {
      const wanted = kind === 'image' ? 'an Image' : kind ? 'a Buffer' : 'a Buffer or an Image';
      throw new OpenClError('CL_INVALID_MEM_OBJECT', `${role} must be ${wanted}, not ${describeValue(value)}`);
    }
    if (value.#session !== session) throw new OpenClError('CL_INVALID_CONTEXT', `${role} belongs to another context`);
    if (value.#disposed) throw new OpenClError('CL_INVALID_MEM_OBJECT', `${role} has been disposed`);
  }

  /** @internal As `assertLive`, for an object that a command is about to use. */
  static assertUsable(session: Session, role: string, value: MemoryObject, kind?: 'buffer' | 'image'): void {
    MemoryObject.assertLive(session, role, value, kind);
    for (let owner: MemoryObject | undefined = value; owner; owner = owner.parent) {
      if (owner.#suspension !== undefined)
        throw new OpenClError('CL_INVALID_OPERATION', `${role}: ${owner.#suspension}`);
    }
  }
}

export interface SubBufferOptions extends MemoryOptions {
  /** In bytes, and a multiple of `limits.subBufferAlignmentBytes`. */
  readonly offset: number;
  /** In bytes. The default is the rest of the buffer. */
  readonly size?: number;
}

export class Buffer extends MemoryObject {
  readonly kind = 'buffer';
  /** In bytes. */
  readonly size: number;
  /** Where a sub-buffer starts in its parent, in bytes. */
  readonly offset: number;

  /** @internal */
  constructor(session: Session, handle: Resource, request: MemoryRequest, size: number, parent?: Buffer, offset = 0) {
    super(session, handle, request, parent);
    this.size = size;
    this.offset = offset;
  }

  /** A buffer that shares part of this one's storage. */
  subBuffer(options: SubBufferOptions): Buffer {
    const { session } = this;
    MemoryObject.assertLive(session, 'the buffer', this);
    session.assertAlive();
    knownOptions('subBuffer', options, ['offset', 'size', ...MEMORY_OPTIONS]);
    const offset = wholeNumber('offset', options.offset);
    const size = wholeNumber('size', options.size ?? Math.max(0, this.size - offset), 'CL_INVALID_BUFFER_SIZE');
    if (session.validates) {
      const alignment = session.backend.limits.subBufferAlignmentBytes;
      if (this.parent) throw new OpenClError('CL_INVALID_MEM_OBJECT', 'a sub-buffer cannot have sub-buffers');
      assertInside(this, offset, size);
      wholeNumber('size', size, 'CL_INVALID_BUFFER_SIZE', 1);
      if (offset % alignment !== 0) {
        throw new OpenClError('CL_MISALIGNED_SUB_BUFFER_OFFSET', `offset ${offset} is not a multiple of ${alignment}`);
      }
    }
    const request = memoryRequest(session, 'buffer', options, this);
    const handle = session.backend.createSubBuffer(this.handle, offset, size, request);
    return new Buffer(session, handle, request, size, this, offset);
  }
}

export function assertInside(buffer: Buffer, offset: number, size: number): void {
  if (offset + size <= buffer.size) return;
  throw new OpenClError(
    'CL_INVALID_VALUE',
    `${size} bytes at offset ${offset} pass the end of a buffer of ${buffer.size}`,
  );
}

/** What `info` repeats from the image's creation. */
type CreationValues = Pick<ImageInfo, 'rowPitch' | 'slicePitch' | 'numMipLevels' | 'numSamples'>;

export class Image extends MemoryObject implements ImageDescriptor {
  readonly kind = 'image';
  /** The fields below, as plain data. Sizes that the type does not use are 1. */
  readonly descriptor: ImageDescriptor;
  readonly type: ImageType;
  readonly format: ImageFormat;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly arraySize: number;
  readonly numMipLevels: number;
  readonly numSamples: number;
  readonly #created: CreationValues;

  /** @internal */
  constructor(
    session: Session,
    handle: Resource,
    request: MemoryRequest,
    descriptor: ImageDescriptor,
    created: CreationValues,
    parent?: Buffer | Image,
  ) {
    super(session, handle, request, parent);
    this.descriptor = descriptor;
    this.type = descriptor.type;
    this.format = descriptor.format;
    this.width = descriptor.width;
    this.height = descriptor.height;
    this.depth = descriptor.depth;
    this.arraySize = descriptor.arraySize;
    this.numMipLevels = descriptor.numMipLevels;
    this.numSamples = descriptor.numSamples;
    this.#created = created;
  }

  /** The answers of `clGetImageInfo`. */
  info(): ImageInfo {
    const { session, type, format } = this;
    MemoryObject.assertLive(session, 'the image', this);
    if (session.driver) return session.driver.imageInfo(this.handle);
    return {
      format,
      elementSize: Math.ceil(elementSize(format)),
      ...this.#created,
      slicePitch: hasSlices(type) ? this.#created.slicePitch : 0,
      width: this.width,
      height: spatialAxes(type) > 1 ? this.height : 0,
      depth: type === '3d' ? this.depth : 0,
      arraySize: isArrayType(type) ? this.arraySize : 0,
    };
  }
}

export function hasSlices(type: ImageType): boolean {
  return type === '3d' || isArrayType(type);
}
