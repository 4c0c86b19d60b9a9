export { emitWgsl } from './emit';
export { exportKernel } from './export/export-kernel';
export type { ExportedKernel, ExportedParameter, ExportedReflection, ExportOptions } from './export/exported';
export type { HardwareSampler, WgslBinding, WgslOptions, WgslShader } from './shader';
