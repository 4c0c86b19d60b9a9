import { SourcePlace } from './compiler';
import { PreparedStep, JobBuildOptions, PrepareOptions, LoadedJob } from './jobs';
import { Context, Image, Buffer, DeviceInfo, CheckReport } from './runtime';
import { ImageRead, ReadExplanation, Diagnosis, HostImage } from './sampler-reference';
import { ImageFormat } from './formats';
interface ArithmeticComparison {
    readonly first?: Parting;
    readonly magnified?: Parting;
    readonly brokenBound?: MathBound;
    readonly truncated: boolean;
}
interface BufferAccess {
    readonly kind: 'load' | 'store' | 'atomic';
    readonly builtin?: string;
    readonly place: SourcePlace;
    readonly buffer: string;
    readonly byteOffset: number;
    readonly isOutside: boolean;
    readonly value: readonly number[];
}
interface Call {
    readonly builtin: string;
    readonly place: SourcePlace;
    readonly image: string;
    readonly value: readonly number[];
}
declare function compareJob(loaded: LoadedJob, contexts: Pair<Context>, options?: CompareOptions): Promise<Comparison>;
interface CompareOptions extends Omit<JobBuildOptions, 'check'>, Pick<PrepareOptions, 'onWarning' | 'mapPath'> {
    readonly checker?: Context;
}
interface Comparison {
    readonly devices: Pair<DeviceInfo>;
    readonly verdict: 'identical' | 'device-fault' | 'undefined-behavior' | 'legal' | 'unexplained';
    readonly outputs: readonly (Difference & {
        readonly heatMap?: HostImage;
    })[];
    readonly steps: readonly StepComparison[];
    readonly decisiveStep?: StepComparison;
    readonly reports: readonly CheckReport[];
}
declare function comparisonText(comparison: Comparison): string;
interface Difference {
    readonly object: string;
    readonly kind: 'image' | 'buffer';
    readonly format: string;
    readonly total: number;
    readonly count: number;
    readonly largest: number;
    readonly mean: number;
    readonly largestUlps?: number;
    readonly worst: readonly DifferingElement[];
}
interface DifferingElement {
    readonly index: number;
    readonly at: readonly number[];
    readonly level: number;
    readonly values: readonly [
        readonly number[],
        readonly number[]
    ];
}
interface Finding {
    readonly kind: 'fault' | 'undefined' | 'reading' | 'order' | 'rounding' | 'arithmetic' | 'unexplained';
    readonly element: DifferingElement;
    readonly workItem?: Point;
    readonly accesses?: Pair<TracedAccess | undefined>;
    readonly bufferAccesses?: Pair<TracedBufferAccess | undefined>;
    readonly arithmetic?: ArithmeticComparison;
    readonly device?: 0 | 1;
    readonly diagnosis?: Diagnosis;
    readonly minimalCase?: MinimalCase;
}
declare function findWriter(context: Context, launch: Launch, object: Image | Buffer, place: WrittenPlace, options?: TraceOptions): Promise<number[] | undefined>;
declare function hasWorkItem({ range: { global, offset } }: Launch, workItem: readonly number[]): boolean;
type Launch = Pick<PreparedStep, 'kernel' | 'program' | 'args' | 'range'>;
interface MathBound {
    readonly builtin: string;
    readonly args: readonly number[];
    readonly exact: number;
    readonly ulps: number;
    readonly low: number;
    readonly high: number;
}
interface MinimalCase {
    readonly files: Readonly<Record<string, string | Uint8Array>>;
    readonly reproduces: boolean;
}
type Pair<T> = readonly [
    T,
    T
];
interface Parting {
    readonly place: SourcePlace;
    readonly sourceLine: string;
    readonly builtin?: string;
    readonly results: Pair<{
        readonly args: readonly (readonly number[])[];
        readonly value: readonly number[];
    } | undefined>;
    readonly causes: readonly PartingCause[];
}
type PartingCause = 'fused' | 'division' | 'function' | 'native' | 'read' | 'other-work-item';
type Point = readonly number[];
interface RecordedRead extends Call {
    readonly kind: 'read';
    readonly read: ImageRead;
}
interface RecordedWrite extends Call {
    readonly kind: 'write';
    readonly coord: readonly number[];
    readonly level: number;
}
interface StepComparison {
    readonly index: number;
    readonly kernel: string;
    readonly differences: readonly Difference[];
    readonly finding?: Finding;
    readonly cause?: CheckReport;
}
interface Trace {
    readonly kernel: string;
    readonly workItem: readonly number[];
    readonly accesses: readonly TracedAccess[];
    readonly bufferAccesses?: readonly TracedBufferAccess[];
    readonly truncated: boolean;
}
type TracedAccess = TracedRead | TracedWrite;
interface TracedBufferAccess extends BufferAccess {
    readonly sourceLine: string;
    readonly element?: number;
    readonly imageCallsBefore: number;
}
interface TracedRead extends RecordedRead {
    readonly sourceLine: string;
    readonly explanation?: ReadExplanation;
    readonly diagnosis?: Diagnosis;
}
interface TracedWrite extends RecordedWrite {
    readonly sourceLine: string;
    readonly format: ImageFormat;
    readonly bytes?: readonly number[];
}
interface TraceOptions extends JobBuildOptions {
    readonly signal?: AbortSignal | undefined;
}
declare function traceText({ kernel, workItem, accesses, bufferAccesses, truncated }: Trace): string;
declare function traceWorkItem(context: Context, launch: Launch, workItem: readonly number[], options?: TraceOptions): Promise<Trace>;
type WrittenPlace = {
    readonly coord: readonly number[];
    readonly level?: number;
} | {
    readonly element: number;
};
export {
    compareJob,
    comparisonText,
    findWriter,
    hasWorkItem,
    traceText,
    traceWorkItem
};
export type {
    ArithmeticComparison,
    CompareOptions,
    Comparison,
    Difference,
    DifferingElement,
    Finding,
    Launch,
    MinimalCase,
    Parting,
    PartingCause,
    StepComparison,
    Trace,
    TraceOptions,
    TracedAccess,
    TracedBufferAccess,
    TracedRead,
    TracedWrite,
    WrittenPlace
};
