/**
 * Released names that only our own packages should have had, which take them from `/internal`. Each is declared again
 * here because a tag on a re-export does not survive into the published types.
 */

import * as internal from './internal';

/** @deprecated Meant only for texelcl's own back ends. */
export const alignUp: typeof internal.alignUp = internal.alignUp;
/** @deprecated Meant only for texelcl's own back ends. */
export const analyzeKernel: typeof internal.analyzeKernel = internal.analyzeKernel;
/** @deprecated Run the kernel with `@texelcl/cpu-backend`. */
export const emitWasm: typeof internal.emitWasm = internal.emitWasm;
/** @deprecated Use `exportKernel`, or run the kernel with `@texelcl/gpu-backend`. */
export const emitWgsl: typeof internal.emitWgsl = internal.emitWgsl;
/** @deprecated `exportKernel` gives the layout in its reflection. */
export const launchLayout: typeof internal.launchLayout = internal.launchLayout;
/** @deprecated Meant only for texelcl's own back ends. */
export const launchShape: typeof internal.launchShape = internal.launchShape;
/** @deprecated Meant only for texelcl's own back ends. */
export const PRINTF_BUFFER_BYTES: typeof internal.PRINTF_BUFFER_BYTES = internal.PRINTF_BUFFER_BYTES;
/** @deprecated Meant only for texelcl's own back ends. */
export const ScalarPinner: typeof internal.ScalarPinner = internal.ScalarPinner;
/** @deprecated Meant only for texelcl's own back ends. */
export const WASM_FINDING: typeof internal.WASM_FINDING = internal.WASM_FINDING;
/** @deprecated Meant only for texelcl's own back ends. */
export const WASM_HEAP: typeof internal.WASM_HEAP = internal.WASM_HEAP;
/** @deprecated Meant only for texelcl's own back ends. */
export const WASM_JOB: typeof internal.WASM_JOB = internal.WASM_JOB;
/** @deprecated Meant only for texelcl's own back ends. */
export const writeLaunchBlock: typeof internal.writeLaunchBlock = internal.writeLaunchBlock;

/** @deprecated Meant only for texelcl's own back ends. */
export type ImageStorage = internal.ImageStorage;
/** @deprecated Meant only for texelcl's own back ends. */
export type ImageUsage = internal.ImageUsage;
/** @deprecated Meant only for texelcl's own back ends. */
export type KernelUsage = internal.KernelUsage;
/** @deprecated Meant only for texelcl's own back ends. */
export type LaunchLayout = internal.LaunchLayout;
/** @deprecated Meant only for texelcl's own back ends. */
export type LaunchRange = internal.LaunchRange;
/** @deprecated Meant only for texelcl's own back ends. */
export type LaunchValue = internal.LaunchValue;
/** @deprecated Meant only for texelcl's own back ends. */
export type ScalarPinner = internal.ScalarPinner;
/** @deprecated Meant only for texelcl's own back ends. */
export type Variant = internal.Variant;
/** @deprecated Meant only for texelcl's own back ends. */
export type VariantArgument = internal.VariantArgument;
/** @deprecated Meant only for texelcl's own back ends. */
export type WasmKernel = internal.WasmKernel;
/** @deprecated Meant only for texelcl's own back ends. */
export type WgslOptions = internal.WgslOptions;
/** @deprecated Meant only for texelcl's own back ends. */
export type WgslShader = internal.WgslShader;
