import { Kernel, Image, Buffer, KernelArgument, Context, Event, BuildOptions } from './runtime';
import { ImageType } from './formats';
type BufferParameter = Extract<Parameter, {
    kind: 'buffer';
}>;
interface BufferShape {
    readonly element: TypeLayout;
    readonly sides: readonly number[];
}
interface BufferSpec {
    file?: string;
    output?: string;
    values?: unknown[];
    size?: Size;
}
declare function buildJob(loaded: LoadedJob, context: Context, options?: JobBuildOptions): Promise<BuiltJob>;
interface BuiltJob {
    readonly log: string;
    prepare(options?: PrepareOptions): Promise<PreparedJob>;
    dispose(): void;
}
declare function decodeText(bytes: Uint8Array): string;
interface ImageSpec {
    file?: string;
    output?: string;
    format?: string;
    size?: Size;
    like?: string;
    scale?: number;
    type?: ImageType;
    mipmaps?: boolean;
}
interface Job {
    version: 1;
    description?: string;
    program?: ProgramSpec;
    images?: Record<string, ImageSpec>;
    buffers?: Record<string, BufferSpec>;
    steps: Step[];
}
type JobBuildOptions = Omit<BuildOptions, 'options' | 'headers'>;
declare class JobError extends Error {
    readonly name = "JobError";
}
interface JobFiles {
    read(path: string): Promise<Uint8Array>;
}
type JobObject = {
    readonly output: string | undefined;
} & ({
    readonly kind: 'image';
    readonly memory: Image;
} | ({
    readonly kind: 'buffer';
    readonly memory: Buffer;
} & BufferShape));
interface LoadedJob {
    readonly job: Job;
    readonly files: JobFiles;
    readonly folder: string;
    readonly programs: readonly ProgramSource[];
}
declare function loadJob(job: Job, files: JobFiles, folder?: string): Promise<LoadedJob>;
declare function loadProgram(spec: ProgramSpec, files: JobFiles, folder?: string): Promise<ProgramSource>;
type Parameter = Kernel['reflection']['parameters'][number];
declare function parseJob(text: string, fileName: string): Job;
interface PreparedJob {
    readonly context: Context;
    readonly steps: readonly PreparedStep[];
    readonly objects: ReadonlyMap<string, JobObject>;
    run(options?: {
        readonly signal?: AbortSignal;
        readonly timed?: boolean;
    }): Event[];
    read(name: string): Promise<Uint8Array>;
    encode(name: string, fileName: string): Promise<Uint8Array>;
    dispose(): void;
}
interface PreparedStep {
    readonly kernel: Kernel;
    readonly program: ProgramSource;
    readonly args: readonly KernelArgument[];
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
interface ProgramSource {
    readonly sources: readonly {
        readonly name: string;
        readonly text: string;
    }[];
    readonly headers: Readonly<Record<string, string>>;
    readonly options: string;
}
type ProgramSpec = string | {
    sources: string[];
    options?: string;
};
type Size = number | string | (number | string)[];
interface Step {
    kernel?: string;
    program?: ProgramSpec;
    args?: unknown[] | Record<string, unknown>;
    global?: Size;
    local?: Size;
    offset?: Size;
}
declare function timeRuns(context: Context, enqueue: () => unknown, { batchMs, batches }?: TimingOptions): Promise<number>;
interface TimingOptions {
    readonly batchMs?: number;
    readonly batches?: number;
}
type TypeLayout = BufferParameter['element'];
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
    ImageSpec,
    Job,
    JobBuildOptions,
    JobFiles,
    JobObject,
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
