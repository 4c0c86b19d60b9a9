import { createCaseRunner, type RunnerOptions } from './case-runner';
import { type CaseResult, createReport, type Report } from './report';
import { type Selection, selectCases } from './selection';
import type { Suite } from './suite';
import { IMAGE_SUITES } from './suites';

export interface ConformanceOptions extends RunnerOptions, Selection {
  /** The default is `IMAGE_SUITES`. */
  readonly suites?: readonly Suite[];
  readonly onResult?: (result: CaseResult, done: number, total: number) => void;
  /** Ends the run after the present case. The report then has the results so far. */
  readonly signal?: AbortSignal;
}

/** A page gets a turn to paint, and to deliver an abort, at least this often. */
const TURN_MS = 50;

/** Runs the selected cases in this thread. */
export async function runConformance(options: ConformanceOptions): Promise<Report> {
  const { cases, unmatched } = selectCases(options.suites ?? IMAGE_SUITES, options);
  const runner = await createCaseRunner(options);
  const results: CaseResult[] = [];
  let lastTurn = performance.now();
  try {
    for (const testCase of cases) {
      if (options.signal?.aborted) break;
      const result = await runner.run(testCase);
      results.push(result);
      options.onResult?.(result, results.length, cases.length);
      if (performance.now() - lastTurn < TURN_MS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      lastTurn = performance.now();
    }
  } finally {
    await runner.dispose();
  }
  return createReport({ ...options, device: runner.device, unmatched, selected: cases.length, results });
}
