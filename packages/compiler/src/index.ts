export {
  decodePrintf,
  PRINTF_BUFFER_BYTES,
  type PrintfOutput,
  type PrintfSite,
} from './builtins/printf';
export type { DiagnosticCode } from './diagnostics/codes';
export {
  CompileError,
  type Diagnostic,
  type DiagnosticNote,
  formatDiagnostics,
  type SourceRange,
} from './diagnostics/diagnostic';
export {
  type OutlineCall,
  type OutlineFunction,
  outlineProgram,
  type ProgramOutline,
  type TextRange,
} from './frontend/outline';
export type { LanguageProfile } from './frontend/translate';
export type { SourceKernel } from './ir/kernel';
export type { SourcePlace } from './ir/nodes';
export { alignUp, type LaunchLayout, launchLayout } from './launch-block';
export { type LaunchRange, type LaunchValue, writeLaunchBlock } from './launch-writer';
export { analyzeKernel, type ImageUsage, type KernelUsage } from './passes/usage';
export {
  type CompiledProgram,
  type CompileOptions,
  checkProgram,
  compileProgram,
  type NamedSource,
  type ProgramSource,
} from './program';
export type {
  FieldLayout,
  ImageAccess,
  KernelReflection,
  ParameterReflection,
  ProgramReflection,
  ScalarTypeName,
  TypeLayout,
} from './reflection';
export { ScalarPinner } from './scalar-pinner';
export { builtinSignatures, builtinSymbols } from './symbols';
export {
  type ImageStorage,
  launchShape,
  OPTIMIZATIONS,
  type Optimization,
  type Variant,
  type VariantArgument,
} from './variant';
export { emitWasm, type WasmKernel } from './wasm';
export { WASM_FINDING, WASM_HEAP, WASM_JOB } from './wasm/abi';
export {
  type ExportedKernel,
  type ExportedParameter,
  type ExportedReflection,
  type ExportOptions,
  emitWgsl,
  exportKernel,
  type HardwareSampler,
  type WgslBinding,
  type WgslOptions,
  type WgslShader,
} from './wgsl';
export { emitModule, type ModuleContents } from './wgsl/export/module';
