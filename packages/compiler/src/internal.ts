/** What only texelcl's own packages share. Any release may change it. */
export * from './frontend/internal';
export * from './passes/internal';
export * from './wasm/internal';
export * from './wgsl/internal';
