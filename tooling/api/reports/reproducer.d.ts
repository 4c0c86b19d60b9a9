import { ErrorCode, BitField, ImageFormat, ImageType } from './formats';
import { ProgramRequest, Command, ImageUse, BufferRequest, ImageRequest, Limits, Backend } from './runtime';
declare class CallLog {
    readonly calls: RecordedCall[];
    constructor(options?: {
        readonly withData?: boolean;
        readonly onCall?: (call: RecordedCall) => void;
    });
    get replayable(): boolean;
}
declare function callsLeadingTo(log: CallLog, expectation?: Expectation): RecordedCall[];
declare function checkedProgram(log: CallLog, comment: string, expectations?: readonly Expectation[]): string | undefined;
declare function cProgram({ comment, calls, checks, errors }: CProgramParts): string;
interface CProgramParts {
    readonly comment: string;
    readonly calls: readonly RecordedCall[];
    readonly checks?: readonly string[];
    readonly errors?: readonly ErrorCode[];
}
type Expectation = {
    readonly kind: 'range';
    readonly what: string;
    readonly at: ArrayBufferView;
    readonly type: 'float' | 'int' | 'uint';
    readonly low: number;
    readonly high: number;
} | ({
    readonly kind: 'bits';
    readonly what: string;
    readonly at: ArrayBufferView;
    readonly runs: readonly (readonly [
        first: number,
        last: number
    ])[];
} & BitField) | {
    readonly kind: 'answer';
    readonly name: string;
    readonly low: number;
    readonly high: number;
} | {
    readonly kind: 'format';
    readonly format: ImageFormat;
    readonly imageType: ImageType;
    readonly use: ImageUse;
} | {
    readonly kind: 'error';
    readonly codes: readonly ErrorCode[];
};
interface KernelSource {
    readonly program: ProgramText;
    readonly name: string;
}
declare function logCommand(log: CallLog, command: Command<unknown, unknown, KernelSource>): void;
declare function logCreateBuffer<T>(log: CallLog, request: BufferRequest, create: () => T): T;
declare function logCreateImage<T>(log: CallLog, request: ImageRequest<unknown, unknown>, create: () => T, limits?: Limits): T;
type ProgramText = Pick<ProgramRequest, 'sources' | 'options'>;
declare function recordCalls(backend: Backend, currentLog: () => CallLog): Backend;
interface RecordedCall {
    readonly text: string;
    readonly passive?: boolean;
    readonly statements?: string;
    readonly definitions?: string;
}
export {
    CallLog,
    cProgram,
    callsLeadingTo,
    checkedProgram,
    logCommand,
    logCreateBuffer,
    logCreateImage,
    recordCalls
};
export type {
    CProgramParts,
    Expectation,
    KernelSource,
    ProgramText,
    RecordedCall
};
