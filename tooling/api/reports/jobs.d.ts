import { Kernel, Image, Buffer, KernelArgument, Queue, Context, Event, BuildOptions } from './runtime';
import { ImageType } from './formats';
import { LanguageProfile } from './compiler';
import { ByteSource, FileImage } from './image-io';
type Amount = number | string;
type AnyOptions = string | readonly string[];
type BufferParameter = Extract<Parameter, {
    kind: 'buffer';
}>;
interface BufferShape {
    readonly element: TypeLayout;
    readonly sides: readonly number[];
}
interface BufferSpec extends ObjectSpec {
    values?: unknown[];
    bytes?: Amount;
}
declare function buildJob(loaded: LoadedJob, context: Context, options?: JobBuildOptions): Promise<BuiltJob>;
interface BuiltJob {
    readonly log: string;
    prepare(options?: PrepareOptions): Promise<PreparedJob>;
    series(): JobSeries;
    files(): FileUse[];
    dispose(): void;
}
declare function decodeText(bytes: Uint8Array): string;
interface FileUse extends ImageSpec {
    readonly name: string;
    readonly type?: ImageType;
}
interface ImageSpec extends ObjectSpec {
    format?: string;
    like?: string;
    scale?: number;
    type?: ImageType;
    mipmaps?: boolean;
    levels?: Amount;
    rowPitch?: Amount;
    alpha?: 'straight' | 'premultiplied';
}
interface Job<Options = string> {
    version: 1;
    description?: string;
    program?: ProgramSpec<Options>;
    constants?: Record<string, Amount>;
    images?: Record<string, ImageSpec>;
    buffers?: Record<string, BufferSpec>;
    steps: Step<Options>[];
}
type JobBuildOptions = Omit<BuildOptions, 'options' | 'headers'>;
declare class JobError extends Error {
    readonly name = "JobError";
}
interface JobFiles {
    read(path: string): Promise<Uint8Array>;
    list?(path: string): Promise<readonly string[] | undefined>;
    open?(path: string): Promise<(ByteSource & {
        close(): void;
    }) | undefined>;
}
type JobObject = {
    readonly output: string | undefined;
    readonly metadata?: Pick<FileImage, 'alpha' | 'geometry'>;
} & ({
    readonly kind: 'image';
    readonly memory: Image;
} | ({
    readonly kind: 'buffer';
    readonly memory: Buffer;
} & BufferShape));
interface JobSeries {
    prepare(options?: PrepareOptions): Promise<PreparedJob>;
    dispose(): void;
}
interface LoadedJob {
    readonly job: Job;
    readonly files: JobFiles;
    readonly folder: string;
    readonly programs: readonly ProgramSource[];
}
declare function loadJob(given: Job<AnyOptions>, files: JobFiles, folder?: string): Promise<LoadedJob>;
declare function loadProgram(spec: ProgramSpec<AnyOptions>, files: JobFiles, folder?: string): Promise<ProgramSource>;
interface ObjectSpec {
    file?: string;
    output?: string;
    size?: Size;
    offset?: Amount;
    over?: string;
    count?: Amount;
    persist?: boolean;
    part?: string | number;
    stack?: boolean;
    spacing?: Amount[];
    plane?: number;
    pixelFormat?: string;
}
type Parameter = Kernel['reflection']['parameters'][number];
declare function parseJob(text: string, fileName: string): Job;
interface PreparedJob {
    readonly context: Context;
    readonly steps: readonly PreparedStep[];
    readonly objects: ReadonlyMap<string, JobObject>;
    run(options?: RunOptions): Event[];
    read(name: string): Promise<Uint8Array>;
    encode(name: string, fileName: string): Promise<Uint8Array>;
    dispose(): void;
}
interface PreparedStep {
    readonly kernel: Kernel;
    readonly program: ProgramSource;
    readonly args: readonly KernelArgument[];
    readonly updateArgs?: (queue?: Queue) => Promise<void>;
    readonly range: {
        readonly global: number[];
        readonly local?: number[];
        readonly offset?: number[];
    };
    readonly reads: readonly string[];
    readonly writes: readonly string[];
}
interface PrepareOptions {
    readonly job?: Job;
    readonly alsoOn?: readonly Context[];
    readonly mapPath?: (path: string) => string;
    readonly onWarning?: (message: string) => void;
}
interface ProgramSource extends UnitSource {
    readonly units?: readonly UnitSource[];
    readonly profile?: LanguageProfile;
}
type ProgramSpec<Options = string> = string | (UnitSpec<Options> & {
    link?: UnitSpec<Options>[];
    profile?: LanguageProfile;
});
interface RunOptions {
    readonly signal?: AbortSignal;
    readonly timed?: boolean;
}
type Size = number | string | (number | string)[];
interface Step<Options = string> {
    kernel?: string;
    program?: ProgramSpec<Options>;
    args?: unknown[] | Record<string, unknown>;
    global?: Size;
    local?: Size;
    offset?: Size;
    roundUp?: boolean;
    steps?: Step<Options>[];
    repeat?: Amount;
    counter?: string;
    swap?: string[] | string[][];
}
declare function timeRuns(context: Context, enqueue: () => unknown, { batchMs, batches }?: TimingOptions): Promise<number>;
interface TimingOptions {
    readonly batchMs?: number;
    readonly batches?: number;
}
type TypeLayout = BufferParameter['element'];
interface UnitSource {
    readonly sources: readonly {
        readonly name: string;
        readonly text: string;
    }[];
    readonly headers: Readonly<Record<string, string>>;
    readonly options: string;
}
interface UnitSpec<Options = string> {
    sources: string[];
    options?: Options;
    headers?: Record<string, string>;
}
export {
    JobError,
    buildJob,
    decodeText,
    loadJob,
    loadProgram,
    parseJob,
    timeRuns
};
export type {
    BufferSpec,
    BuiltJob,
    FileUse,
    ImageSpec,
    Job,
    JobBuildOptions,
    JobFiles,
    JobObject,
    JobSeries,
    LoadedJob,
    PrepareOptions,
    PreparedJob,
    PreparedStep,
    ProgramSource,
    ProgramSpec,
    Size,
    Step,
    TimingOptions
};
