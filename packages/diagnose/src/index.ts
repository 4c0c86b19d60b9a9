export { type CompareOptions, type Comparison, compareJob, type StepComparison } from './compare';
export { comparisonText } from './comparison-text';
export type { Difference, DifferingElement } from './differences';
export type { Finding } from './examine';
export type { Launch } from './launch';
export type { MinimalCase } from './minimal-case';
export {
  hasWorkItem,
  type Trace,
  type TracedAccess,
  type TracedRead,
  type TracedWrite,
  traceText,
  traceWorkItem,
} from './trace';
