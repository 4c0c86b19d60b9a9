import { PreparedStep, JobBuildOptions, PrepareOptions, LoadedJob } from './jobs';
import { Context, DeviceInfo, CheckReport } from './runtime';
import { ImageRead, ReadExplanation, Diagnosis, HostImage } from './sampler-reference';
import { ImageFormat } from './formats';
import { SourcePlace } from './compiler';
interface Call {
    readonly builtin: string;
    readonly place: SourcePlace;
    readonly image: string;
    readonly value: readonly number[];
}
declare function compareJob(loaded: LoadedJob, contexts: Pair<Context>, options?: CompareOptions): Promise<Comparison>;
interface CompareOptions extends Omit<JobBuildOptions, 'check'>, Pick<PrepareOptions, 'onWarning'> {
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
    readonly kind: 'fault' | 'undefined' | 'reading' | 'rounding' | 'arithmetic' | 'unexplained';
    readonly element: DifferingElement;
    readonly workItem?: Point;
    readonly accesses?: Pair<TracedAccess | undefined>;
    readonly device?: 0 | 1;
    readonly diagnosis?: Diagnosis;
    readonly minimalCase?: MinimalCase;
}
declare function hasWorkItem({ range: { global, offset } }: Launch, workItem: readonly number[]): boolean;
type Launch = Pick<PreparedStep, 'kernel' | 'program' | 'args' | 'range'>;
interface MinimalCase {
    readonly files: Readonly<Record<string, string | Uint8Array>>;
    readonly reproduces: boolean;
}
type Pair<T> = readonly [
    T,
    T
];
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
}
interface Trace {
    readonly kernel: string;
    readonly workItem: readonly number[];
    readonly accesses: readonly TracedAccess[];
    readonly truncated: boolean;
}
type TracedAccess = TracedRead | TracedWrite;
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
declare function traceText({ kernel, workItem, accesses, truncated }: Trace): string;
declare function traceWorkItem(context: Context, launch: Launch, workItem: readonly number[], build?: JobBuildOptions): Promise<Trace>;
export {
    compareJob,
    comparisonText,
    hasWorkItem,
    traceText,
    traceWorkItem
};
export type {
    CompareOptions,
    Comparison,
    Difference,
    DifferingElement,
    Finding,
    Launch,
    MinimalCase,
    StepComparison,
    Trace,
    TracedAccess,
    TracedRead,
    TracedWrite
};
