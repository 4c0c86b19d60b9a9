export {
  decodePrintf,
  type PrintfOutput,
  type PrintfSite,
} from './builtins/printf';
export * from './deprecated';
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
export { builtinSignatures, builtinSymbols } from './symbols';
export {
  OPTIMIZATIONS,
  type Optimization,
} from './variant';
export {
  type ExportedKernel,
  type ExportedParameter,
  type ExportedReflection,
  type ExportOptions,
  exportKernel,
  type HardwareSampler,
  type WgslBinding,
} from './wgsl';
export { emitModule, type ModuleContents } from './wgsl/export/module';
