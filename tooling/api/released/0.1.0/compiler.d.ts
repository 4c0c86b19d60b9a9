import { OpenClError, ImageType, ImageFormat, SamplerState, ImageDescriptor } from './formats';
interface Access {
    readonly align: number;
    readonly volatile?: boolean;
}
type AccessNode = Base<'load' | 'store'> & Access;
type AddressMode = 'clamp-to-edge' | 'repeat' | 'mirror-repeat';
type AddressNode = Base<'address'> & {
    readonly root: Root;
};
declare function alignUp(value: number, multiple: number): number;
declare function analyzeKernel(kernel: SourceKernel): KernelUsage;
declare const ATOMIC_OPERATORS: readonly [
    'add',
    'sub',
    'min',
    'max',
    'and',
    'or',
    'xor',
    'exchange',
    'cmpxchg'
];
type AtomicNode = Base<'atomic'> & {
    readonly operator: AtomicOperator;
};
type AtomicOperator = (typeof ATOMIC_OPERATORS)[number];
type BarrierNode = Base<'barrier'>;
interface Base<Op extends string> {
    readonly op: Op;
    readonly type: Type;
    readonly args: readonly Value[];
    readonly place?: SourcePlace;
}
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
type BlockNode = Base<'block'> & {
    readonly label: Label;
    readonly body: Body;
};
type Body = readonly Node[];
type BreakNode = Base<'break'> & {
    readonly label: Label;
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
type CallNode = Base<'call'> & {
    readonly callee: IrFunction;
};
type CastNode = Base<'convert' | 'bitcast'>;
declare function checkProgram(source: ProgramSource, options?: CompileOptions): readonly Diagnostic[];
type CommonNode = OperatorNode | SelectNode | CastNode | ConstructNode | SwizzleNode | InsertNode | VariableNode | CallNode | IfNode | SwitchNode | BlockNode | LoopNode | BreakNode | ReturnNode | BarrierNode | ReportNode;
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
}
declare function compileProgram(source: ProgramSource, options?: CompileOptions): CompiledProgram;
interface Constant {
    readonly op: 'const';
    readonly type: NumericType;
    readonly lanes: readonly Lane[];
}
type ConstructNode = Base<'construct'>;
interface DataRoot {
    readonly kind: 'data';
    readonly name: string;
    readonly data: Uint8Array;
    readonly pointers?: readonly {
        readonly at: number;
        readonly root: DataRoot;
        readonly offset: number;
    }[];
}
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
    readonly 'suspicious-code': 'valid, but probably not what was meant (warning)';
};
type DiagnosticCode = keyof typeof DIAGNOSTIC_CODES;
interface DiagnosticNote extends SourceRange {
    readonly message: string;
    readonly sourceLine: string;
}
declare function emitModule(contents: ModuleContents, language: 'ts' | 'js' | 'd.ts'): string;
declare function emitWasm(source: SourceKernel, variant: Variant, options: WasmOptions): WasmKernel;
declare function emitWgsl(source: SourceKernel, variant: Variant, options?: WgslOptions): WgslShader;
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
type Family = (typeof SCALARS)[Scalar]['family'];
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
}
interface FixedRoot {
    readonly kind: 'local' | 'private';
    readonly name: string;
    readonly bytes: number;
    readonly parameter?: number;
}
declare function formatDiagnostics(diagnostics: readonly Diagnostic[]): string;
type HandleNode = Base<'image_data' | 'sampler'>;
interface HardwareSampler {
    readonly addressModeU: AddressMode;
    readonly addressModeV: AddressMode;
    readonly addressModeW: AddressMode;
    readonly magFilter: FilterMode;
    readonly minFilter: FilterMode;
    readonly mipmapFilter: FilterMode;
}
type IdNode = Base<'id'> & {
    readonly id: 'global' | 'local' | 'group';
    readonly dimension: number;
};
type IfNode = Base<'if'> & {
    readonly ifTrue: Body;
    readonly ifFalse: Body;
};
declare const IMAGE_FIELDS: readonly [
    'width',
    'height',
    'depth',
    'array_size',
    'levels',
    'samples',
    'order',
    'type',
    'row_pitch',
    'slice_pitch',
    'storage',
    'filterable'
];
type ImageAccess = 'read_only' | 'write_only' | 'read_write';
type ImageAccessNode = Base<'image_access'> & {
    readonly access: TextureAccess;
};
type ImageField = (typeof IMAGE_FIELDS)[number];
type ImageFieldNode = Base<'image_field'> & {
    readonly field: ImageField;
};
type ImageStorage = {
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
interface ImageUsage {
    readonly reads: number;
    readonly written: boolean;
    readonly floatCoordinates: boolean;
    readonly literalSamplers: readonly number[];
    readonly samplerParameters: readonly number[];
}
type InsertNode = Base<'insert'> & {
    readonly lane: number;
};
interface IrFunction {
    readonly name: string;
    readonly parameters: readonly Parameter[];
    readonly result: Type;
    readonly body: Body;
    readonly library: boolean;
}
type IsConstantNode = Base<'is_constant'>;
interface KernelReflection {
    readonly name: string;
    readonly place: SourcePlace;
    readonly parameters: readonly ParameterReflection[];
    readonly requiredLocalSize?: readonly [
        number,
        number,
        number
    ];
    readonly observesGroup: boolean;
    readonly localMemoryBytes: number;
    readonly usesDouble: boolean;
    readonly usesPrintf: boolean;
}
interface KernelUsage {
    readonly images: readonly (ImageUsage | undefined)[];
    readonly steeringScalars: readonly number[];
}
interface Label {
    readonly name: string;
}
type Lane = number | bigint;
interface LaunchField {
    readonly offset: number;
    readonly type: 'u32' | 'i32' | 'f32' | 'vec3u';
}
interface LaunchLayout {
    readonly bytes: number;
    readonly offsets: readonly number[];
}
declare function launchLayout(kernel: KernelReflection): LaunchLayout;
interface LaunchRange {
    readonly dimensions: number;
    readonly global: Size3;
    readonly offset: Size3;
    readonly local: Size3;
    readonly firstGroup?: Size3;
}
type LaunchShape = 'wide' | 'narrow';
declare function launchShape([x, y, z]: Size3): LaunchShape | undefined;
type LaunchValue = {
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
type LoopNode = Base<'loop'> & {
    readonly label: Label;
    readonly body: Body;
    readonly unroll?: boolean;
};
type LoweredNode = MemoryNode | UpdateNode | IdNode | TextureNode;
type MemoryNode = Base<'read' | 'write'> & Access & {
    readonly root: Root;
    readonly inBounds?: boolean;
};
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
type Node = CommonNode | SourceNode | LoweredNode;
interface NumericType {
    readonly kind: 'numeric';
    readonly name: string;
    readonly scalar: Scalar;
    readonly lanes: number;
    readonly family: Family;
    readonly bits: number;
}
interface OpaqueType {
    readonly kind: 'void' | 'pointer' | 'image' | 'sampler';
    readonly name: string;
}
type Operator = keyof typeof table;
type OperatorNode = Base<Operator>;
type Optimization = (typeof OPTIMIZATIONS)[number];
declare const OPTIMIZATIONS: readonly [
    'unroll',
    'specialize-scalars',
    'fuse-branches',
    'merge-work-items',
    'read-ahead',
    'choose-storage',
    'hardware-sampling',
    'typed-buffers',
    'choose-work-group',
    'drop-clamps',
    'vectorize'
];
interface OutlineCall extends TextRange {
    readonly name: string;
    readonly builtin: boolean;
    readonly place: SourcePlace;
    readonly result: string;
    readonly arguments: readonly (TextRange & {
        readonly type: string;
    })[];
}
interface OutlineFunction {
    readonly name: string;
    readonly isKernel: boolean;
    readonly parameters: TextRange;
    readonly body?: TextRange;
}
declare function outlineProgram(source: ProgramSource, options?: CompileOptions): ProgramOutline;
interface Parameter {
    readonly op: 'param';
    readonly type: Type;
    readonly name: string;
}
type ParameterReflection = {
    readonly name: string;
    readonly declaration: string;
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
type PointerNode = Base<'offset' | 'to_integer' | 'to_pointer'>;
declare const PRINTF_BUFFER_BYTES: number;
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
    readonly entries: readonly PrintfEntry[];
    readonly dropped: number;
}
interface PrintfSite {
    readonly format: string;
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
}
type ProgramSource = string | readonly NamedSource[];
type ReportNode = Base<'report'> & {
    readonly finding: string;
    readonly message: string;
};
type ReturnNode = Base<'return'>;
type Root = FixedRoot | DataRoot | {
    readonly kind: 'allocation';
    readonly name: string;
    readonly allocation: number;
    readonly parameters: readonly number[];
} | {
    readonly kind: 'launch' | 'printf';
    readonly name: string;
};
type SampleLaunch = DataView;
declare const SAMPLER_FIELDS: readonly [
    'bits',
    'lod_min',
    'lod_max'
];
type SamplerField = (typeof SAMPLER_FIELDS)[number];
type SamplerFieldNode = Base<'sampler_field'> & {
    readonly field: SamplerField;
};
type Scalar = keyof typeof SCALARS;
declare class ScalarPinner {
    constructor(kernel: SourceKernel);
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
type SelectNode = Base<'select'>;
type Setting = (typeof SETTINGS)[number];
type SettingNode = Base<'setting'> & {
    readonly setting: Setting;
};
declare const SETTINGS: readonly [
    'gpu',
    'checked',
    'exact_filtering',
    'fast_math',
    'fused_mad',
    'fine_exp2'
];
type Size3 = readonly [
    number,
    number,
    number
];
interface SourceKernel {
    readonly reflection: KernelReflection;
    readonly entry: IrFunction;
    readonly fastMath: boolean;
}
type SourceNode = AddressNode | PointerNode | AccessNode | AtomicNode | WorkQueryNode | ImageFieldNode | HandleNode | SamplerFieldNode | SettingNode | IsConstantNode | ImageAccessNode;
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
interface StorageTextureLayout {
    readonly storageTexture: {
        readonly access: 'write-only' | 'read-write';
        readonly format: string;
        readonly viewDimension: TextureDimension;
    };
}
type StoredArgument = {
    readonly kind: 'literal';
    readonly text: string;
} | {
    readonly kind: 'string';
} | {
    readonly kind: 'number';
    readonly scalar: Scalar;
    readonly lanes: number;
};
interface SwitchCase {
    readonly values: readonly number[];
    readonly body: Body;
}
type SwitchNode = Base<'switch'> & {
    readonly cases: readonly SwitchCase[];
    readonly otherwise: Body;
};
type SwizzleNode = Base<'swizzle'> & {
    readonly lanes: readonly number[];
};
declare const table: {
    readonly add: {
        readonly arity: 2;
        readonly on: 'number';
        readonly commutes: true;
    };
    readonly sub: {
        readonly arity: 2;
        readonly on: 'number';
    };
    readonly mul: {
        readonly arity: 2;
        readonly on: 'number';
        readonly commutes: true;
    };
    readonly div: {
        readonly arity: 2;
        readonly on: 'number';
    };
    readonly rem: {
        readonly arity: 2;
        readonly on: 'integer';
    };
    readonly neg: {
        readonly arity: 1;
        readonly on: 'number';
    };
    readonly and: {
        readonly arity: 2;
        readonly on: 'bits';
        readonly commutes: true;
    };
    readonly or: {
        readonly arity: 2;
        readonly on: 'bits';
        readonly commutes: true;
    };
    readonly xor: {
        readonly arity: 2;
        readonly on: 'bits';
        readonly commutes: true;
    };
    readonly not: {
        readonly arity: 1;
        readonly on: 'bits';
    };
    readonly shl: {
        readonly arity: 2;
        readonly on: 'integer';
    };
    readonly shr: {
        readonly arity: 2;
        readonly on: 'integer';
    };
    readonly eq: {
        readonly arity: 2;
        readonly on: 'any';
        readonly compares: true;
        readonly commutes: true;
    };
    readonly ne: {
        readonly arity: 2;
        readonly on: 'any';
        readonly compares: true;
        readonly commutes: true;
    };
    readonly lt: {
        readonly arity: 2;
        readonly on: 'number';
        readonly compares: true;
    };
    readonly le: {
        readonly arity: 2;
        readonly on: 'number';
        readonly compares: true;
    };
    readonly gt: {
        readonly arity: 2;
        readonly on: 'number';
        readonly compares: true;
    };
    readonly ge: {
        readonly arity: 2;
        readonly on: 'number';
        readonly compares: true;
    };
    readonly min: {
        readonly arity: 2;
        readonly on: 'number';
    };
    readonly max: {
        readonly arity: 2;
        readonly on: 'number';
    };
    readonly fmin: {
        readonly arity: 2;
        readonly on: 'float';
        readonly commutes: true;
    };
    readonly fmax: {
        readonly arity: 2;
        readonly on: 'float';
        readonly commutes: true;
    };
    readonly abs: {
        readonly arity: 1;
        readonly on: 'number';
    };
    readonly floor: {
        readonly arity: 1;
        readonly on: 'float';
    };
    readonly ceil: {
        readonly arity: 1;
        readonly on: 'float';
    };
    readonly trunc: {
        readonly arity: 1;
        readonly on: 'float';
    };
    readonly rint: {
        readonly arity: 1;
        readonly on: 'float';
    };
    readonly sqrt: {
        readonly arity: 1;
        readonly on: 'float';
    };
    readonly mad: {
        readonly arity: 3;
        readonly on: 'float';
    };
    readonly clz: {
        readonly arity: 1;
        readonly on: 'integer';
    };
    readonly ctz: {
        readonly arity: 1;
        readonly on: 'integer';
    };
    readonly popcount: {
        readonly arity: 1;
        readonly on: 'integer';
    };
    readonly rsqrt: {
        readonly arity: 1;
        readonly on: 'float';
        readonly gpuOnly: true;
    };
    readonly exp2: {
        readonly arity: 1;
        readonly on: 'float';
        readonly gpuOnly: true;
    };
    readonly log2: {
        readonly arity: 1;
        readonly on: 'float';
        readonly gpuOnly: true;
    };
    readonly sin: {
        readonly arity: 1;
        readonly on: 'float';
        readonly gpuOnly: true;
    };
    readonly cos: {
        readonly arity: 1;
        readonly on: 'float';
        readonly gpuOnly: true;
    };
};
interface TextRange {
    readonly start: number;
    readonly end: number;
}
type TextureAccess = 'load' | 'store' | 'sample';
type TextureDimension = '2d' | '2d-array' | '3d';
interface TextureLayout {
    readonly texture: {
        readonly sampleType: 'float' | 'unfilterable-float' | 'sint' | 'uint';
        readonly viewDimension: TextureDimension;
        readonly multisampled: boolean;
    };
}
type TextureNode = Base<'texture'> & {
    readonly access: TextureAccess;
    readonly parameter: number;
};
type Type = NumericType | OpaqueType;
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
type UpdateNode = Base<'update'> & {
    readonly root: Root;
    readonly operator: AtomicOperator;
};
type Value = Constant | Parameter | Node;
interface Variable {
    readonly name: string;
    readonly type: Type;
}
type VariableNode = Base<'get' | 'set'> & {
    readonly variable: Variable;
};
interface Variant {
    readonly args: readonly VariantArgument[];
    readonly localSize?: Size3;
    readonly dimensions?: number;
    readonly globalOffset?: boolean;
    readonly shape?: LaunchShape;
    readonly filtering?: 'fast' | 'exact';
    readonly checked?: boolean;
    readonly fusedMad?: boolean;
    readonly fineExp2?: boolean;
    readonly disabled?: readonly Optimization[];
}
type VariantArgument = {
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
    readonly storage: ImageStorage;
    readonly offset?: boolean;
    readonly format?: ImageFormat;
    readonly numMipLevels?: number;
    readonly numSamples?: number;
} | {
    readonly kind: 'sampler';
    readonly state?: SamplerState;
};
declare const WASM_FINDING: {
    readonly count: 0;
    readonly workItem: 8;
    readonly values: 20;
};
declare const WASM_HEAP: {
    readonly stopFlag: 0;
    readonly margin: number;
    readonly padding: 128;
};
declare const WASM_JOB: {
    readonly data: 0;
    readonly printf: 4;
    readonly tile: 8;
    readonly launch: 128;
};
interface WasmKernel {
    readonly bytes: Uint8Array<ArrayBuffer>;
    readonly data: Uint8Array;
    readonly scratchBytes: number;
    readonly findings: readonly FindingSite[];
    readonly findingBytes: number;
    readonly itemCost: number;
    readonly loops: boolean;
    readonly scattered: boolean;
    readonly written: readonly number[];
}
interface WasmOptions {
    readonly sharedMemory: boolean;
    readonly sample?: SampleLaunch;
}
type WgslBinding = BindingResource & {
    readonly binding: number;
    readonly name: string;
};
interface WgslOptions {
    readonly maxStorageBuffersPerShaderStage?: number;
    readonly sharedBindings?: readonly (readonly number[])[];
    readonly splitAllocations?: readonly {
        readonly allocation: number;
        readonly pieces: number;
        readonly pieceBytes: number;
    }[];
    readonly minMaxIgnoreNan?: boolean;
}
interface WgslShader {
    readonly code: string;
    readonly entryPoint: string;
    readonly bindings: readonly WgslBinding[];
    readonly workgroupSize: Size3;
    readonly itemsPerInvocation: Size3;
    readonly workgroupBytes: number;
    readonly localOverrides: readonly {
        readonly parameter: number;
        readonly name: string;
    }[];
}
declare const WORK_QUERIES: readonly [
    'global_id',
    'local_id',
    'group_id',
    'global_size',
    'local_size',
    'num_groups',
    'global_offset',
    'work_dim'
];
type WorkQuery = (typeof WORK_QUERIES)[number];
type WorkQueryNode = Base<'work_query'> & {
    readonly query: WorkQuery;
};
declare function writeLaunchBlock(view: DataView, start: number, layout: LaunchLayout, range: LaunchRange, values: readonly LaunchValue[]): void;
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
