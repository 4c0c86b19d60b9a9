export { CallLog } from './call-log';
export { logCommand } from './commands';
export { callsLeadingTo, checkedProgram, type Expectation } from './expectations';
export type { KernelSource, ProgramText } from './kernels';
export { logCreateBuffer, logCreateImage } from './memory';
export { type CProgramParts, cProgram, type RecordedCall } from './program';
export { recordCalls } from './record';
