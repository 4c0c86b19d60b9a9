import type { Case, CaseResult } from '@texelcl/cts-runner';
import type { Worker } from './worker';

interface PoolOptions {
  /** Already started, to learn the device. */
  readonly first: Worker;
  readonly start: () => Promise<Worker>;
  readonly jobs: number;
  readonly timeoutSeconds: number;
  readonly onResult: (result: CaseResult) => void;
}

/** Shares the cases among workers. One that dies or hangs fails its case, and is replaced. */
export async function runInPool(
  cases: readonly Case[],
  { first, start, jobs, timeoutSeconds, onResult }: PoolOptions,
): Promise<void> {
  const waiting = cases.values();
  const work = async (given?: Worker): Promise<void> => {
    let worker = given;
    for (const testCase of waiting) {
      worker ??= await start();
      const result = await runCase(worker, testCase, timeoutSeconds);
      if (result.status === 'crash' || result.status === 'timeout') worker = undefined;
      onResult(result);
    }
    await worker?.stop();
  };
  await Promise.all(Array.from({ length: jobs }, (_, index) => work(index === 0 ? first : undefined)));
}

async function runCase(
  worker: Worker,
  { suite, test, params, query }: Case,
  timeoutSeconds: number,
): Promise<CaseResult> {
  const started = performance.now();
  const ending = (status: 'crash' | 'timeout', message: string): CaseResult => ({
    query,
    status,
    message,
    durationMs: Math.round(performance.now() - started),
  });
  worker.takeOutput();
  let timer: NodeJS.Timeout | undefined;
  const result = await Promise.race([
    worker.run({ suite, test, params, query }).catch((error: Error) => ending('crash', error.message.split('\n')[0])),
    new Promise<CaseResult>((resolve) => {
      timer = setTimeout(
        () => resolve(ending('timeout', `no result after ${timeoutSeconds} s`)),
        timeoutSeconds * 1000,
      );
    }),
  ]);
  clearTimeout(timer);
  if (result.status === 'pass' || result.status === 'skip') return result;
  // What was printed travels apart from the result, and may be a turn behind it.
  await (result.status === 'crash' || result.status === 'timeout' ? worker.stop() : new Promise(setImmediate));
  const output = worker.takeOutput();
  return output ? { ...result, output } : result;
}
