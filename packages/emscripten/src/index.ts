export { cmakeInclude, type EmccOptions, emccFlags } from './flags';
export type { PageOptions } from './linked/device';
