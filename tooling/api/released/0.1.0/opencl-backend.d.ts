import { Backend, DeviceInfo } from './runtime';
declare function createOpenClBackend(options?: OpenClBackendOptions): Promise<Backend>;
declare function listOpenClDevices(): Promise<DeviceInfo[]>;
interface OpenClBackendOptions {
    readonly device?: string;
}
export {
    createOpenClBackend,
    listOpenClDevices
};
export type {
    OpenClBackendOptions
};
