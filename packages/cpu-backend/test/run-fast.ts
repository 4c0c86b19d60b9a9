import type { Context, Queue } from '@texelcl/runtime';

type Run = (context: Context, ...launch: Parameters<Queue['run']>) => Promise<void>;

/** Compiling ahead gives a small launch the fast path. */
export const runFast: Run = async (context, kernel, args, range) => {
  await kernel.prepare(args, range);
  context.queue.run(kernel, args, range);
};

export const PATHS: [string, Run][] = [
  ['the general path', async (context, ...launch) => void context.queue.run(...launch)],
  ['the fast path', runFast],
];
