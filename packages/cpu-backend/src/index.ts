export { type CpuBackendOptions, createCpuBackend } from './backend';
