export type { ArithmeticComparison, Parting, PartingCause } from './arithmetic';
export { type CompareOptions, type Comparison, compareJob, type StepComparison } from './compare';
export { comparisonText } from './comparison-text';
export type { Difference, DifferingElement } from './differences';
export type { Finding } from './examine';
export type { Launch } from './launch';
export type { MinimalCase } from './minimal-case';
export type { TraceOptions, WrittenPlace } from './recorder';
export {
  findWriter,
  hasWorkItem,
  type Trace,
  type TracedAccess,
  type TracedBufferAccess,
  type TracedRead,
  type TracedWrite,
  traceWorkItem,
} from './trace';
export { traceText } from './trace-text';
