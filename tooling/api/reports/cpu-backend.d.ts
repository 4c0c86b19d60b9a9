import { Backend } from './runtime';
interface CpuBackendOptions {
    readonly threads?: number;
}
declare function createCpuBackend(options?: CpuBackendOptions): Promise<Backend>;
export {
    createCpuBackend
};
export type {
    CpuBackendOptions
};
