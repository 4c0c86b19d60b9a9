import { Context, Kernel, KernelArguments, WorkSize, DeviceInfo, Backend, Access, Image, Buffer, Event } from './runtime';
import { RecordedCall } from './reproducer';
declare function assess(report: Report, expectations?: Expectations): Assessment;
interface Assessment {
    readonly ok: boolean;
    readonly counts: Readonly<Record<Status, number>>;
    readonly unexpected: readonly {
        readonly result: CaseResult;
        readonly expected: ExpectedOutcome;
    }[];
    readonly problems: readonly string[];
}
interface CallTrail {
    readonly call?: string;
    readonly calls?: readonly string[];
}
interface Case extends CaseName {
    readonly query: string;
    readonly definition: Test;
}
declare class CaseContext {
    readonly context: Context;
    readonly random: () => number;
    readonly signal: AbortSignal;
    int(low: number, high: number): number;
    pick<T>(items: readonly T[]): T;
    own<T extends {
        dispose(): void;
    }>(object: T): T;
    kernel(source: string): Promise<Kernel>;
    launch(source: string, args: KernelArguments, global: WorkSize): Promise<void>;
    once<T>(key: string, compute: () => Promise<T>): Promise<T>;
    hasExtension(name: string): boolean;
    requireExtension(name: string): void;
    skip(reason: string): never;
    fail(finding: string | Finding): never;
    warn(finding: string | Finding): void;
}
interface CaseName {
    readonly suite: string;
    readonly test: string;
    readonly params: Params;
}
interface CaseResult extends Partial<Finding>, CallTrail {
    readonly query: string;
    readonly status: Status;
    readonly durationMs: number;
    readonly output?: string;
    readonly spec?: string;
    readonly reproducer?: string;
}
interface CaseRunner {
    readonly device: DeviceInfo;
    run(testCase: Case): Promise<CaseResult>;
    dispose(): Promise<void>;
}
interface ConformanceOptions extends RunnerOptions, Selection {
    readonly suites?: readonly Suite[];
    readonly onResult?: (result: CaseResult, done: number, total: number) => void;
    readonly signal?: AbortSignal;
}
declare function createCaseRunner(options: RunnerOptions): Promise<CaseRunner>;
declare function createReport(fields: ReportFields): Report;
declare class CtsInputError extends Error {
    readonly name = "CtsInputError";
}
declare function defineTest<P extends Params>(test: Test<P>): Test;
type Expectations = (query: string) => ExpectedOutcome;
type ExpectedOutcome = keyof typeof OUTCOMES;
interface Finding {
    readonly message: string;
    readonly detail?: string;
    readonly causes?: readonly string[];
}
declare function formatExpectations({ device, results }: Report): string;
interface GlAccess {
    readonly gl: WebGL2RenderingContext;
    share(context: Context): Sharing;
    repackToRgba8(pixels: Uint8Array, format: GLenum): Uint8Array;
}
declare function glSuite(access: () => GlAccess): Suite;
declare const IMAGE_SUITES: readonly Suite[];
interface Matrix {
    readonly features: readonly string[];
    readonly rows: readonly {
        readonly format: string;
        readonly cells: readonly (MatrixCell | undefined)[];
    }[];
}
interface MatrixCell {
    readonly status: Status;
    readonly counts: Readonly<Partial<Record<Status, number>>>;
    readonly query: string;
    readonly example: CaseResult;
    readonly examples?: Readonly<Partial<Record<Status, CaseResult>>>;
}
declare function mergeReports(reports: readonly Report[]): Report;
declare const OUTCOMES: {
    readonly pass: readonly [
        "pass",
        "warn"
    ];
    readonly fail: readonly [
        "fail"
    ];
    readonly crash: readonly [
        "crash",
        "timeout"
    ];
    readonly skip: readonly [
        "skip"
    ];
    readonly flaky: readonly [
        "pass",
        "warn",
        "fail",
        "crash",
        "timeout"
    ];
};
type Params = Readonly<Record<string, string | number | boolean>>;
declare function params(): ParamsBuilder<Record<never, never>>;
declare class ParamsBuilder<P extends Params> implements Iterable<P> {
    constructor(generate: () => Iterable<P>);
    combine<Key extends string, const Value extends Params[string]>(key: Key, values: readonly Value[] | ((params: P) => readonly Value[])): ParamsBuilder<P & Record<Key, Value>>;
    filter(keep: (params: P) => boolean): ParamsBuilder<P>;
    [Symbol.iterator](): Iterator<P>;
}
declare function parseExpectations(text: string, name: string): Expectations;
declare function parseReport(text: string, name: string): Report;
declare function renderHtml(report: Report, options?: RenderOptions): string;
declare function renderJUnit(report: Report, options?: RenderOptions): string;
interface RenderOptions {
    readonly expectations?: Expectations;
    readonly command?: string;
}
declare function renderText(report: Report, options?: RenderOptions): string;
interface Report {
    readonly version: 1;
    readonly runnerVersion: string;
    readonly device: DeviceInfo;
    readonly seed: number;
    readonly queries: readonly string[];
    readonly quick: boolean;
    readonly shard: Shard;
    readonly unmatched: readonly string[];
    readonly selected: number;
    readonly results: readonly CaseResult[];
}
interface ReportFields extends Selection, Pick<Report, 'device' | 'unmatched' | 'selected' | 'results'> {
    readonly seed?: number;
}
declare function resultMatrix(results: readonly CaseResult[]): Matrix;
declare function runConformance(options: ConformanceOptions): Promise<Report>;
declare function runDifference(a: Report, b: Report): string | undefined;
interface RunnerOptions {
    readonly createBackend: () => Backend | Promise<Backend>;
    readonly seed?: number;
    readonly caseTimeoutMs?: number;
    readonly reproducers?: boolean;
    readonly onCall?: (call: RecordedCall) => void;
}
declare function selectCases(suites: readonly Suite[], { queries, quick, shard }?: Selection): SelectedCases;
interface SelectedCases {
    readonly cases: readonly Case[];
    readonly unmatched: readonly string[];
}
interface Selection {
    readonly queries?: readonly string[];
    readonly quick?: boolean;
    readonly shard?: Shard;
}
interface Shard {
    readonly index: number;
    readonly count: number;
}
interface Sharing {
    imageFromTexture(texture: WebGLTexture, options: SharingOptions & TextureShape): Image;
    imageFromRenderbuffer(renderbuffer: WebGLRenderbuffer, options?: SharingOptions & {
        readonly resolve?: boolean;
    }): Image;
    bufferFromBuffer(buffer: WebGLBuffer, options?: SharingOptions): Buffer;
    objectInfo(memory: Buffer | Image): {
        readonly type: string;
        readonly object: object;
    };
    textureInfo(image: Image): {
        readonly target: GLenum;
        readonly level: number;
        readonly numSamples: number;
    };
    acquire(objects: readonly (Buffer | Image)[]): Event;
    release(objects: readonly (Buffer | Image)[]): Event;
    eventFromSync(sync: WebGLSync): Event;
}
interface SharingOptions {
    readonly access?: Access;
    readonly hostFormat?: GLenum;
}
type Status = (typeof STATUSES)[number];
declare const STATUSES: readonly [
    'pass',
    'warn',
    'skip',
    'fail',
    'crash',
    'timeout'
];
interface Suite {
    readonly name: string;
    readonly tests: readonly Test[];
}
interface Test<P extends Params = Params> {
    readonly name: string;
    readonly spec: string;
    readonly cases: Iterable<P>;
    run(t: CaseContext, params: P): void | Promise<void>;
}
interface TextureShape {
    readonly target: GLenum;
    readonly internalFormat: GLenum;
    readonly width: number;
    readonly height: number;
    readonly depth?: number;
    readonly level?: number;
}
export {
    CaseContext,
    CtsInputError,
    IMAGE_SUITES,
    ParamsBuilder,
    assess,
    createCaseRunner,
    createReport,
    defineTest,
    formatExpectations,
    glSuite,
    mergeReports,
    params,
    parseExpectations,
    parseReport,
    renderHtml,
    renderJUnit,
    renderText,
    resultMatrix,
    runConformance,
    runDifference,
    selectCases
};
export type {
    Assessment,
    CallTrail,
    Case,
    CaseResult,
    CaseRunner,
    ConformanceOptions,
    Expectations,
    ExpectedOutcome,
    Finding,
    GlAccess,
    Matrix,
    MatrixCell,
    Params,
    RenderOptions,
    Report,
    ReportFields,
    RunnerOptions,
    SelectedCases,
    Selection,
    Shard,
    Status,
    Suite,
    Test
};
