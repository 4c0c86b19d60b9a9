declare function cmakeInclude({ asyncify, folder }?: EmccOptions): string;
declare function emccFlags({ asyncify, folder }?: EmccOptions): string[];
interface EmccOptions {
    readonly asyncify?: boolean;
    readonly folder?: string;
}
interface PageOptions {
    readonly device?: 'auto' | 'webgpu' | 'cpu' | GPUDevice;
    readonly threads?: number;
    readonly fp64?: boolean;
}
export {
    cmakeInclude,
    emccFlags
};
export type {
    EmccOptions,
    PageOptions
};
