import { didYouMean } from '@texelcl/formats';
import { encodeImage, fileTypeOf } from '@texelcl/image-io';
import type { Context, Event, Kernel } from '@texelcl/runtime';
import { encodeBuffer } from './buffers';
import { Declarations } from './declarations';
import { JobError } from './errors';
import { downloadImage } from './images';
import { openInput, type Streams } from './input';
import type { Job } from './job';
import type { JobObject } from './job-object';
import type { KeptObjects } from './kept-objects';
import type { LoadedJob } from './load-job';
import { JobObjects } from './objects';
import { type RunOptions, runSteps } from './run-steps';
import { resolvePath } from './sources';
import type { PreparedStep } from './steps';
import { type Unrolled, unroll } from './unroll';

export interface PrepareOptions {
  /** Other images, buffers and arguments for the steps that were built. Its programs and kernels are not looked at. */
  readonly job?: Job;
  /** Other contexts that will run the job. Default formats are chosen among those that all of them support. */
  readonly alsoOn?: readonly Context[];
  /** Replaces the path of an input or output, which is how a batch gives each run its own files. */
  readonly mapPath?: (path: string) => string;
  /** Hears of what is legal but probably not meant, and of values that a file cannot hold. */
  readonly onWarning?: (message: string) => void;
  /** @internal The frames of a video run. */
  readonly streams?: Streams;
}

/** A job whose images and buffers are on a device. */
export interface PreparedJob {
  readonly context: Context;
  /** Every launch in order, so a step that repeats is here many times. */
  readonly steps: readonly PreparedStep[];
  /** Swapped objects have the names that they end the run with. */
  readonly objects: ReadonlyMap<string, JobObject>;
  /** Queues every step, and gives an event for each. */
  run(options?: RunOptions): Event[];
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
  { job = loadedJob, mapPath = (path) => path, alsoOn = [], onWarning = () => {}, streams }: PrepareOptions,
  kept?: KeptObjects,
): Promise<PreparedJob> {
  const warned = new Set<string>();
  const warn = (message: string): void => {
    if (!warned.has(message)) onWarning(message);
    warned.add(message);
  };
  const declared = new Declarations(job, kernels);
  const locate = (path: string): string => mapPath(resolvePath(folder, path));
  const made = new JobObjects(declared, {
    context,
    alsoOn,
    constants: job.constants ?? {},
    numbers: new Map([
      ['frame', kept?.frame ?? 0],
      ['plane', streams?.plane ?? 0],
    ]),
    kept,
    locate,
    isFixed: (path) => locate(path) === resolvePath(folder, path) && !streams?.input(locate(path), 0),
    isStream: (path) => streams?.isOutput(path) ?? false,
    read: (path) => files.read(path),
    async open(path, { plane, pixelFormat }) {
      const frame = streams?.input(path, plane);
      if (!frame && !streams && (plane ?? pixelFormat) !== undefined)
        throw new JobError(`${path} is not read as a video here, so it has no planes`);
      return frame ?? openInput(files, path);
    },
    warn,
  });
  let unrolled: Unrolled;
  try {
    await made.makeAll();
    unrolled = await unroll(job, { context, declared, objects: made, kernels, programs, warn });
  } catch (error) {
    made.dispose();
    throw error;
  }
  const { steps, objects } = unrolled;
  made.handOn(objects);

  const find = (name: string): JobObject => {
    const object = objects.get(name);
    if (!object) throw new JobError(`the job has no image or buffer '${name}'${didYouMean(name, objects.keys())}`);
    return object;
  };
  const read = (name: string): Promise<Uint8Array> => {
    const { kind, memory } = find(name);
    return kind === 'image' ? downloadImage(memory) : context.queue.readBuffer(memory);
  };
  const encode = async (name: string, fileName: string): Promise<Uint8Array> => {
    const object = find(name);
    const data = await read(name);
    if (object.kind === 'buffer') return encodeBuffer(object, data, fileName, onWarning);
    // With `levels`, a raw file holds them all, as it does when read.
    const hasLevels = declared.images.get(declared.split(name).name)?.spec.levels !== undefined;
    if (hasLevels && fileTypeOf(fileName) === 'raw') return data;
    return encodeImage({ ...object.metadata, descriptor: object.memory.descriptor, data }, fileName, { onWarning });
  };
  return {
    context,
    steps,
    objects,
    run: (options) => runSteps(context, steps, options),
    read,
    encode,
    dispose: () => made.dispose(),
  };
}
