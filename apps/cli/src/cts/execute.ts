/** Runs the selected cases in workers, with a journal and a progress bar. */
import { availableParallelism } from 'node:os';
import { type CaseResult, createReport, type Report, type SelectedCases } from '@texelcl/cts-runner';
import { Presets, SingleBar } from 'cli-progress';
import type { CtsFlags } from '../commands/cts/flags';
import { describeDevice } from '../devices';
import { UsageError } from '../errors';
import { note } from '../terminal';
import { openJournal } from './journal';
import { openPool } from './pool';
import { startProcessWorker } from './process-worker';
import { ReproducerFolder } from './reproducers';
import type { StartWorker } from './worker';

const MAX_DEFAULT_JOBS = 8;
/** Starting a worker costs about as much as this many cases. */
const CASES_FOR_A_WORKER = 25;
const LOG_INTERVAL_MS = 15_000;
const INTERRUPTED = 130;

export async function executeCases(
  queries: readonly string[],
  { cases, unmatched }: SelectedCases,
  flags: CtsFlags,
): Promise<Report> {
  const { seed, quick, shard, browser, unspecialized } = flags;
  const jobs = Math.max(
    1,
    Math.min(
      cases.length,
      flags.jobs ??
        Math.min(browser ? 1 : availableParallelism(), MAX_DEFAULT_JOBS, Math.ceil(cases.length / CASES_FOR_A_WORKER)),
    ),
  );
  const pool = await openPool(await workerStarter(flags, jobs));
  const device = unspecialized ? { ...pool.device, driver: `${pool.device.driver}, unspecialized` } : pool.device;
  const header = createReport({ device, seed, queries, quick, shard, unmatched, selected: cases.length, results: [] });
  const journal = await openJournal(
    [queries, flags.device, quick, shard, browser, unspecialized],
    header,
    flags.resume ?? false,
  );
  const results = new Map(journal.earlier.map((result) => [result.query, result]));
  const remaining = cases.filter(({ query }) => !results.has(query));
  note(
    `${remaining.length} cases${results.size > 0 ? ` (${results.size} were done before)` : ''} on ${describeDevice(device)}`,
  );

  const format = '{bar} {value}/{total}, {failed} failed, {eta_formatted} left';
  const bar = new SingleBar(
    { format, clearOnComplete: true, noTTYOutput: true, notTTYSchedule: LOG_INTERVAL_MS, etaBuffer: 500 },
    Presets.shades_classic,
  );
  let failed = 0;
  const reproducers = flags.reproducer === undefined ? undefined : new ReproducerFolder(flags.reproducer);
  const onResult = async ({ reproducer, ...result }: CaseResult): Promise<void> => {
    await reproducers?.add(result, reproducer);
    results.set(result.query, result);
    journal.add(result);
    if (!['pass', 'warn', 'skip'].includes(result.status)) failed++;
    bar.increment({ failed });
  };
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      bar.stop();
      note(`interrupted after ${results.size} of ${cases.length} cases; add --resume to continue`);
      process.exit(INTERRUPTED);
    });
  }
  if (remaining.length > CASES_FOR_A_WORKER) bar.start(remaining.length, 0, { failed });
  try {
    await pool.run(remaining, { jobs, seed, timeoutSeconds: flags.caseTimeout, onResult });
  } finally {
    bar.stop();
  }
  if (reproducers) note(reproducers.summary());
  // It outlives a report that cannot be written, so that the run is not lost.
  process.once('exit', (code) => code <= 1 && journal.remove());
  return { ...header, results: cases.flatMap(({ query }) => results.get(query) ?? []) };
}

async function workerStarter(
  { device: given, seed, browser, unspecialized, reproducer }: CtsFlags,
  jobs: number,
): Promise<StartWorker> {
  const kind = given.toLowerCase();
  if (unspecialized && kind !== 'webgpu') throw new UsageError('--unspecialized needs --device webgpu');
  if (browser && !['auto', 'webgpu', 'cpu'].includes(kind))
    throw new UsageError(`in a browser the device is webgpu or cpu, not ${given}`);
  const settings = {
    device: browser ? kind : given,
    seed,
    specialize: !unspecialized,
    reproducers: reproducer !== undefined,
    threads: jobs > 1 ? 1 : undefined,
  };
  if (browser) {
    const { startBrowserWorker } = await import('./browser-worker');
    return (onOutput) => startBrowserWorker(settings, onOutput);
  }
  return (onOutput) => startProcessWorker(settings, onOutput);
}
