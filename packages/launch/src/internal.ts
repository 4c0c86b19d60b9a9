/** What only texelcl's own packages share. Any release may change it. */
export { deviceExtensions } from './extensions';
export { HeaderFiles, readHeaderFile } from './headers';
export { type CachedVariant, LaunchKernel } from './kernel';
export { KOFFI_STACK_BYTES, reserveKoffiStacks } from './koffi-stacks';
export { allowRelaxedSimd, debug, environmentVariable, nodeProcess } from './node-host';
export { type ArgumentPlace, planVariant, workItemsOf } from './plan';
export { deliverPrintf, PRINTF_HEADER_BYTES } from './printf';
export { buildProgram } from './program';
export { RecentLaunches } from './recent-launches';
export type { Artefact, CompileRequest, Target } from './target';
export { writeValueArguments } from './value-arguments';
