/** What only texelcl's own packages share. Any release may change it. */

export { PRINTF_BUFFER_BYTES } from './builtins/printf';
export { dumpIr } from './dump-ir';
export * from './frontend/internal';
export { alignUp, type LaunchLayout, launchLayout, MEMORY_RECORD } from './launch-block';
export { type LaunchRange, type LaunchValue, writeLaunchBlock } from './launch-writer';
export * from './passes/internal';
export { ScalarPinner, signedValue } from './scalar-pinner';
export { type ImageStorage, launchShape, type Variant, type VariantArgument } from './variant';
export * from './wasm/internal';
export * from './wgsl/internal';
