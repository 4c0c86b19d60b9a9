import { ImageFormat, ImageType, ImageDescriptor, SamplerState, OpenClError } from './formats';
import { Optimization, KernelReflection, PrintfOutput, TypeLayout } from './compiler';
type Access = 'read_only' | 'write_only' | 'read_write';
interface Backend<Buffer extends Resource = Resource, Image extends Resource = Resource, Kernel = unknown> {
    readonly device: DeviceInfo;
    readonly limits: Limits;
    readonly lost: Promise<string>;
    supportsFormat(format: ImageFormat, imageType: ImageType, use: ImageUse): boolean;
    createBuffer(request: BufferRequest): Buffer;
    createSubBuffer(parent: Buffer, offset: number, size: number, request: MemoryRequest): Buffer;
    createImage(request: ImageRequest<Buffer, Image>): Image;
    buildProgram(request: ProgramRequest): Promise<BackendProgram<Kernel>>;
    prepare(launch: Launch<Buffer, Image, Kernel>): Promise<void>;
    submit(command: Command<Buffer, Image, Kernel>, outcome: Outcome): void | Promise<void>;
    uploadSource?(image: Image, source: WebSource): boolean;
    drawToCanvas?(image: Image, canvas: HTMLCanvasElement | OffscreenCanvas): boolean;
    copyToCanvas?(image: Image, canvas: OffscreenCanvas): boolean;
    readonly driver?: Driver<Buffer, Image>;
    dispose(): void | Promise<void>;
}
interface BackendProgram<Kernel = unknown> extends Resource {
    readonly log: string;
    readonly kernels: readonly {
        readonly reflection: KernelReflection;
        readonly handle: Kernel;
    }[];
}
interface Box extends Position {
    readonly width: number;
    readonly height: number;
    readonly depth: number;
}
declare class Buffer extends MemoryObject {
    readonly kind = "buffer";
    readonly size: number;
    readonly offset: number;
    subBuffer(options: SubBufferOptions): Buffer;
}
interface BufferCopyOptions {
    readonly sourceOffset?: number;
    readonly targetOffset?: number;
    readonly size?: number;
}
interface BufferOptions extends MemoryOptions {
    readonly size?: number;
    readonly data?: HostData;
}
interface BufferRequest extends MemoryRequest {
    readonly size: number;
    readonly data?: Uint8Array;
}
interface BuildOptions {
    readonly options?: string;
    readonly headers?: Readonly<Record<string, string>>;
    readonly filtering?: 'fast' | 'exact';
    readonly disableOptimizations?: readonly Optimization[];
    readonly check?: boolean | {
        readonly silence?: readonly string[];
    };
}
interface ByteRange {
    readonly offset?: number;
    readonly size?: number;
}
interface CheckReport {
    readonly kind: string;
    readonly severity: 'error' | 'warning';
    readonly message: string;
    readonly kernel: string;
    readonly location?: {
        readonly file: string;
        readonly line: number;
        readonly column: number;
    };
    readonly workItem?: Size3;
    readonly count: number;
}
type Command<Buffer = Resource, Image = Resource, Kernel = unknown> = Launch<Buffer, Image, Kernel> | {
    readonly kind: 'readBuffer' | 'writeBuffer';
    readonly buffer: Buffer;
    readonly offset: number;
    readonly data: Uint8Array;
} | {
    readonly kind: 'fillBuffer';
    readonly buffer: Buffer;
    readonly offset: number;
    readonly size: number;
    readonly pattern: Uint8Array;
} | {
    readonly kind: 'copyBuffer';
    readonly source: Buffer;
    readonly sourceOffset: number;
    readonly target: Buffer;
    readonly targetOffset: number;
    readonly size: number;
} | ({
    readonly kind: 'readImage' | 'writeImage';
    readonly image: Image;
    readonly box: Box;
    readonly data: Uint8Array;
} & Pitches) | {
    readonly kind: 'fillImage';
    readonly image: Image;
    readonly box: Box;
    readonly pixel: Uint8Array;
    readonly color: readonly number[];
} | {
    readonly kind: 'copyImage';
    readonly source: Image;
    readonly sourceBox: Box;
    readonly target: Image;
    readonly targetBox: Box;
} | {
    readonly kind: 'copyImageToBuffer' | 'copyBufferToImage';
    readonly image: Image;
    readonly box: Box;
    readonly buffer: Buffer;
    readonly offset: number;
} | {
    readonly kind: 'marker';
};
declare class Context implements AsyncDisposable {
    readonly backend: Backend;
    readonly device: DeviceInfo;
    readonly limits: Limits;
    readonly queue: Queue;
    readonly lost: Promise<OpenClError>;
    createBuffer(options: BufferOptions): Buffer;
    createImage(options: ImageOptions): Image;
    createSampler(options?: Partial<SamplerState>): Sampler;
    adoptImage(handle: Resource, descriptor: ImageDescriptor, options?: MemoryOptions): Image;
    buildProgram(source: ProgramSource | readonly ProgramSource[], options?: BuildOptions): Promise<Program>;
    supportsFormat(format: ImageFormat, imageType?: ImageType, use?: ImageUse): boolean;
    supportedFormats(imageType?: ImageType, use?: ImageUse): ImageFormat[];
    dispose(): Promise<void>;
    [Symbol.asyncDispose](): Promise<void>;
}
interface ContextOptions {
    readonly passThrough?: boolean;
    readonly onPrintf?: (text: string) => void;
    readonly onReport?: (report: CheckReport) => void;
}
declare function createContext(backend: Backend, options?: ContextOptions): Context;
declare function defaultLocalSize(global: readonly number[]): number[];
interface DeviceInfo {
    readonly backend: 'webgpu' | 'cpu' | 'opencl';
    readonly name: string;
    readonly vendor: string;
    readonly driver: string;
    readonly type: 'gpu' | 'cpu';
    readonly version: string;
    readonly extensions: readonly string[];
}
declare function drawToCanvas(image: Image, canvas: HTMLCanvasElement | OffscreenCanvas): Event;
interface Driver<Buffer = Resource, Image = Resource> {
    passThrough(): void;
    imageInfo(image: Image): ImageInfo;
    samplerInfo(sampler: SamplerState): SamplerState;
    mapImage(image: Image, box: Box, mode: MapMode): Promise<DriverMapping>;
    mapBuffer(buffer: Buffer, offset: number, size: number, mode: MapMode): Promise<DriverMapping>;
}
interface DriverMapping {
    readonly data: Uint8Array;
    readonly rowPitch: number;
    readonly slicePitch: number;
    unmap(): void;
}
interface Event {
    readonly label: string;
    readonly status: 'pending' | 'complete' | 'failed';
    readonly done: Promise<void>;
    readonly deviceTimeMs: number | undefined;
    readonly output: string;
    readonly printed: readonly PrintfCall[];
    readonly reports: readonly CheckReport[];
}
declare function frameFromPlanes(images: readonly Image[], init: FrameInit & {
    readonly format: VideoPixelFormat;
}): Promise<VideoFrame>;
type FrameInit = Omit<VideoFrameBufferInit, 'format' | 'codedWidth' | 'codedHeight' | 'layout'>;
type HostAccess = Access | 'none';
type HostData = ArrayBufferView | ArrayBufferLike;
interface HostPitches {
    readonly rowPitch?: number;
    readonly slicePitch?: number;
}
declare class Image extends MemoryObject implements ImageDescriptor {
    readonly kind = "image";
    readonly descriptor: ImageDescriptor;
    readonly type: ImageType;
    readonly format: ImageFormat;
    readonly width: number;
    readonly height: number;
    readonly depth: number;
    readonly arraySize: number;
    readonly numMipLevels: number;
    readonly numSamples: number;
    info(): ImageInfo;
}
interface ImageBufferCopyOptions extends Region {
    readonly offset?: number;
}
interface ImageCopyOptions {
    readonly sourceOrigin?: readonly number[];
    readonly targetOrigin?: readonly number[];
    readonly region?: readonly number[];
    readonly sourceLevel?: number;
    readonly targetLevel?: number;
}
declare function imageFromSource(context: Context, source: WebSource, options?: SourceImageOptions): Image;
interface ImageInfo {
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
interface ImageOptions extends MemoryOptions {
    readonly format: ImageFormat;
    readonly type?: ImageType;
    readonly width: number;
    readonly height?: number;
    readonly depth?: number;
    readonly arraySize?: number;
    readonly numMipLevels?: number;
    readonly numSamples?: number;
    readonly data?: HostData;
    readonly rowPitch?: number;
    readonly slicePitch?: number;
    readonly buffer?: Buffer;
    readonly image?: Image;
}
interface ImageRequest<Buffer = Resource, Image = Resource> extends MemoryRequest, Pitches {
    readonly descriptor: ImageDescriptor;
    readonly data?: Uint8Array;
    readonly buffer?: Buffer;
    readonly image?: Image;
}
type ImageUse = Access | 'kernel_read_write';
declare class Kernel {
    readonly name: string;
    readonly program: Program;
    readonly reflection: KernelReflection;
    get signature(): string;
    prepare(args: KernelArguments, options?: LaunchOptions): Promise<void>;
}
type KernelArgument = Value | Buffer | Image | Sampler | null;
type KernelArguments = Readonly<Record<string, KernelArgument>> | readonly KernelArgument[];
interface Launch<Buffer = Resource, Image = Resource, Kernel = unknown> {
    readonly kind: 'launch';
    readonly kernel: Kernel;
    readonly args: readonly LaunchArgument<Buffer, Image>[];
    readonly dimensions: number;
    readonly global: Size3;
    readonly offset: Size3;
    readonly local: Size3 | undefined;
    readonly timed: boolean;
    readonly signal: AbortSignal | undefined;
}
type LaunchArgument<Buffer = Resource, Image = Resource> = {
    readonly kind: 'value';
    readonly bytes: Uint8Array;
} | {
    readonly kind: 'buffer';
    readonly buffer: Buffer;
} | {
    readonly kind: 'null';
} | {
    readonly kind: 'local';
    readonly size: number;
} | {
    readonly kind: 'image';
    readonly image: Image;
} | {
    readonly kind: 'sampler';
    readonly sampler: SamplerState;
};
interface LaunchOptions extends WorkRange {
    readonly signal?: AbortSignal;
    readonly timed?: boolean;
}
interface Limits {
    readonly image2dMaxWidth: number;
    readonly image2dMaxHeight: number;
    readonly image3dMaxWidth: number;
    readonly image3dMaxHeight: number;
    readonly image3dMaxDepth: number;
    readonly imageMaxArraySize: number;
    readonly imageMaxBufferSize: number;
    readonly imagePitchAlignment: number;
    readonly subBufferAlignmentBytes: number;
    readonly maxWorkGroupSize: number;
    readonly maxWorkItemSizes: Size3;
    readonly localMemoryBytes: number;
    readonly maxObjectBytes: number;
}
type MapMode = 'read' | 'write' | 'read_write' | 'write_invalidate';
interface Mapping extends Disposable {
    readonly data: Uint8Array;
    readonly rowPitch: number;
    readonly slicePitch: number;
    unmap(): Event;
}
declare abstract class MemoryObject implements Disposable {
    abstract readonly kind: 'buffer' | 'image';
    readonly label: string;
    readonly access: Access;
    readonly hostAccess: HostAccess;
    readonly handle: Resource;
    readonly parent: Buffer | Image | undefined;
    get context(): Context;
    suspend(reason: string): void;
    resume(): void;
    dispose(): void;
    [Symbol.dispose](): void;
}
interface MemoryOptions {
    readonly access?: Access;
    readonly hostAccess?: HostAccess;
    readonly label?: string;
}
interface MemoryRequest {
    readonly label: string;
    readonly access: Access;
    readonly hostAccess: HostAccess;
}
interface Outcome {
    readonly label: string;
    complete(deviceTimeMs?: number): void;
    fail(error: unknown): void;
    print(text: string, calls?: readonly PrintfCall[]): void;
    report(report: CheckReport): void;
}
declare function packValue(type: TypeLayout, value: unknown, path: string): Uint8Array;
interface Pitches {
    readonly rowPitch: number;
    readonly slicePitch: number;
    readonly givenPitches?: readonly [
        row: number,
        slice: number
    ];
}
declare function planesFromFrame(context: Context, frame: VideoFrame): Promise<Image[]>;
interface Position {
    readonly x: number;
    readonly y: number;
    readonly z: number;
    readonly level: number;
}
type PrintfCall = PrintfOutput['entries'][number];
declare class Program implements Disposable {
    readonly log: string;
    readonly kernelNames: readonly string[];
    kernel(name?: string): Kernel;
    dispose(): void;
    [Symbol.dispose](): void;
}
interface ProgramRequest {
    readonly sources: readonly {
        readonly name: string;
        readonly text: string;
    }[];
    readonly options: string;
    readonly headers: Readonly<Record<string, string>>;
    readonly filtering: 'fast' | 'exact';
    readonly disableOptimizations: readonly Optimization[];
    readonly check?: {
        readonly silence: readonly string[];
    };
}
type ProgramSource = string | {
    readonly name: string;
    readonly text: string;
};
declare class Queue {
    run(kernel: Kernel, args: KernelArguments, options: LaunchOptions): Event;
    readBuffer<Data extends HostData = Uint8Array<ArrayBuffer>>(buffer: Buffer, options?: ByteRange & ReadInto<Data>): Promise<Data>;
    writeBuffer(buffer: Buffer, data: HostData, options?: Pick<ByteRange, 'offset'>): Event;
    fillBuffer(buffer: Buffer, pattern: HostData, options?: ByteRange): Event;
    copyBuffer(source: Buffer, target: Buffer, options?: BufferCopyOptions): Event;
    readImage<Data extends HostData = Uint8Array<ArrayBuffer>>(image: Image, options?: Region & HostPitches & ReadInto<Data>): Promise<Data>;
    writeImage(image: Image, data: HostData, options?: Region & HostPitches): Event;
    fillImage(image: Image, color: number | ArrayLike<number>, options?: Region): Event;
    copyImage(source: Image, target: Image, options?: ImageCopyOptions): Event;
    copyImageToBuffer(source: Image, target: Buffer, options?: ImageBufferCopyOptions): Event;
    copyBufferToImage(source: Buffer, target: Image, options?: ImageBufferCopyOptions): Event;
    mapBuffer(buffer: Buffer, mode: MapMode, options?: ByteRange): Promise<Mapping>;
    mapImage(image: Image, mode: MapMode, options?: Region): Promise<Mapping>;
    generateMipmaps(image: Image): Event;
    enqueue(label: string, task: () => void | Promise<void>, uses?: readonly (Buffer | Image)[]): Event;
    finish(): Promise<void>;
    throttle(framesInFlight?: number): Promise<void>;
}
interface ReadInto<Data extends HostData> {
    readonly into?: Data;
}
interface Region {
    readonly origin?: readonly number[];
    readonly region?: readonly number[];
    readonly level?: number;
}
interface Resource {
    dispose(): void;
}
declare class Sampler implements Disposable {
    readonly kind = "sampler";
    readonly state: SamplerState;
    dispose(): void;
    [Symbol.dispose](): void;
}
type Size3 = readonly [
    number,
    number,
    number
];
interface SourceImageOptions extends MemoryOptions {
    readonly format?: ImageFormat;
}
interface SubBufferOptions extends MemoryOptions {
    readonly offset: number;
    readonly size?: number;
}
declare function toImageBitmap(image: Image): Promise<ImageBitmap>;
declare function toVideoFrame(image: Image, init: FrameInit): Promise<VideoFrame>;
type Value = number | bigint | boolean | string | HostData | readonly Value[] | {
    readonly [field: string]: Value;
};
type WebSource = HTMLCanvasElement | OffscreenCanvas | HTMLImageElement | HTMLVideoElement | ImageBitmap | VideoFrame;
interface WorkRange {
    readonly global: WorkSize;
    readonly local?: WorkSize;
    readonly offset?: WorkSize;
}
type WorkSize = number | readonly number[];
declare function writeSource(image: Image, source: WebSource): Event;
export {
    ImageFormat,
    ImageType,
    OpenClError,
    SamplerState
} from './formats';
export {
    Buffer,
    Context,
    Image,
    Kernel,
    MemoryObject,
    Program,
    Queue,
    Sampler,
    createContext,
    defaultLocalSize,
    drawToCanvas,
    frameFromPlanes,
    imageFromSource,
    packValue,
    planesFromFrame,
    toImageBitmap,
    toVideoFrame,
    writeSource
};
export type {
    Access,
    Backend,
    BackendProgram,
    Box,
    BufferCopyOptions,
    BufferOptions,
    BufferRequest,
    BuildOptions,
    ByteRange,
    CheckReport,
    Command,
    ContextOptions,
    DeviceInfo,
    Driver,
    DriverMapping,
    Event,
    FrameInit,
    HostAccess,
    HostData,
    HostPitches,
    ImageBufferCopyOptions,
    ImageCopyOptions,
    ImageInfo,
    ImageOptions,
    ImageRequest,
    ImageUse,
    KernelArgument,
    KernelArguments,
    Launch,
    LaunchArgument,
    LaunchOptions,
    Limits,
    MapMode,
    Mapping,
    MemoryOptions,
    MemoryRequest,
    Outcome,
    Pitches,
    Position,
    PrintfCall,
    ProgramRequest,
    ProgramSource,
    ReadInto,
    Region,
    Resource,
    Size3,
    SourceImageOptions,
    SubBufferOptions,
    Value,
    WebSource,
    WorkRange,
    WorkSize
};
