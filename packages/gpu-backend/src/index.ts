export { createGpuBackend, type GpuBackendOptions, gpuDeviceOf } from './backend';
export { type ImportTextureOptions, importTexture } from './import-texture';
