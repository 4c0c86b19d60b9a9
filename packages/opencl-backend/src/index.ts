export { createOpenClBackend, type OpenClBackendOptions } from './backend';
export { listOpenClDevices } from './devices';
