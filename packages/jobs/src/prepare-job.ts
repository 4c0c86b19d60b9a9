import { didYouMean } from '@texelcl/formats';
import type { Context, Event, Kernel } from '@texelcl/runtime';
import { Declarations } from './declarations';
import { JobError } from './errors';
import type { Job } from './job';
import type { LoadedJob } from './load-job';
import { download, encodeObject, type JobObject, JobObjects } from './objects';
import { resolvePath } from './sources';
import { objectsUsed, type PreparedStep, resolveArguments, resolveRange } from './steps';

export interface PrepareOptions {
  /** Other images, buffers and arguments for the steps that were built. Its programs and kernels are not looked at. */
  readonly job?: Job;
  /** Other contexts that will run the job. Default formats are chosen among those that all of them support. */
  readonly alsoOn?: readonly Context[];
  /** Replaces the path of an input or output, which is how a batch gives each run its own files. */
  readonly mapPath?: (path: string) => string;
  /** Hears of what is legal but probably not meant, and of values that a file cannot hold. */
  readonly onWarning?: (message: string) => void;
}

/** A job whose images and buffers are on a device. */
export interface PreparedJob {
  readonly context: Context;
  readonly steps: readonly PreparedStep[];
  readonly objects: ReadonlyMap<string, JobObject>;
  /** Queues every step, and gives an event for each. */
  run(options?: { readonly signal?: AbortSignal; readonly timed?: boolean }): Event[];
  /** The bytes of an image or buffer, once queued work has ended. */
  read(name: string): Promise<Uint8Array>;
  /** An image or buffer as the type of file that `fileName` ends in. */
  encode(name: string, fileName: string): Promise<Uint8Array>;
  dispose(): void;
}

export async function prepareJob(
  { job: loadedJob, files, folder, programs }: LoadedJob,
  context: Context,
  kernels: readonly Kernel[],
  { job = loadedJob, mapPath = (path) => path, alsoOn = [], onWarning: warn = () => {} }: PrepareOptions,
): Promise<PreparedJob> {
  if (job.steps.length !== kernels.length) {
    throw new JobError(
      `the job was built with ${kernels.length} steps, so it cannot be prepared with ${job.steps.length}`,
    );
  }
  /** A fault in a step is shown with the kernel's signature. */
  const inStep = async <T>(index: number, work: () => T | Promise<T>): Promise<T> => {
    try {
      return await work();
    } catch (cause) {
      if (!(cause instanceof JobError)) throw cause;
      const place = kernels.length > 1 ? `steps[${index}]: ` : '';
      throw new JobError(`${place}${cause.message}\n  ${kernels[index].signature}`, { cause });
    }
  };

  const declared = new Declarations(job);
  const bindings = await Promise.all(
    job.steps.map((step, index) => inStep(index, () => declared.bind(step, kernels[index]))),
  );
  const locate = (path: string): string => mapPath(resolvePath(folder, path));
  const objects = new JobObjects(declared, { context, alsoOn, locate, warn, read: (path) => files.read(path) });
  const steps: PreparedStep[] = [];
  try {
    await objects.makeAll();
    for (const [index, kernel] of kernels.entries()) {
      const around = { context, objects, warn };
      const args = await inStep(index, () => resolveArguments(kernel, bindings[index], around));
      const range = await inStep(index, () => resolveRange(job.steps[index], kernel, bindings[index], around));
      steps.push({ kernel, program: programs[index], args, range, ...objectsUsed(bindings[index]) });
    }
  } catch (error) {
    objects.dispose();
    throw error;
  }

  const find = (name: string): JobObject => {
    const object = objects.all.get(name);
    if (!object) throw new JobError(`the job has no image or buffer '${name}'${didYouMean(name, objects.all.keys())}`);
    return object;
  };
  const read = (name: string): Promise<Uint8Array> => download(context, find(name));
  return {
    context,
    steps,
    objects: objects.all,
    run: (options) => steps.map(({ kernel, args, range }) => context.queue.run(kernel, args, { ...range, ...options })),
    read,
    encode: async (name, fileName) => encodeObject(find(name), await read(name), fileName, warn),
    dispose: () => objects.dispose(),
  };
}
