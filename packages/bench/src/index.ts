export { type BenchCase, type OwnCase, ownCase } from './case';
export { CASES, MEASURES, select } from './catalogue';
export { BenchInputError } from './errors';
export type { Measure } from './measure';
export { type BenchReport, type CaseResult, describeFault, type MeasureResult, type Summary } from './report';
export { type BenchOptions, runBenchmarks } from './run';
export { storedCase } from './stored-case';
