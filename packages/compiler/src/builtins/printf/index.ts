/** OpenCL C, "printf". A call appends a record to a buffer, and the host formats the records after the launch. */

export { printfProblem } from './check';
export { decodePrintf, type PrintfOutput } from './decode';
export { lowerPrintf, printfSite } from './lower';
export { PRINTF_BUFFER_BYTES, type PrintfSite } from './record';
