import { Backend, Context, Image } from './runtime';
import { ImageType } from './formats';
interface AdapterOptions {
    readonly powerPreference?: GPUPowerPreference;
    readonly hardwareOnly?: boolean;
}
declare function createGpuBackend(options?: GpuBackendOptions): Promise<Backend>;
interface GpuBackendOptions extends AdapterOptions {
    readonly device?: GPUDevice;
    readonly specialize?: boolean;
}
declare function gpuDeviceOf(context: Context): GPUDevice;
declare function importTexture(context: Context, texture: GPUTexture, options?: ImportTextureOptions): Image;
interface ImportTextureOptions {
    readonly type?: ImageType;
    readonly label?: string;
}
export {
    createGpuBackend,
    gpuDeviceOf,
    importTexture
};
export type {
    GpuBackendOptions,
    ImportTextureOptions
};
