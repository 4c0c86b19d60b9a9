/** A run of the quick conformance suites. It goes on while the visitor looks at other pages. */
import { signal } from '@preact/signals';
import type { CaseResult, Report } from '@texelcl/cts-runner';
import { proxy, type Remote, wrap } from 'comlink';
import type { Conformance } from '../engine/conformance-worker';
import type { DeviceKind } from '../engine/protocol';
import { messageOf } from '../project/project';

export interface ConformanceRun {
  readonly results: readonly CaseResult[];
  readonly total: number;
  readonly running: boolean;
  /** A run that was stopped has them too. */
  readonly report?: Report;
  readonly html?: string;
  readonly problem?: string;
}

const REDRAW_MS = 250;

export const conformanceRun = signal<ConformanceRun | undefined>(undefined);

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

export async function startConformance(device: DeviceKind, queries: string[]): Promise<void> {
  const results: CaseResult[] = [];
  let total = 0;
  const publish = (): void => {
    conformanceRun.value = { results: [...results], total, running: true };
  };
  const collect = (result: CaseResult, count: number): void => {
    results.push(result);
    total = count;
  };
  publish();
  const timer = setInterval(publish, REDRAW_MS);
  try {
    conformanceRun.value = await withWorker(async (conformance) => {
      active = conformance;
      const report = await conformance.run(device, queries, proxy(collect));
      return {
        results: report.results,
        total: report.selected,
        running: false,
        report,
        html: await conformance.renderHtml(report),
      };
    });
  } catch (error) {
    conformanceRun.value = { results, total, running: false, problem: messageOf(error) };
  } finally {
    clearInterval(timer);
    active = undefined;
  }
}

export function stopConformance(): void {
  void active?.stop();
}
