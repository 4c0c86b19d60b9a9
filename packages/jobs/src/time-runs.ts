import type { Context } from '@texelcl/runtime';

export interface TimingOptions {
  /** How long a batch of runs should last. Default 25. */
  readonly batchMs?: number;
  /** Default 4. */
  readonly batches?: number;
}

const MAX_RUNS_PER_BATCH = 1000;
/** Where one run is far longer than a batch, there are fewer batches: they stop at this multiple of the planned time. */
const PATIENCE = 10;

/**
 * Milliseconds for one call of `enqueue`, from the best of several batches. The clock is the host's and stops when the
 * queue has drained, so every device is measured alike, with the cost of launching included. Batches grow until they
 * are long enough to hide the wait at their end, and that growth is also the warm-up.
 */
export async function timeRuns(
  context: Context,
  enqueue: () => unknown,
  { batchMs = 25, batches = 4 }: TimingOptions = {},
): Promise<number> {
  const timeBatch = async (runs: number): Promise<number> => {
    const start = performance.now();
    for (let run = 0; run < runs; run++) enqueue();
    await context.queue.finish();
    return (performance.now() - start) / runs;
  };
  await context.queue.finish();
  const deadline = performance.now() + PATIENCE * batches * batchMs;
  let best = await timeBatch(1);
  for (let done = 0, tries = 0; done < batches && tries < 3 * batches; tries++) {
    const runs = Math.min(Math.ceil(batchMs / best), MAX_RUNS_PER_BATCH);
    const ms = await timeBatch(runs);
    if (runs === MAX_RUNS_PER_BATCH || ms * runs >= batchMs / 2) done++;
    best = Math.min(best, ms);
    if (done > 0 && performance.now() > deadline) break;
  }
  return best;
}
