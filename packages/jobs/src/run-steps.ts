/** Queues a job's launches. */

import type { Context, Event } from '@texelcl/runtime';
import type { PreparedStep } from './steps';

export interface RunOptions {
  readonly signal?: AbortSignal;
  readonly timed?: boolean;
}

/**
 * A launch whose argument comes from a buffer cannot be queued until the steps before it have run. Such a job runs in a
 * queue of its own, and the context's queue waits for it: so callers need not know the difference.
 */
export function runSteps(context: Context, steps: readonly PreparedStep[], options: RunOptions = {}): Event[] {
  if (!steps.some(({ updateArgs }) => updateArgs)) {
    return steps.map(({ kernel, args, range }) => context.queue.run(kernel, args, { ...range, ...options }));
  }
  const queue = context.createQueue();
  const launched: Event[] = [];
  const runAll = async (earlierWork: Event): Promise<void> => {
    await earlierWork.done;
    for (const { kernel, args, range, updateArgs } of steps) {
      await updateArgs?.(queue);
      launched.push(queue.run(kernel, args, { ...range, ...options }));
    }
    await queue.finish();
  };
  const all = runAll(context.queue.marker());
  // A wait list would say only that something failed, so a task after it reports what.
  context.queue.marker({ after: [Promise.allSettled([all])] });
  const end = context.queue.enqueue('job', () => all);
  return steps.map(({ kernel }, index) => futureEvent(kernel.name, () => launched[index] ?? end));
}

/** Stands for a launch that may not be queued yet. Until it is, `current` gives the end of the job. */
function futureEvent(label: string, current: () => Event): Event {
  return new Proxy({} as Event, { get: (_, key) => (key === 'label' ? label : Reflect.get(current(), key)) });
}
