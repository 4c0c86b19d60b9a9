export { emitWgsl } from './emit';
export type { HardwareSampler, WgslBinding, WgslOptions, WgslShader } from './shader';
