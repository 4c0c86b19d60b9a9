import { OpenClError } from '@texelcl/formats';
import type { Buffer, Context, Event, Image } from '@texelcl/runtime';
import { CanvasBridge } from './canvas-bridge';
import { contextLost, finished, signalled } from './fence';
import type { GlPicture } from './gl-picture';
import {
  inspectBuffer,
  inspectRenderbuffer,
  inspectTexture,
  type RenderbufferOptions,
  type SharedOptions,
  type TextureOptions,
} from './inspect';
import { bufferLink, handOver, imageLink, type Link, type Parcel } from './links';
import { Workshop } from './workshop';

/** The answers of `clGetGLObjectInfo`. A face of a cube map is a `texture2d`. */
export interface GlObjectInfo {
  readonly type: 'buffer' | 'renderbuffer' | 'texture2d' | 'texture3d' | 'texture2d_array';
  readonly object: WebGLBuffer | WebGLRenderbuffer | WebGLTexture;
}

/** The answers of `clGetGLTextureInfo`: the target and level as they were given. */
export interface GlTextureInfo {
  readonly target: GLenum;
  readonly level: number;
  readonly numSamples: number;
}

type Memory = Buffer | Image;

interface Shared {
  readonly memory: Memory;
  readonly link: Link;
  readonly info: GlObjectInfo;
  readonly texture?: GlTextureInfo;
  acquired: boolean;
  /** Releases that have not yet reached GL. */
  deliveries: number;
  /** Why the back end could not take the contents of the last acquire. */
  failure?: unknown;
}

const NOT_ACQUIRED = 'it is shared with WebGL, and has to be acquired first';
const OBJECT_TYPES = {
  '2D': 'texture2d',
  CUBE_MAP: 'texture2d',
  '3D': 'texture3d',
  '2D_ARRAY': 'texture2d_array',
} as const;

/** Lets the kernels of `context` work on the objects of `gl`. Neither is taken over. */
export function createGlSharing(context: Context, gl: WebGL2RenderingContext): GlSharing {
  if (typeof gl?.fenceSync !== 'function') {
    throw new OpenClError('CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR', `expected a WebGL2 context, not ${String(gl)}`);
  }
  if (gl.isContextLost()) throw contextLost();
  if (!context?.queue)
    throw new OpenClError('CL_INVALID_CONTEXT', `expected a texelcl context, not ${String(context)}`);
  return new GlSharing(context, gl);
}

/**
 * `cl_khr_gl_sharing` for one context and one WebGL2 context. No call changes GL's state or depends on it. Dispose of
 * shared images and buffers as of any other; their GL objects stay the application's.
 */
export class GlSharing implements Disposable {
  readonly #context: Context;
  readonly #gl: WebGL2RenderingContext;
  readonly #workshop: Workshop;
  readonly #bridge: CanvasBridge;
  readonly #shared = new WeakMap<Memory, Shared>();
  #lastEvent: Event | undefined;
  #lost = false;
  #disposed = false;
  readonly #onLoss = (): void => {
    this.#lost = true;
  };

  /** @internal */
  constructor(context: Context, gl: WebGL2RenderingContext) {
    this.#context = context;
    this.#gl = gl;
    this.#workshop = new Workshop(gl);
    this.#bridge = new CanvasBridge(this.#workshop, context.backend);
    gl.canvas.addEventListener('webglcontextlost', this.#onLoss);
  }

  /** `clCreateFromGLTexture`. The format and size that `options` state are checked against the texture. */
  imageFromTexture(texture: WebGLTexture, options: TextureOptions): Image {
    this.#assertOpen();
    if (!options)
      throw new OpenClError(
        'CL_INVALID_VALUE',
        "imageFromTexture needs the texture's internalFormat, width and height",
      );
    const levels = inspectTexture(this.#workshop, texture, options);
    const [{ kind, target }] = levels;
    const info = { type: OBJECT_TYPES[kind], object: texture };
    return this.#shareImage(levels, options, info, { target, level: options.level ?? 0, numSamples: 1 });
  }

  /** `clCreateFromGLRenderbuffer`. */
  imageFromRenderbuffer(renderbuffer: WebGLRenderbuffer, options: RenderbufferOptions = {}): Image {
    this.#assertOpen();
    const picture = inspectRenderbuffer(this.#workshop, renderbuffer, options);
    const access = picture.multisampled ? 'read_only' : options.access;
    return this.#shareImage([picture], { ...options, access }, { type: 'renderbuffer', object: renderbuffer });
  }

  /** `clCreateFromGLBuffer`. */
  bufferFromBuffer(buffer: WebGLBuffer, { access, label = 'GL buffer' }: SharedOptions = {}): Buffer {
    this.#assertOpen();
    const { size, indices } = inspectBuffer(this.#workshop, buffer);
    const memory = this.#context.createBuffer({ size, access, label });
    this.#register(memory, bufferLink(this.#workshop, memory, buffer, indices), { type: 'buffer', object: buffer });
    return memory;
  }

  objectInfo(memory: Memory): GlObjectInfo {
    return this.#find(memory).info;
  }

  textureInfo(image: Image): GlTextureInfo {
    const { texture, info } = this.#find(image);
    if (texture) return texture;
    throw new OpenClError('CL_INVALID_GL_OBJECT', `${image.label} was made from a ${info.type}, not a texture`);
  }

  /** Hands objects to the queue. Later commands see all that GL has been told to do so far. */
  acquire(objects: readonly Memory[]): Event {
    const entries = this.#entries(objects, false);
    const incoming = entries.filter(({ memory }) => memory.access !== 'write_only');
    const capture = (): { parcels: Parcel[][]; ready: Promise<void> } => {
      const parcels = incoming.map(({ link }) => link.capture());
      const ready = incoming.length > 0 ? finished(this.#gl) : Promise.resolve();
      // The queue may be busy, and listen only later.
      ready.catch(() => {});
      return { parcels, ready };
    };
    let captured: ReturnType<typeof capture> | undefined;
    const task = async (): Promise<void> => {
      if (!captured) this.#assertIntact(incoming);
      captured ??= capture();
      await captured.ready;
      for (const [index, entry] of incoming.entries()) await this.#unpack(entry, captured.parcels[index]);
    };
    const event = this.#enqueue('acquire', entries, task, true);
    // Behind a busy queue the copy starts now, unless GL has yet to receive the contents of a release.
    if (event.status === 'pending' && incoming.every(({ deliveries }) => deliveries === 0)) captured ??= capture();
    return event;
  }

  /**
   * Hands objects back. GL may use those that kernels can write once the event is done, and the others at once. The
   * event fails, and GL is left as it was, if a command before it has failed.
   */
  release(objects: readonly Memory[]): Event {
    const entries = this.#entries(objects, true);
    const outgoing = entries.filter(({ memory }) => memory.access !== 'read_only');
    const earlier = outgoing.length > 0 ? this.#context.queue.finish() : undefined;
    earlier?.catch(() => {});
    const check = async (entry: Shared): Promise<void> => {
      await earlier;
      for (const { failure } of entries) if (failure) throw failure;
      this.#assertIntact([entry]);
    };
    const task = async (): Promise<void> => {
      try {
        for (const entry of outgoing) await entry.link.deliver(() => check(entry));
      } finally {
        for (const entry of outgoing) entry.deliveries--;
      }
    };
    const event = this.#enqueue('release', entries, task, false);
    for (const entry of outgoing) entry.deliveries++;
    return event;
  }

  /** `clCreateEventFromGLsyncKHR`. Commands queued after this wait for the fence too. */
  eventFromSync(sync: WebGLSync): Event {
    this.#assertOpen();
    if (!(sync instanceof WebGLSync && this.#gl.isSync(sync))) {
      throw new OpenClError('CL_INVALID_GL_OBJECT', `${String(sync)} is not a fence of this WebGL context`);
    }
    return this.#context.queue.enqueue('GL fence', () => signalled(this.#gl, sync));
  }

  /** Frees the GL objects that copies work with, once the last of them has ended. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    const free = (): void => {
      this.#gl.canvas.removeEventListener('webglcontextlost', this.#onLoss);
      if (!this.#lost) this.#workshop.dispose();
    };
    if (this.#lastEvent?.status === 'pending') this.#lastEvent.done.then(free, free);
    else free();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #shareImage(
    levels: readonly GlPicture[],
    options: SharedOptions,
    info: GlObjectInfo,
    texture?: GlTextureInfo,
  ): Image {
    const [{ kind, format, width, height, slices }] = levels;
    const shape =
      kind === '3D'
        ? ({ type: '3d', depth: slices } as const)
        : kind === '2D_ARRAY'
          ? ({ type: '2d_array', arraySize: slices } as const)
          : {};
    const label = options.label ?? `GL ${format.name} ${texture ? 'texture' : 'renderbuffer'}`;
    const image = this.#context.createImage({
      ...shape,
      format: format.image,
      width,
      height,
      numMipLevels: levels.length,
      access: options.access,
      label,
    });
    this.#register(image, imageLink(this.#workshop, this.#bridge, image, levels), info, texture);
    return image;
  }

  #register(memory: Memory, link: Link, info: GlObjectInfo, texture?: GlTextureInfo): void {
    memory.suspend(NOT_ACQUIRED);
    this.#shared.set(memory, { memory, link, info, texture, acquired: false, deliveries: 0 });
  }

  async #unpack(entry: Shared, parcels: readonly Parcel[]): Promise<void> {
    entry.failure = undefined;
    for (const { buffer, command } of parcels) {
      const data = this.#workshop.empty(buffer);
      this.#workshop.giveBack(buffer);
      if (this.#gl.isContextLost()) throw contextLost();
      await handOver(this.#context.backend, command(data), (error) => {
        entry.failure = error;
      });
    }
  }

  /** Queues a task, and leaves the objects `acquired` or not. If the runtime refuses one, nothing changes. */
  #enqueue(label: string, entries: readonly Shared[], task: () => Promise<void>, acquired: boolean): Event {
    const objects = entries.map(({ memory }) => memory);
    for (const memory of objects) memory.resume();
    try {
      this.#lastEvent = this.#context.queue.enqueue(label, task, objects);
      for (const entry of entries) entry.acquired = acquired;
      return this.#lastEvent;
    } finally {
      for (const entry of entries) if (!entry.acquired) entry.memory.suspend(NOT_ACQUIRED);
    }
  }

  #entries(objects: readonly Memory[], acquired: boolean): Shared[] {
    this.#assertOpen();
    if (!Array.isArray(objects))
      throw new OpenClError('CL_INVALID_VALUE', 'expected an array of shared images and buffers');
    const entries = [...new Set(objects)].map((memory) => this.#find(memory));
    for (const entry of entries) {
      if (entry.acquired === acquired) continue;
      throw new OpenClError(
        'CL_INVALID_OPERATION',
        `${entry.memory.label} is ${acquired ? 'not' : 'already'} acquired`,
      );
    }
    this.#assertIntact(entries);
    return entries;
  }

  #find(memory: Memory): Shared {
    const entry = this.#shared.get(memory);
    if (entry) return entry;
    if (memory?.kind !== 'image' && memory?.kind !== 'buffer') {
      throw new OpenClError('CL_INVALID_MEM_OBJECT', `expected a shared image or buffer, not ${String(memory)}`);
    }
    if (memory.context !== this.#context)
      throw new OpenClError('CL_INVALID_CONTEXT', `${memory.label} belongs to another context`);
    throw new OpenClError('CL_INVALID_GL_OBJECT', `${memory.label} was not made from a GL object by this sharing`);
  }

  #assertOpen(): void {
    if (this.#disposed) throw new OpenClError('CL_INVALID_CONTEXT', 'the GL sharing has been disposed');
    this.#assertIntact([]);
  }

  #assertIntact(entries: readonly Shared[]): void {
    if (this.#lost || this.#gl.isContextLost()) throw contextLost();
    const deleted = entries.find(({ link }) => link.isDeleted());
    if (deleted)
      throw new OpenClError('CL_INVALID_GL_OBJECT', `the GL object behind ${deleted.memory.label} has been deleted`);
  }
}
