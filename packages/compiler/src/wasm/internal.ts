export { WASM_FINDING, WASM_FORBIDDEN, WASM_HEAP, WASM_JOB, WASM_SHADOW } from './abi';
export { CHECK_KINDS, type CheckKind, checkKindNames, describeChecks } from './check/kinds';
export { emitWasm, type WasmKernel } from './index';
