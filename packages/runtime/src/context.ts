import {
  ALL_FORMATS,
  formatInfo,
  IMAGE_TYPES,
  type ImageDescriptor,
  type ImageFormat,
  type ImageType,
  isLegalFormat,
  OpenClError,
  type SamplerState,
  spatialAxes,
} from '@texelcl/formats';
import type { Backend, CheckReport, DeviceInfo, ImageUse, Limits, Resource } from './backend';
import { describeValue, knownOptions, oneOf } from './checks';
import { adoptImage, type BufferOptions, createBuffer, createImage, type ImageOptions } from './create-memory';
import { ACCESSES, type Buffer, type Image, type MemoryOptions } from './memory';
import {
  type BuildSettings,
  buildProgram,
  type LinkOptions,
  linkProgram,
  type Program,
  type ProgramPart,
  type ProgramSource,
} from './program';
import { Queue, type QueueOptions } from './queue';
import { Sampler } from './sampler';
import { Session } from './session';
import { QueueState } from './ticket';

export interface ContextOptions {
  /**
   * Leaves validation, mapping and queries to a native driver, so that its own codes and answers are seen. A call that
   * the driver should refuse and does not can then crash the process. On texelcl's own devices nothing changes, since
   * the runtime is their driver.
   */
  readonly passThrough?: boolean;
  /** Gets the `printf` output of each launch. The default writes it to the console. */
  readonly onPrintf?: (text: string) => void;
  /** Gets each finding of the checker. They are on the launch's event too. */
  readonly onReport?: (report: CheckReport) => void;
}

/** The context takes over the back end, and disposes of it with itself. */
export function createContext(backend: Backend, options: ContextOptions = {}): Context {
  if (typeof backend?.submit !== 'function') {
    const hint = backend instanceof Promise ? '; await it first' : '';
    throw new OpenClError('CL_INVALID_DEVICE', `createContext takes a back end, not ${describeValue(backend)}${hint}`);
  }
  knownOptions('createContext', options, ['passThrough', 'onPrintf', 'onReport']);
  return new Context(backend, options);
}

/** A device, its objects and its queues. Contexts are independent, and refuse each other's objects. */
export class Context implements AsyncDisposable {
  readonly backend: Backend;
  readonly device: DeviceInfo;
  readonly limits: Limits;
  readonly queue: Queue;
  /** Resolves if the device is lost, with the `CL_DEVICE_NOT_AVAILABLE` error that everything then fails with. */
  readonly lost: Promise<OpenClError>;
  readonly #session: Session;

  /** @internal */
  constructor(backend: Backend, options: ContextOptions) {
    const { passThrough = false, onPrintf = printToConsole, onReport = () => {} } = options;
    this.#session = new Session(this, backend, passThrough, { onPrintf, onReport });
    this.backend = backend;
    this.device = backend.device;
    this.limits = backend.limits;
    this.queue = new Queue(this.#session, this.#session.queue);
    this.lost = this.#session.lost;
  }

  /** Another queue. The commands of different queues keep an order only through their wait lists. */
  createQueue(options: QueueOptions = {}): Queue {
    this.#session.assertOpen();
    knownOptions('createQueue', options, ['outOfOrder']);
    return new Queue(this.#session, new QueueState(options.outOfOrder ?? false));
  }

  createBuffer(options: BufferOptions): Buffer {
    return createBuffer(this.#session, options);
  }

  createImage(options: ImageOptions): Image {
    return createImage(this.#session, options);
  }

  /** The defaults are OpenCL's: normalised coordinates, `clamp` addressing and the nearest texel. */
  createSampler(options: Partial<SamplerState> = {}): Sampler {
    return new Sampler(this.#session, options);
  }

  /** For a back end's extensions: makes an image of an object that the back end has made, such as one round a `GPUTexture`. */
  adoptImage(handle: Resource, descriptor: ImageDescriptor, options: MemoryOptions = {}): Image {
    return adoptImage(this.#session, handle, descriptor, options);
  }

  /** Several sources form one program, in order. Rejects with `CL_BUILD_PROGRAM_FAILURE` and every error found. */
  buildProgram(source: ProgramSource | readonly ProgramSource[], options: BuildSettings = {}): Promise<Program> {
    return buildProgram(this.#session, source, options);
  }

  /** Compiles each part alone, with its own macros and `static` names, and links them into one program. */
  linkProgram(parts: readonly ProgramPart[], options: LinkOptions = {}): Promise<Program> {
    return linkProgram(this.#session, parts, options);
  }

  supportsFormat(format: ImageFormat, imageType: ImageType = '2d', use: ImageUse = 'read_write'): boolean {
    this.#session.assertOpen();
    oneOf('the image type', imageType, IMAGE_TYPES);
    oneOf('the use', use, [...ACCESSES, 'kernel_read_write']);
    if (!isLegalFormat(format)) return false;
    if (this.#session.validates && formatInfo(format).depth && spatialAxes(imageType) !== 2) return false;
    return this.backend.supportsFormat(format, imageType, use);
  }

  supportedFormats(imageType?: ImageType, use?: ImageUse): ImageFormat[] {
    return ALL_FORMATS.filter((format) => this.supportsFormat(format, imageType, use));
  }

  /** Waits for queued work, then frees every object and the back end. A command that still waits for a promise fails. */
  dispose(): Promise<void> {
    return this.#session.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose();
  }

  /** @internal */
  get session(): Session {
    return this.#session;
  }
}

function printToConsole(text: string): void {
  console.log(text.replace(/\n$/, ''));
}
