/** A run of the conformance suites. It goes on while the visitor looks at other pages. */
import { signal } from '@preact/signals';
import type { CaseResult, Report } from '@texelcl/cts-runner';
import { proxy, type Remote, wrap } from 'comlink';
import type { Conformance } from '../engine/conformance-worker';
import type { DeviceKind } from '../engine/protocol';
import { messageOf } from '../project/project';

export interface ConformanceRun {
  /** Tells one run from the next. */
  readonly number: number;
  readonly results: readonly CaseResult[];
  readonly total: number;
  /** A run that was stopped has them too. */
  readonly report?: Report;
  readonly html?: string;
}

const REDRAW_MS = 250;

/** The last run that started. One that cannot start leaves it as it is. */
export const conformanceRun = signal<ConformanceRun | undefined>(undefined);
export const conformanceState = signal<'idle' | 'starting' | 'running'>('idle');
export const conformanceProblem = signal('');

let active: Remote<Conformance> | undefined;

/** Each use gets a new worker, so that a run leaves no device or memory behind. */
async function withWorker<Result>(use: (conformance: Remote<Conformance>) => Promise<Result>): Promise<Result> {
  const worker = new Worker(new URL('../engine/conformance-worker.ts', import.meta.url), {
    type: 'module',
    name: 'conformance',
  });
  const failed = new Promise<never>((_, reject) =>
    worker.addEventListener('error', ({ message }) => reject(new Error(message || 'the suites did not load'))),
  );
  try {
    return await Promise.race([use(wrap<Conformance>(worker)), failed]);
  } finally {
    worker.terminate();
  }
}

export function suiteNames(): Promise<string[]> {
  return withWorker((conformance) => conformance.suiteNames());
}

/** Spaces part queries, except those beside the marks that a query has inside it. */
export function splitQueries(text: string): string[] {
  return text.replace(/\s*([,;:=])\s*/g, '$1').match(/\S+/g) ?? [];
}

/** If `quick`, only a sample of the cases that the queries select is run. */
export async function startConformance(device: DeviceKind, queries: string[], quick: boolean): Promise<void> {
  if (conformanceState.peek() !== 'idle') return;
  const number = (conformanceRun.peek()?.number ?? 0) + 1;
  const results: CaseResult[] = [];
  let total = 0;
  const publish = (): void => {
    conformanceRun.value = { number, results: [...results], total };
  };
  const collect = (result: CaseResult, count: number): void => {
    results.push(result);
    total = count;
  };
  let timer: ReturnType<typeof setInterval> | undefined;
  conformanceProblem.value = '';
  conformanceState.value = 'starting';
  try {
    await withWorker(async (conformance) => {
      active = conformance;
      if (!quick) await conformance.check(queries);
      conformanceState.value = 'running';
      publish();
      timer = setInterval(publish, REDRAW_MS);
      const report = await conformance.run(device, { queries, quick }, proxy(collect));
      const html = await conformance.renderHtml(report);
      conformanceRun.value = { number, results: report.results, total: report.selected, report, html };
    });
  } catch (error) {
    conformanceProblem.value = messageOf(error);
  } finally {
    clearInterval(timer);
    active = undefined;
    conformanceState.value = 'idle';
  }
}

export function stopConformance(): void {
  void active?.stop();
}
