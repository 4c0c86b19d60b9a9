export { WASM_FINDING, WASM_HEAP, WASM_JOB } from './abi';
export { emitWasm, type WasmKernel } from './index';
