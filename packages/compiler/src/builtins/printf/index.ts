/** OpenCL C, "printf". A call appends a record to a buffer, and the host formats the records after the launch. */

export { type PrintfProblem, printfProblem } from './check';
export { decodePrintf, type PrintfEntry, type PrintfOutput } from './decode';
export { lowerPrintf, type PrintfArgument } from './lower';
export { PRINTF_BUFFER_BYTES, PRINTF_ROOT, type PrintfSite, printfBytesUsed } from './record';
