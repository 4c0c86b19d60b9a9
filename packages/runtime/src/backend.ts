/**
 * The contract between the host API and a device.
 *
 * The runtime validates, packs arguments and fill colours, keeps commands in order, maps, and defers disposal. A back
 * end allocates, builds programs and carries out commands, and may take everything it is given to be valid.
 */
import type {
  KernelReflection,
  LanguageProfile,
  Optimization,
  PrintfOutput,
  ProgramReflection,
} from '@texelcl/compiler';
import type { ByteBox, ImageDescriptor, ImageFormat, ImageType, SamplerState, Strides } from '@texelcl/formats';

export type Size3 = readonly [number, number, number];

/** Something that a back end allocated. `dispose` is called once, after all work that uses it has ended. */
export interface Resource {
  dispose(): void;
}

/** `Buffer`, `Image` and `Kernel` are the back end's own objects, which the runtime only hands back. */
export interface Backend<Buffer extends Resource = Resource, Image extends Resource = Resource, Kernel = unknown> {
  readonly device: DeviceInfo;
  readonly limits: Limits;
  /** Resolves with the cause if the device is lost. The runtime then fails whatever is outstanding. */
  readonly lost: Promise<string>;
  /** Whether it takes a launch whose `local` does not divide `global`, for a kernel that `allowsPartialGroups`. */
  readonly runsPartialGroups?: boolean;

  supportsFormat(format: ImageFormat, imageType: ImageType, use: ImageUse): boolean;

  /** New memory is zero, or a copy of `data`, which is valid only during the call. */
  createBuffer(request: BufferRequest): Buffer;
  /** A window on `parent`, which is not itself a sub-buffer and outlives it. Offsets and sizes are in bytes. */
  createSubBuffer(parent: Buffer, offset: number, size: number, request: MemoryRequest): Buffer;
  createImage(request: ImageRequest<Buffer, Image>): Image;
  /** Rejects with the compiler's error, which reaches the caller unchanged. */
  buildProgram(request: ProgramRequest): Promise<BackendProgram<Kernel>>;
  /** Compiles the variant that this launch would need, and runs nothing. */
  prepare(launch: Launch<Buffer, Image, Kernel>): Promise<void>;

  /**
   * Takes the next command. Commands take effect in the order of these calls, with no further prompting: a back end
   * that batches them submits the batch by itself.
   *
   * Returning a promise holds back every later command until it settles, which is how to wait for a variant to compile
   * or for workers. Throwing or rejecting fails the command. Otherwise `outcome` must be settled, during the call or later.
   */
  submit(command: Command<Buffer, Image, Kernel>, outcome: Outcome): void | Promise<void>;

  /** A command that a back end need not have. It takes its place among the calls of `submit`, under the same rules. */
  copyBufferRect?(copy: RectCopy<Buffer>, outcome: Outcome): void | Promise<void>;

  /**
   * Faster ways than a 2D canvas to fill or draw level 0 of a 2D image. They are called in command order, and return
   * false to decline. Pixels are not premultiplied, and row 0 is the top.
   */
  uploadSource?(image: Image, source: WebSource): boolean;
  drawToCanvas?(image: Image, canvas: HTMLCanvasElement | OffscreenCanvas): boolean;
  /** As `drawToCanvas`, for a 2D image of 4-byte pixels, whose bytes become the canvas's RGBA as they are. */
  copyToCanvas?(image: Image, canvas: OffscreenCanvas): boolean;

  /** Present where a native driver checks calls for itself. Only then can a context skip the runtime's validation. */
  readonly driver?: Driver<Buffer, Image>;

  /** Called once, after every resource has been disposed. A borrowed device is left as it is. */
  dispose(): void | Promise<void>;
}

export interface DeviceInfo {
  readonly backend: 'webgpu' | 'cpu' | 'opencl';
  readonly name: string;
  readonly vendor: string;
  /** Whatever identifies the driver and its version. */
  readonly driver: string;
  /** What does the work: a software WebGPU adapter is a `cpu`. */
  readonly type: 'gpu' | 'cpu';
  /** The OpenCL version whose image model the device follows, such as `1.2` or `3.0`. */
  readonly version: string;
  readonly extensions: readonly string[];
}

/** What a back end cannot hide. Image sizes are in pixels; the 2D width also bounds 1D images and arrays. */
export interface Limits {
  readonly image2dMaxWidth: number;
  readonly image2dMaxHeight: number;
  readonly image3dMaxWidth: number;
  readonly image3dMaxHeight: number;
  readonly image3dMaxDepth: number;
  readonly imageMaxArraySize: number;
  readonly imageMaxBufferSize: number;
  /** The row pitch of a 2D image over a buffer is a multiple of this many pixels. */
  readonly imagePitchAlignment: number;
  readonly subBufferAlignmentBytes: number;
  readonly maxWorkGroupSize: number;
  readonly maxWorkItemSizes: Size3;
  readonly localMemoryBytes: number;
  readonly maxObjectBytes: number;
}

/** What kernels may do with a memory object. `read_write` allows one kernel to write it and another to read it. */
export type Access = 'read_only' | 'write_only' | 'read_write';
/** What the host may do with a memory object. Fills and copies ignore it. */
export type HostAccess = Access | 'none';
/** `kernel_read_write` asks whether one kernel can both read and write an image. */
export type ImageUse = Access | 'kernel_read_write';

export interface MemoryRequest {
  readonly label: string;
  readonly access: Access;
  readonly hostAccess: HostAccess;
  /** New memory need not be zero, as in OpenCL itself: it may hold what a disposed object of this back end did. */
  readonly uninitialized?: boolean;
}

export interface BufferRequest extends MemoryRequest {
  /** In bytes, and not always a multiple of 4. `data` has exactly this length. */
  readonly size: number;
  readonly data?: Uint8Array;
}

export interface ImageRequest<Buffer = Resource, Image = Resource> extends MemoryRequest, Pitches {
  /** In a pass-through context, the counts of levels and samples are as given, and 0 if they were not. */
  readonly descriptor: ImageDescriptor;
  /** Level 0, laid out by the pitches. The samples of a multisample pixel lie side by side. */
  readonly data?: Uint8Array;
  /** The image is a view of this buffer, laid out by the pitches. */
  readonly buffer?: Buffer;
  /** The image is a view of this 2D image, with another channel order: sRGBA of RGBA, or DEPTH of R. */
  readonly image?: Image;
}

/** A layout in host or buffer memory, in bytes. Pixel (x, y, z) is at z × slicePitch + y × rowPitch + x × element size. */
export interface Pitches {
  readonly rowPitch: number;
  readonly slicePitch: number;
  /** In a pass-through context, the pitches as the caller gave them, where 0 asks for the default. */
  readonly givenPitches?: readonly [row: number, slice: number];
}

/** The first pixel of a box. The layer is `z` in both kinds of array, and a 1D array has height 1. */
export interface Position {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly level: number;
}

export interface Box extends Position {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
}

export interface ProgramRequest {
  /** The files of one program, in order. */
  readonly sources: readonly { readonly name: string; readonly text: string }[];
  /** OpenCL's build options, such as `-D RADIUS=2 -cl-fast-relaxed-math`. */
  readonly options: string;
  /** Text for `#include`, by path. */
  readonly headers: Readonly<Record<string, string>>;
  /** `exact` computes filter weights in float, never in a hardware sampler. */
  readonly filtering: 'fast' | 'exact';
  /** The names are the caller's, so the back end checks them against the compiler's list. */
  readonly disableOptimizations: readonly Optimization[];
  /** Report undefined behaviour, less the kinds named. A back end with no checker refuses to build. */
  readonly check?: { readonly silence: readonly string[]; readonly enable?: readonly string[] };
  /** Gives the text of a file that `#include` tries and `headers` lacks. Without it, Node looks on disk. */
  readonly include?: (path: string) => string | undefined;
  /** More parts of the program. Each is compiled alone, as `sources` is, and all are then linked. */
  readonly units?: readonly ProgramUnit[];
  /** Builds as a driver does, for a device that reports exactly this. */
  readonly profile?: LanguageProfile;
  /**
   * Gives each loop whose end is not known a way to stop, so that an endless kernel fails and leaves the device usable.
   * A number is about how many milliseconds one work-item may take; `true` is 1000.
   */
  readonly stoppable?: boolean | number;
  /** From an earlier build of the same request, by this version. The back end may then put off parsing, and opens no file. */
  readonly snapshot?: ProgramSnapshot;
  /** @internal For tests: every optimisation runs, however small the launch. */
  readonly forceOptimizations?: boolean;
}

/** What a build found out. It is JSON data, and with the request it makes a program's binary. */
export interface ProgramSnapshot extends ProgramReflection {
  readonly log: string;
  /** Each path that `#include` tried, with its text or, where there was no file, `null`. */
  readonly includes: readonly (readonly [path: string, text: string | null])[];
}

/** What one `clCompileProgram` is given. */
export type ProgramUnit = Pick<ProgramRequest, 'sources' | 'options' | 'headers'>;

export interface BackendProgram<Kernel = unknown> extends Resource {
  /** Warnings, ready to print. */
  readonly log: string;
  readonly kernels: readonly { readonly reflection: KernelReflection; readonly handle: Kernel }[];
  /** Asks the runtime for one buffer, and to pass it before the arguments of each kernel that `usesProgramVariables`. */
  readonly variables?: ProgramReflection['variables'];
  readonly snapshot?: ProgramSnapshot;
}

export type LaunchArgument<Buffer = Resource, Image = Resource> =
  /** A scalar, vector or struct in OpenCL's layout. The bytes never change and may be kept. */
  | { readonly kind: 'value'; readonly bytes: Uint8Array }
  | { readonly kind: 'buffer'; readonly buffer: Buffer }
  | { readonly kind: 'null' }
  | { readonly kind: 'local'; readonly size: number }
  | { readonly kind: 'image'; readonly image: Image }
  | { readonly kind: 'sampler'; readonly sampler: SamplerState };

export interface Launch<Buffer = Resource, Image = Resource, Kernel = unknown> {
  readonly kind: 'launch';
  readonly kernel: Kernel;
  /** One for each parameter, in order. See `BackendProgram.variables` for what may come before them. */
  readonly args: readonly LaunchArgument<Buffer, Image>[];
  readonly dimensions: number;
  /** At least 1 on every axis. */
  readonly global: Size3;
  readonly offset: Size3;
  /**
   * Divides `global`, unless the back end `runsPartialGroups`. Undefined only if the kernel cannot observe its work-group
   * (or in a pass-through context): the back end then takes any shape, and runs no work-item beyond `global`.
   */
  readonly local: Size3 | undefined;
  /** Whether `Outcome.complete` should be given the device's time. */
  readonly timed: boolean;
  /** On abort, stop as soon as possible and fail with the signal's reason. */
  readonly signal: AbortSignal | undefined;
}

/**
 * Offsets and sizes are bytes, at any alignment. The `data` of a write is valid only until `submit` returns: a back end
 * that needs it later, even after an `await`, copies it. The `data` of a read is the back end's until it settles the
 * outcome, and the padding between its rows must be left alone.
 */
export type Command<Buffer = Resource, Image = Resource, Kernel = unknown> =
  | Launch<Buffer, Image, Kernel>
  | {
      readonly kind: 'readBuffer' | 'writeBuffer';
      readonly buffer: Buffer;
      readonly offset: number;
      readonly data: Uint8Array;
    }
  /** `pattern` is 1, 2, 4, ... 128 bytes long, and its length divides `offset` and `size`. */
  | {
      readonly kind: 'fillBuffer';
      readonly buffer: Buffer;
      readonly offset: number;
      readonly size: number;
      readonly pattern: Uint8Array;
    }
  /** Both may be one buffer, with ranges that do not overlap. */
  | {
      readonly kind: 'copyBuffer';
      readonly source: Buffer;
      readonly sourceOffset: number;
      readonly target: Buffer;
      readonly targetOffset: number;
      readonly size: number;
    }
  | ({
      readonly kind: 'readImage' | 'writeImage';
      readonly image: Image;
      readonly box: Box;
      readonly data: Uint8Array;
    } & Pitches)
  /** `pixel` is `color` packed in the image's format. */
  | {
      readonly kind: 'fillImage';
      readonly image: Image;
      readonly box: Box;
      readonly pixel: Uint8Array;
      readonly color: readonly number[];
    }
  /**
   * The formats are the same. Both may be one image, with boxes that do not overlap. The two boxes have the same size
   * unless just one image is a 1D array, whose layers are then the other's rows: height and depth change places.
   */
  | {
      readonly kind: 'copyImage';
      readonly source: Image;
      readonly sourceBox: Box;
      readonly target: Image;
      readonly targetBox: Box;
    }
  /** The pixels are tightly packed in the buffer. */
  | {
      readonly kind: 'copyImageToBuffer' | 'copyBufferToImage';
      readonly image: Image;
      readonly box: Box;
      readonly buffer: Buffer;
      readonly offset: number;
    }
  /** Does nothing, and completes when all before it has. */
  | { readonly kind: 'marker' };

/** A copy of a box of bytes. Both sides may be one buffer, with boxes that share no byte. */
export interface RectCopy<Buffer = Resource> {
  readonly source: Buffer;
  readonly from: Strides;
  readonly target: Buffer;
  readonly to: Strides;
  readonly box: ByteBox;
}

/** How a back end reports on one command. Only the first `complete` or `fail` counts. */
export interface Outcome {
  /** The kernel's name or the operation, for labels. The runtime adds it to errors. */
  readonly label: string;
  /** The command's work on the device is over, and a read's data is in place. */
  complete(deviceTimeMs?: number): void;
  fail(error: unknown): void;
  /** What the kernel's `printf` calls wrote, with the `bytes` that `text` was decoded from. Call it before settling. */
  print(text: string, calls?: readonly PrintfCall[], bytes?: Uint8Array): void;
  /** A finding of the checker. Call it before settling. */
  report(report: CheckReport): void;
}

/** One call of `printf`: its text, its place in the source and its work-item. */
export type PrintfCall = PrintfOutput['entries'][number];

/** One kind of undefined behaviour at one place in the source, with its first occurrence. */
export interface CheckReport {
  /** The name by which `check.silence` turns it off. */
  readonly kind: string;
  readonly severity: 'error' | 'warning';
  /** One sentence, with the offending values. */
  readonly message: string;
  readonly kernel: string;
  readonly location?: { readonly file: string; readonly line: number; readonly column: number };
  /** The global id, absent where the launch as a whole is at fault. */
  readonly workItem?: Size3;
  readonly count: number;
}

export type WebSource =
  HTMLCanvasElement | OffscreenCanvas | HTMLImageElement | HTMLVideoElement | ImageBitmap | VideoFrame;

export type MapMode = 'read' | 'write' | 'read_write' | 'write_invalidate';

/** The answers of `clGetImageInfo`, in which a size that the image type lacks is 0. */
export interface ImageInfo {
  readonly format: ImageFormat;
  readonly elementSize: number;
  readonly rowPitch: number;
  readonly slicePitch: number;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly arraySize: number;
  readonly numMipLevels: number;
  readonly numSamples: number;
}

/** What the runtime otherwise does itself, done by a native driver. Each method throws the driver's own error. */
export interface Driver<Buffer = Resource, Image = Resource> {
  /** From now on requests and commands may be invalid, and new memory need not be zero. */
  passThrough(): void;
  imageInfo(image: Image): ImageInfo;
  /** Creates the sampler and asks the driver for its state. */
  samplerInfo(sampler: SamplerState): SamplerState;
  /** These come in command order. */
  mapImage(image: Image, box: Box, mode: MapMode): Promise<DriverMapping>;
  mapBuffer(buffer: Buffer, offset: number, size: number, mode: MapMode): Promise<DriverMapping>;
}

export interface DriverMapping {
  readonly data: Uint8Array;
  readonly rowPitch: number;
  readonly slicePitch: number;
  unmap(): void;
}
