import { ImageType, ImageFormat, SamplerState, OpenClError, ImageDescriptor } from './formats';
type AddressMode = 'clamp-to-edge' | 'repeat' | 'mirror-repeat';
/** @deprecated */
declare const alignUp: typeof alignUp$1;
declare function alignUp$1(value: number, multiple: number): number;
interface AllocationShadow {
    readonly allocation: number;
    readonly record: number;
    history?: {
        readonly granuleBytes: number;
        readonly entryBytes: number;
    };
}
/** @deprecated */
declare const analyzeKernel: typeof analyzeKernel$1;
declare function analyzeKernel$1(kernel: SourceKernel): KernelUsage$1;
type BindingResource = {
    readonly kind: 'launch';
    readonly layout: BufferLayout;
} | {
    readonly kind: 'buffer';
    readonly layout: BufferLayout;
    readonly allocations: readonly number[];
    readonly written: readonly number[];
    readonly parameters: readonly number[];
    readonly elementBytes: number;
    readonly piece?: number;
} | {
    readonly kind: 'constants';
    readonly layout: BufferLayout;
    readonly words: readonly number[];
} | {
    readonly kind: 'printf';
    readonly layout: BufferLayout;
} | {
    readonly kind: 'stop';
    readonly layout: BufferLayout;
    readonly places: readonly (SourcePlace | null)[];
} | {
    readonly kind: 'spill';
    readonly layout: BufferLayout;
    readonly per: 'invocation' | 'group';
    readonly bytes: number;
} | {
    readonly kind: 'texture';
    readonly layout: TextureLayout;
    readonly parameter: number;
} | {
    readonly kind: 'storage-texture';
    readonly layout: StorageTextureLayout;
    readonly parameter: number;
    readonly level: number;
} | {
    readonly kind: 'sampler';
    readonly layout: {
        readonly sampler: {
            readonly type: 'filtering';
        };
    };
    readonly descriptor: HardwareSampler;
};
interface BufferLayout {
    readonly buffer: {
        readonly type: 'uniform' | 'storage' | 'read-only-storage';
    };
}
declare function builtinSignatures(name: string): string[];
declare function builtinSymbols(): {
    functions: string[];
    constants: string[];
};
declare function checkProgram(source: ProgramSource, options?: CompileOptions): readonly Diagnostic[];
interface CompiledProgram {
    readonly reflection: ProgramReflection;
    readonly warnings: readonly Diagnostic[];
    readonly printfSites: readonly PrintfSite[];
    kernel(name: string): SourceKernel;
}
declare class CompileError extends OpenClError {
    readonly diagnostics: readonly Diagnostic[];
    readonly name = "CompileError";
    constructor(diagnostics: readonly Diagnostic[]);
}
interface CompileOptions {
    readonly options?: string | undefined;
    readonly headers?: Readonly<Record<string, string>> | undefined;
    readonly include?: ((path: string) => string | undefined) | undefined;
    readonly doubles?: boolean | undefined;
    readonly profile?: LanguageProfile | undefined;
    readonly units?: readonly SourceUnit[] | undefined;
}
declare function compileProgram(source: ProgramSource, options?: CompileOptions): CompiledProgram;
declare function decodePrintf(buffer: Uint8Array, sites: readonly PrintfSite[]): PrintfOutput;
interface Diagnostic extends DiagnosticNote {
    readonly severity: 'error' | 'warning';
    readonly code: DiagnosticCode;
    readonly notes: readonly DiagnosticNote[];
    readonly help?: string;
}
declare const DIAGNOSTIC_CODES: {
    readonly 'invalid-option': 'a build option is unknown or malformed';
    readonly 'limit-exceeded': 'the program goes beyond a stated limit';
    readonly unsupported: 'the program is valid, but uses something that this compiler or device lacks';
    readonly unterminated: 'a comment, literal, macro call or `#if` is never closed';
    readonly 'invalid-character': 'a character that is no part of OpenCL C';
    readonly 'invalid-literal': 'a malformed number, character or escape sequence';
    readonly 'invalid-directive': 'a malformed or unknown preprocessor directive';
    readonly 'invalid-macro': 'a malformed `#define`';
    readonly 'invalid-paste': '`##` does not form a token';
    readonly 'macro-arguments': 'a macro is called with the wrong number of arguments';
    readonly 'macro-redefined': 'a macro gets a different definition (warning)';
    readonly 'include-not-found': 'an `#include` names a file that is not there';
    readonly 'user-message': '`#error`, `#warning` or a failed `_Static_assert`';
    readonly 'unknown-extension': 'a pragma enables an extension that the device lacks (warning)';
    readonly 'needs-extension': 'a type or function needs an extension or a later `-cl-std`';
    readonly syntax: 'the text does not follow the grammar';
    readonly undeclared: 'a name, type or label is not declared';
    readonly redefinition: 'a name, member, label or case is declared twice, or in two ways';
    readonly 'undefined-symbol': 'a function or constant is used and never defined';
    readonly 'invalid-type': 'the specifiers or declarator do not form a usable type';
    readonly 'incomplete-type': 'the size or members of a type are needed and not known';
    readonly 'invalid-declaration': 'this cannot be declared here';
    readonly 'invalid-attribute': 'an attribute has wrong arguments or is in the wrong place';
    readonly 'invalid-kernel': "a kernel's return type or parameter is not allowed";
    readonly 'address-space': 'an address space is missing, misplaced or changed';
    readonly 'invalid-initializer': 'an initialiser does not fit its object';
    readonly 'not-constant': 'a constant expression is needed';
    readonly 'invalid-operands': 'an operator does not apply to these types';
    readonly 'invalid-conversion': 'a value cannot be converted or cast to this type';
    readonly 'not-assignable': 'the target cannot be modified, or has no address';
    readonly 'unknown-member': 'a struct, union or vector has no such member or lane';
    readonly 'invalid-call': 'the callee is no function, or gets the wrong number of arguments';
    readonly 'no-overload': 'no overload of a function takes these arguments';
    readonly 'ambiguous-call': 'several overloads fit equally well';
    readonly 'image-not-writable': 'a write to a `read_only` image';
    readonly 'image-not-readable': 'a read from a `write_only` image';
    readonly 'invalid-format': "printf's format does not match its arguments";
    readonly 'invalid-jump': '`break`, `continue`, `case` or `goto` has no valid target';
    readonly 'invalid-return': "`return` does not match the function's type";
    readonly recursion: 'a function calls itself, directly or through others';
    readonly 'missing-return': 'a function with a result can reach its end (warning)';
    readonly uninitialized: 'a variable is read where nothing can have set it (warning)';
    readonly 'wrapped-size': 'a difference of 32-bit `size_t` is widened to `long` (warning, also under `-Werror`)';
    readonly 'suspicious-code': 'valid, but probably not what was meant (warning)';
};
type DiagnosticCode = keyof typeof DIAGNOSTIC_CODES;
interface DiagnosticNote extends SourceRange {
    readonly message: string;
    readonly sourceLine: string;
}
declare function emitModule(contents: ModuleContents, language: 'ts' | 'js' | 'd.ts'): string;
/** @deprecated */
declare const emitWasm: typeof emitWasm$1;
declare function emitWasm$1(source: SourceKernel, variant: Variant$1, options: WasmOptions): WasmKernel$1;
/** @deprecated */
declare const emitWgsl: typeof emitWgsl$1;
declare function emitWgsl$1(source: SourceKernel, variant: Variant$1, options?: WgslOptions$1): WgslShader$1;
interface ExportedKernel {
    readonly wgsl: string;
    readonly reflection: ExportedReflection;
}
type ExportedParameter = ParameterReflection & {
    readonly offset: number;
    readonly fields?: Readonly<Record<string, LaunchField>>;
    readonly images?: readonly string[];
    readonly samplers?: readonly string[];
    readonly literalSamplers?: readonly SamplerState[];
    readonly pinned?: ImageFormat | SamplerState | number;
    readonly override?: string;
};
interface ExportedReflection {
    readonly version: 1;
    readonly kernel: string;
    readonly entryPoint: string;
    readonly workgroupSize: Size3;
    readonly workgroupSizeOverrides?: readonly string[];
    readonly observesGroup: boolean;
    readonly dimensions?: number;
    readonly itemsPerInvocation: Size3;
    readonly bindings: readonly WgslBinding[];
    readonly launchBlock: {
        readonly bytes: number;
        readonly fields: Readonly<Record<string, LaunchField>>;
    };
    readonly parameters: readonly ExportedParameter[];
}
declare function exportKernel(source: SourceKernel, options?: ExportOptions): ExportedKernel;
interface ExportOptions {
    readonly localSize?: Size3;
    readonly dimensions?: number;
    readonly formats?: Readonly<Record<string, ImageFormat>>;
    readonly textures?: Readonly<Record<string, string>>;
    readonly samplers?: Readonly<Record<string, SamplerState>>;
    readonly localBytes?: Readonly<Record<string, number>>;
    readonly filtering?: 'fast' | 'exact';
}
interface FieldLayout {
    readonly name: string;
    readonly offset: number;
    readonly type: TypeLayout;
}
type FilterMode = 'nearest' | 'linear';
interface FindingSite {
    readonly finding: string;
    readonly message: string;
    readonly place: SourcePlace | undefined;
    readonly values: readonly ('signed' | 'unsigned' | 'float')[];
    readonly offset: number;
    readonly memory?: string;
}
declare function formatDiagnostics(diagnostics: readonly Diagnostic[]): string;
interface HardwareSampler {
    readonly addressModeU: AddressMode;
    readonly addressModeV: AddressMode;
    readonly addressModeW: AddressMode;
    readonly magFilter: FilterMode;
    readonly minFilter: FilterMode;
    readonly mipmapFilter: FilterMode;
}
type ImageAccess = 'read_only' | 'write_only' | 'read_write';
/** @deprecated */
type ImageStorage = ImageStorage$1;
type ImageStorage$1 = {
    readonly kind: 'buffer';
    readonly allocation: number;
} | {
    readonly kind: 'texture';
    readonly format: string;
    readonly dimension: '2d' | '2d-array' | '3d';
    readonly texels: 'bits' | 'channels' | 'color';
    readonly filterable: boolean;
    readonly multisampled?: boolean;
};
/** @deprecated */
type ImageUsage = ImageUsage$1;
interface ImageUsage$1 {
    readonly reads: number;
    readonly written: boolean;
    readonly floatCoordinates: boolean;
    readonly literalSamplers: readonly number[];
    readonly samplerParameters: readonly number[];
}
interface KernelReflection {
    readonly name: string;
    readonly place: SourcePlace;
    readonly parameters: readonly ParameterReflection[];
    readonly requiredLocalSize?: readonly [
        number,
        number,
        number
    ];
    readonly attributes?: string;
    readonly observesGroup: boolean;
    readonly localMemoryBytes: number;
    readonly usesDouble: boolean;
    readonly usesPrintf: boolean;
    readonly usesProgramVariables?: true;
    readonly allowsPartialGroups?: true;
}
/** @deprecated */
type KernelUsage = KernelUsage$1;
interface KernelUsage$1 {
    readonly images: readonly (ImageUsage$1 | undefined)[];
    readonly steeringScalars: readonly number[];
}
interface LanguageProfile {
    readonly extensions: readonly string[];
    readonly features: readonly string[];
}
interface LaunchField {
    readonly offset: number;
    readonly type: 'u32' | 'i32' | 'f32' | 'vec3u';
}
/** @deprecated */
declare const launchLayout: typeof launchLayout$1;
/** @deprecated */
type LaunchLayout = LaunchLayout$1;
interface LaunchLayout$1 {
    readonly bytes: number;
    readonly offsets: readonly number[];
}
declare function launchLayout$1(kernel: KernelReflection): LaunchLayout$1;
/** @deprecated */
type LaunchRange = LaunchRange$1;
interface LaunchRange$1 {
    readonly dimensions: number;
    readonly global: Size3;
    readonly offset: Size3;
    readonly local: Size3;
    readonly firstGroup?: Size3;
}
type LaunchShape = 'wide' | 'long' | 'narrow';
/** @deprecated */
declare const launchShape: typeof launchShape$1;
declare function launchShape$1([x, y, z]: Size3, forced?: boolean): LaunchShape | undefined;
/** @deprecated */
type LaunchValue = LaunchValue$1;
type LaunchValue$1 = {
    readonly kind: 'value';
    readonly bytes: Uint8Array;
} | ({
    readonly kind: 'memory';
} & MemoryPlace) | ({
    readonly kind: 'image';
    readonly descriptor: ImageDescriptor;
    readonly rowPitch: number;
    readonly slicePitch: number;
} & MemoryPlace) | {
    readonly kind: 'sampler';
    readonly state: SamplerState;
};
interface Literal {
    readonly text: string;
    readonly bytes?: readonly number[] | undefined;
}
interface MemoryPlace {
    readonly base: number;
    readonly size: number;
    readonly offset: number;
}
interface ModuleContents {
    readonly sources: readonly NamedSource[];
    readonly options: string;
    readonly headers: Readonly<Record<string, string>>;
    readonly kernels: readonly {
        readonly reflection: KernelReflection;
        readonly exported?: ExportedKernel;
    }[];
}
interface NamedSource {
    readonly name: string;
    readonly text: string;
}
type Optimization = (typeof OPTIMIZATIONS)[number];
declare const OPTIMIZATIONS: readonly [
    'unroll',
    'unroll-windows',
    'unroll-for-arrays',
    'constant-tables',
    'flatten-control',
    'forward-stores',
    'specialize-scalars',
    'aligned-scalars',
    'fuse-branches',
    'merge-work-items',
    'merge-lines',
    'merge-within-groups',
    'shrink-tiles',
    'widen-tiles',
    'whole-words',
    'read-ahead',
    'align-variables',
    'lift-edge-tests',
    'group-stores',
    'bind-tables',
    'single-group',
    'skip-store-tests',
    'skip-clearing',
    'round-by-adding',
    'choose-storage',
    'hardware-sampling',
    'typed-buffers',
    'choose-work-group',
    'drop-clamps',
    'vectorize',
    'relaxed-simd'
];
interface OutlineArgument extends TextRange {
    readonly type: string;
}
interface OutlineCall extends TextRange {
    readonly name: string;
    readonly builtin: boolean;
    readonly place: SourcePlace;
    readonly result: string;
    readonly arguments: readonly OutlineArgument[];
}
interface OutlineFunction {
    readonly name: string;
    readonly isKernel: boolean;
    readonly parameters: TextRange;
    readonly body?: TextRange;
}
declare function outlineProgram(source: ProgramSource, options?: CompileOptions): ProgramOutline;
type ParameterReflection = {
    readonly name: string;
    readonly declaration: string;
    readonly typeName?: string | undefined;
    readonly typeQualifiers?: readonly TypeQualifier[];
} & ({
    readonly kind: 'value';
    readonly type: TypeLayout;
} | {
    readonly kind: 'buffer';
    readonly space: 'global' | 'constant';
    readonly readOnly: boolean;
    readonly element: TypeLayout;
} | {
    readonly kind: 'local';
    readonly element: TypeLayout;
} | {
    readonly kind: 'image';
    readonly imageType: ImageType;
    readonly depth: boolean;
    readonly multisample: boolean;
    readonly access: ImageAccess;
    readonly channels: readonly ('float' | 'int' | 'uint')[];
} | {
    readonly kind: 'sampler';
});
/** @deprecated */
declare const PRINTF_BUFFER_BYTES: typeof PRINTF_BUFFER_BYTES$1;
declare const PRINTF_BUFFER_BYTES$1: number;
interface PrintfEntry {
    readonly text: string;
    readonly place: SourcePlace;
    readonly workItem: readonly [
        number,
        number,
        number
    ];
}
interface PrintfOutput {
    readonly text: string;
    readonly bytes?: Uint8Array | undefined;
    readonly entries: readonly PrintfEntry[];
    readonly dropped: number;
}
interface PrintfSite {
    readonly format: string;
    readonly formatBytes?: readonly number[];
    readonly args: readonly StoredArgument[];
    readonly place: SourcePlace;
}
interface ProgramOutline {
    readonly text: string;
    readonly functions: readonly OutlineFunction[];
    readonly calls: readonly OutlineCall[];
}
interface ProgramReflection {
    readonly kernels: readonly KernelReflection[];
    readonly variables?: ProgramVariables;
}
type ProgramSource = string | readonly NamedSource[];
interface ProgramVariables {
    readonly bytes: number;
    readonly initial: readonly number[];
}
type SampleLaunch = DataView;
type Scalar = keyof typeof SCALARS;
/** @deprecated */
declare const ScalarPinner: typeof ScalarPinner$1;
/** @deprecated */
type ScalarPinner = ScalarPinner$1;
declare class ScalarPinner$1 {
    constructor(kernel: SourceKernel | KernelUsage$1);
    choose(args: readonly {
        readonly kind: string;
        readonly bytes?: Uint8Array;
    }[], workItems: number): number[];
}
declare const SCALARS: {
    readonly bool: {
        readonly bits: 1;
        readonly family: 'bool';
    };
    readonly i8: {
        readonly bits: 8;
        readonly family: 'signed';
    };
    readonly u8: {
        readonly bits: 8;
        readonly family: 'unsigned';
    };
    readonly i16: {
        readonly bits: 16;
        readonly family: 'signed';
    };
    readonly u16: {
        readonly bits: 16;
        readonly family: 'unsigned';
    };
    readonly i32: {
        readonly bits: 32;
        readonly family: 'signed';
    };
    readonly u32: {
        readonly bits: 32;
        readonly family: 'unsigned';
    };
    readonly i64: {
        readonly bits: 64;
        readonly family: 'signed';
    };
    readonly u64: {
        readonly bits: 64;
        readonly family: 'unsigned';
    };
    readonly f16: {
        readonly bits: 16;
        readonly family: 'float';
    };
    readonly f32: {
        readonly bits: 32;
        readonly family: 'float';
    };
    readonly f64: {
        readonly bits: 64;
        readonly family: 'float';
    };
};
type ScalarTypeName = 'bool' | 'char' | 'uchar' | 'short' | 'ushort' | 'int' | 'uint' | 'long' | 'ulong' | 'half' | 'float' | 'double';
type Size3 = readonly [
    number,
    number,
    number
];
interface SourceKernel {
    readonly reflection: KernelReflection;
    readonly fastMath: boolean;
}
interface SourcePlace {
    readonly file: string;
    readonly line: number;
    readonly column: number;
}
interface SourceRange {
    readonly file: string;
    readonly line: number;
    readonly column: number;
    readonly endLine: number;
    readonly endColumn: number;
}
interface SourceUnit {
    readonly sources: ProgramSource;
    readonly options?: string | undefined;
    readonly headers?: Readonly<Record<string, string>> | undefined;
}
interface StorageTextureLayout {
    readonly storageTexture: {
        readonly access: 'write-only' | 'read-write';
        readonly format: string;
        readonly viewDimension: TextureDimension;
    };
}
type StoredArgument = ({
    readonly kind: 'literal';
} & Literal) | {
    readonly kind: 'string';
} | {
    readonly kind: 'number';
    readonly scalar: Scalar;
    readonly lanes: number;
};
interface TextRange {
    readonly start: number;
    readonly end: number;
}
type TextureDimension = '2d' | '2d-array' | '3d';
interface TextureLayout {
    readonly texture: {
        readonly sampleType: 'float' | 'unfilterable-float' | 'sint' | 'uint';
        readonly viewDimension: TextureDimension;
        readonly multisampled: boolean;
    };
}
type TypeLayout = {
    readonly name: string;
    readonly size: number;
    readonly align: number;
} & ({
    readonly kind: 'number';
    readonly scalar: ScalarTypeName;
    readonly lanes: number;
    readonly enumerators?: Readonly<Record<string, number>>;
} | {
    readonly kind: 'array';
    readonly element: TypeLayout;
    readonly length: number;
} | {
    readonly kind: 'struct' | 'union';
    readonly fields: readonly FieldLayout[];
} | {
    readonly kind: 'opaque';
});
type TypeQualifier = 'const' | 'restrict' | 'volatile';
interface ValueUse {
    readonly effect: string;
    readonly place: SourcePlace | undefined;
}
/** @deprecated */
type Variant = Variant$1;
interface Variant$1 {
    readonly args: readonly VariantArgument$1[];
    readonly localSize?: Size3;
    readonly partialGroups?: boolean;
    readonly dimensions?: number;
    readonly globalOffset?: boolean;
    readonly shape?: LaunchShape;
    readonly filtering?: 'fast' | 'exact';
    readonly checked?: boolean;
    readonly fusedMad?: boolean;
    readonly fineExp2?: boolean;
    readonly disabled?: readonly Optimization[];
}
/** @deprecated */
type VariantArgument = VariantArgument$1;
type VariantArgument$1 = {
    readonly kind: 'value';
    readonly bytes?: Uint8Array;
} | {
    readonly kind: 'buffer';
    readonly allocation: number | null;
    readonly offset?: boolean;
} | {
    readonly kind: 'local';
    readonly bytes?: number;
} | {
    readonly kind: 'image';
    readonly storage: ImageStorage$1;
    readonly offset?: boolean;
    readonly format?: ImageFormat;
    readonly numMipLevels?: number;
    readonly numSamples?: number;
} | {
    readonly kind: 'sampler';
    readonly state?: SamplerState;
};
/** @deprecated */
declare const WASM_FINDING: typeof WASM_FINDING$1;
declare const WASM_FINDING$1: {
    readonly count: 0;
    readonly workItem: 8;
    readonly values: 20;
    readonly use: 60;
};
/** @deprecated */
declare const WASM_HEAP: typeof WASM_HEAP$1;
declare const WASM_HEAP$1: {
    readonly stopFlag: 0;
    readonly margin: number;
    readonly padding: 128;
};
/** @deprecated */
declare const WASM_JOB: typeof WASM_JOB$1;
declare const WASM_JOB$1: {
    readonly data: 0;
    readonly printf: 4;
    readonly tile: 8;
    readonly launch: 128;
};
/** @deprecated */
type WasmKernel = WasmKernel$1;
interface WasmKernel$1 {
    readonly bytes: Uint8Array<ArrayBuffer>;
    readonly data: Uint8Array;
    readonly scratchBytes: number;
    readonly findings: readonly FindingSite[];
    readonly findingBytes: number;
    readonly uses: readonly ValueUse[];
    readonly shadows: readonly AllocationShadow[];
    readonly itemCost: number;
    readonly loops: boolean;
    readonly scattered: boolean;
    readonly written: readonly number[];
}
interface WasmOptions {
    readonly sharedMemory: boolean;
    readonly relaxedSimd?: boolean;
    readonly sample?: SampleLaunch;
    readonly enable?: readonly string[];
    readonly shadows?: boolean;
}
type WgslBinding = BindingResource & {
    readonly binding: number;
    readonly name: string;
};
/** @deprecated */
type WgslOptions = WgslOptions$1;
interface WgslOptions$1 {
    readonly maxStorageBuffersPerShaderStage?: number;
    readonly sharedBindings?: readonly (readonly number[])[];
    readonly splitAllocations?: readonly {
        readonly allocation: number;
        readonly pieces: number;
        readonly pieceBytes: number;
    }[];
    readonly minMaxIgnoreNan?: boolean;
    readonly dropsStrayStores?: boolean;
    readonly maxComputeWorkgroupStorageSize?: number;
    readonly maxPrivateBytes?: number;
    readonly stopAfterTrips?: number;
    readonly tripsPerBarrier?: number;
}
/** @deprecated */
type WgslShader = WgslShader$1;
interface WgslShader$1 {
    readonly code: string;
    readonly entryPoint: string;
    readonly bindings: readonly WgslBinding[];
    readonly workgroupSize: Size3;
    readonly itemsPerInvocation: Size3;
    readonly gathers?: boolean;
    readonly workgroupBytes: number;
    readonly operations?: number;
    readonly localOverrides: readonly {
        readonly parameter: number;
        readonly name: string;
    }[];
}
/** @deprecated */
declare const writeLaunchBlock: typeof writeLaunchBlock$1;
declare function writeLaunchBlock$1(view: DataView, start: number, layout: LaunchLayout$1, range: LaunchRange$1, values: readonly LaunchValue$1[]): void;
export {
    CompileError,
    OPTIMIZATIONS,
    PRINTF_BUFFER_BYTES,
    ScalarPinner,
    WASM_FINDING,
    WASM_HEAP,
    WASM_JOB,
    alignUp,
    analyzeKernel,
    builtinSignatures,
    builtinSymbols,
    checkProgram,
    compileProgram,
    decodePrintf,
    emitModule,
    emitWasm,
    emitWgsl,
    exportKernel,
    formatDiagnostics,
    launchLayout,
    launchShape,
    outlineProgram,
    writeLaunchBlock
};
export type {
    CompileOptions,
    CompiledProgram,
    Diagnostic,
    DiagnosticCode,
    DiagnosticNote,
    ExportOptions,
    ExportedKernel,
    ExportedParameter,
    ExportedReflection,
    FieldLayout,
    HardwareSampler,
    ImageAccess,
    ImageStorage,
    ImageUsage,
    KernelReflection,
    KernelUsage,
    LanguageProfile,
    LaunchLayout,
    LaunchRange,
    LaunchValue,
    ModuleContents,
    NamedSource,
    Optimization,
    OutlineCall,
    OutlineFunction,
    ParameterReflection,
    PrintfOutput,
    PrintfSite,
    ProgramOutline,
    ProgramReflection,
    ProgramSource,
    ScalarTypeName,
    SourceKernel,
    SourcePlace,
    SourceRange,
    TextRange,
    TypeLayout,
    Variant,
    VariantArgument,
    WasmKernel,
    WgslBinding,
    WgslOptions,
    WgslShader
};
