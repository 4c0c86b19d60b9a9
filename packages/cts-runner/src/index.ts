export type { CaseContext } from './case-context';
export { type CaseRunner, createCaseRunner, type RunnerOptions } from './case-runner';
export {
  type Assessment,
  assess,
  type Expectations,
  type ExpectedOutcome,
  formatExpectations,
  parseExpectations,
} from './expectations';
export type { CallTrail, Finding } from './fault';
export { type GlAccess, glSuite } from './gl';
export { CtsInputError } from './input-error';
export { type Matrix, type MatrixCell, resultMatrix } from './matrix';
export { type Params, type ParamsBuilder, params } from './params';
export {
  type CaseResult,
  createReport,
  mergeReports,
  parseReport,
  type Report,
  type ReportFields,
  runDifference,
  type Status,
} from './report';
export { renderHtml } from './reporters/html';
export { renderJUnit } from './reporters/junit';
export { type RenderOptions, renderText } from './reporters/text';
export { type ConformanceOptions, runConformance } from './run';
export { type Case, type SelectedCases, type Selection, type Shard, selectCases } from './selection';
export { defineTest, type Suite, type Test } from './suite';
export { IMAGE_SUITES } from './suites';
