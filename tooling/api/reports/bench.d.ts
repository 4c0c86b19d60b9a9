import { ImageSpec, Job, LoadedJob, JobBuildOptions, JobFiles } from './jobs';
import { Context, DeviceInfo } from './runtime';
interface Agreement {
    readonly values: number;
    readonly beyond: number;
    readonly worst: number;
    readonly matches: boolean;
    readonly first?: {
        readonly index: number;
        readonly actual: number;
        readonly expected: number;
    };
}
interface BenchCase extends CaseRules {
    readonly group: 'baseline' | 'darktable' | 'examples' | 'idioms';
    readonly summary: string;
    job(scene: Scene, folder: string): Job | Promise<Job>;
}
declare class BenchInputError extends Error {
    readonly name = "BenchInputError";
}
interface BenchOptions {
    readonly devices: readonly (() => Promise<Context>)[];
    readonly cases?: readonly (BenchCase | OwnCase)[];
    readonly measures?: readonly Measure[];
    readonly size?: readonly number[];
    readonly build?: JobBuildOptions;
    readonly darktable?: string;
    readonly command?: readonly string[];
    readonly adjustJob?: (job: Job) => Job;
    readonly onResult?: (result: CaseResult | MeasureResult) => void;
}
interface BenchReport {
    readonly devices: readonly DeviceInfo[];
    readonly size: readonly number[];
    readonly cases: readonly CaseResult[];
    readonly measures: readonly MeasureResult[];
    readonly summaries: readonly Summary[];
    readonly geomeanSpeedup: number | null;
    readonly geomeanSpeedupByGroup: Readonly<Record<string, number | null>>;
}
interface Bound {
    readonly relative?: number;
    readonly scale?: number;
    readonly codes?: number;
    readonly integers?: number;
    readonly elements?: (typeof BUFFER_ELEMENTS)[number];
    readonly outliers?: number;
    readonly ignoreAlpha?: boolean;
    readonly reason?: string;
}
declare const BUFFER_ELEMENTS: readonly [
    'uchar',
    'short',
    'ushort',
    'uint',
    'half',
    'float',
    'double'
];
interface CaseResult {
    readonly name: string;
    readonly group: string;
    readonly timings: readonly Timing[];
    readonly comparison?: Comparison;
    readonly speedup?: number;
    readonly shareOfCopy?: number;
    readonly error?: string;
}
interface CaseRules {
    readonly name: string;
    readonly group: string;
    readonly compare?: readonly string[];
    readonly untimed?: readonly number[];
    bound?(conditions: Conditions): Bound;
    readonly pointOperation?: boolean;
}
declare const CASES: readonly BenchCase[];
interface Comparison {
    readonly matches: boolean;
    readonly bound: Bound;
    readonly objects: Readonly<Record<string, Agreement>>;
}
interface Conditions {
    readonly hardwareFiltering: boolean;
    readonly side: number;
}
declare function describeFault({ name, error, comparison, }: Pick<CaseResult, 'name' | 'error' | 'comparison'>): string | undefined;
type Figures = Record<string, number>;
type Measure = {
    readonly name: string;
    readonly summary: string;
} & ({
    readonly group: 'overhead';
    run(context: Context, setting: MeasureSetting): Promise<Figures>;
} | {
    readonly group: 'tools';
    run(setting: MeasureSetting): Promise<Figures>;
});
interface MeasureResult {
    readonly name: string;
    readonly group: string;
    readonly figures: readonly Figures[];
    readonly error?: string;
}
declare const MEASURES: readonly Measure[];
interface MeasureSetting {
    readonly width: number;
    readonly height: number;
    readonly noise: Noise;
    readonly build: JobBuildOptions;
    readonly darktable: string | undefined;
    readonly command: readonly string[];
}
declare class Noise {
    bytes(count: number): Uint8Array;
    floats(count: number, stream?: number): Float32Array;
    between(count: number, low: number, high: number, stream?: number): Float32Array;
    levels<T extends Uint8Array | Uint16Array | Float32Array>(values: T, levels: number, step?: number): T;
}
interface OwnCase extends CaseRules {
    load(): Promise<LoadedJob>;
}
declare function ownCase(name: string, group: string, load: OwnCase['load']): OwnCase;
declare function runBenchmarks(options: BenchOptions): Promise<BenchReport>;
interface Scene {
    readonly width: number;
    readonly height: number;
    readonly noise: Noise;
    file(contents: ArrayBufferView | string): string;
    image(format: string, pixels?: ArrayBufferView): ImageSpec;
}
declare function select(names: readonly string[]): {
    cases: BenchCase[];
    measures: Measure[];
};
declare function storedCase(jobFile: string, group: string, files: JobFiles, load: (files: JobFiles) => Promise<LoadedJob>): Promise<OwnCase>;
interface Summary {
    readonly group: string;
    readonly cases: number;
    readonly compared: number;
    readonly speedup: number;
    readonly worst: {
        readonly name: string;
        readonly speedup: number;
    };
    readonly firstResultSpeedup: number;
}
interface Timing {
    readonly ms: number;
    readonly buildMs: number;
    readonly gigabytesPerSecond: number;
    readonly workGroups: readonly (readonly number[] | null)[];
}
export {
    BenchInputError,
    CASES,
    MEASURES,
    describeFault,
    ownCase,
    runBenchmarks,
    select,
    storedCase
};
export type {
    BenchCase,
    BenchOptions,
    BenchReport,
    CaseResult,
    Measure,
    MeasureResult,
    OwnCase,
    Summary
};
