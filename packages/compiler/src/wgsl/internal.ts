export { emitWgsl, type HardwareSampler, type WgslBinding, type WgslOptions, type WgslShader } from './index';
