/** Everything that takes time: compiling, running, reading back, tracing and encoding. It lives in a worker. */
import { builtinSignatures, builtinSymbols, CompileError } from '@texelcl/compiler';
import type { HostImage } from '@texelcl/image-io';
import type { Job, PreparedJob } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import type { ImageRead } from '@texelcl/sampler-reference';
import { transfer } from 'comlink';
import { argumentsOf, mapValues, messageOf, type SourceFile } from '../project/project';
import { analyse } from './analyse';
import { Devices } from './devices';
import { addPicture, listPictures, removePicture } from './pictures';
import { jobFiles } from './plain-job';
import type { Analysis, DeviceKind, ExportedJob, PixelTrace, Plane, RunRequest, RunResult, View } from './protocol';
import { shade } from './shade';
import { Stage } from './stage';
import { summarise } from './summarise';

interface LastRun {
  readonly request: RunRequest;
  readonly prepared: PreparedJob;
  readonly downloads: Map<string, HostImage>;
}

export class Engine {
  private onLost: (kind: DeviceKind, message: string) => void = () => {};
  private readonly devices = new Devices((kind, message) => this.onLost(kind, message));
  private readonly stage = new Stage();
  private last: LastRun | undefined;
  private traced = new Map<string, HostImage>();
  private stopper = new AbortController();
  private tail: Promise<unknown> = Promise.resolve();

  readonly addPicture = addPicture;
  readonly listPictures = listPictures;
  readonly removePicture = removePicture;
  readonly builtinSymbols = builtinSymbols;
  readonly builtinSignatures = builtinSignatures;

  watchDevices(onLost: (kind: DeviceKind, message: string) => void): void {
    this.onLost = onLost;
  }

  analyse(files: readonly SourceFile[], job: Job, device: DeviceKind): Promise<Analysis> {
    return analyse(job, jobFiles(files), device === 'cpu');
  }

  /** The picture stands in for the video until the next one, and is closed then. */
  setCamera(picture: ImageBitmap | undefined): Promise<void> {
    return this.inTurn(async () => {
      this.stage.camera?.close();
      this.stage.camera = picture;
    });
  }

  /** Ends the run in progress. */
  stop(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
  }

  /** The results of the run before stay on show unless this one finishes. */
  run(request: RunRequest): Promise<RunResult> {
    const { signal } = this.stopper;
    return this.inTurn(async () => {
      let context: Context | undefined;
      let prepared: PreparedJob | undefined;
      try {
        const warnings = new Set<string>();
        context = await this.devices.open(request.device);
        prepared = await this.stage.prepare(context, request, (message) => warnings.add(message));
        const start = performance.now();
        const events = prepared.run({ signal, timed: true });
        await Promise.all(events.map(({ done }) => done));
        const result = await summarise(prepared, events, performance.now() - start, [...warnings]);
        this.last?.prepared.dispose();
        this.last = { request, prepared, downloads: new Map() };
        return result;
      } catch (error) {
        // A failure is reported once more by the next read, which would belong to another run.
        await context?.queue.finish().catch(() => {});
        prepared?.dispose();
        return signal.aborted ? { kind: 'stopped' } : failure(error);
      }
    });
  }

  view(view: View): Promise<Plane> {
    return this.afterRun(async ({ prepared, downloads }) => {
      const image = (view.traced ? this.traced : downloads).get(view.image) ?? (await download(prepared, view.image));
      if (!view.traced) downloads.set(view.image, image);
      const plane = await shade(image, view);
      return transfer(plane, [plane.bitmap, plane.pixels.buffer]);
    });
  }

  /** Runs the steps before `stepIndex` afresh, and then that step with the work-item's image calls recorded. */
  trace(stepIndex: number, workItem: readonly number[]): Promise<PixelTrace> {
    return this.afresh(async (prepared, { job }) => {
      const { traceWorkItem } = await import('@texelcl/diagnose');
      const { context, steps, objects } = prepared;
      for (const { kernel, args, range } of steps.slice(0, stepIndex)) context.queue.run(kernel, args, range);
      const step = steps[stepIndex];
      const trace = await traceWorkItem(context, step, workItem);
      this.traced = new Map();
      for (const name of step.reads) {
        if (objects.get(name)?.kind === 'image') this.traced.set(name, await download(prepared, name));
      }
      return { ...trace, images: mapValues(argumentsOf(job.steps[stepIndex]), String) };
    });
  }

  wgsl(stepIndex: number): Promise<string> {
    return this.afterRun(async ({ prepared: { steps } }) =>
      (await import('./wgsl')).wgslOf(steps[Math.min(stepIndex, steps.length - 1)]),
    );
  }

  /** An image or buffer as the type of file that `fileName` ends in. */
  encode(name: string, fileName: string): Promise<Uint8Array> {
    return this.afterRun(({ prepared }) => prepared.encode(name, fileName));
  }

  exportJob(): Promise<ExportedJob> {
    return this.afresh(async (prepared, request) => (await import('./export-job')).exportJob(request, prepared));
  }

  async probe(device: DeviceKind, image: HostImage, read: ImageRead): Promise<{ deviceName: string; value: number[] }> {
    const [{ probe }, context] = await Promise.all([import('./probe'), this.devices.open(device)]);
    return this.inTurn(async () => ({ deviceName: context.device.name, value: await probe(context, image, read) }));
  }

  /** Work on a device takes turns, since a run frees the objects of the one before. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.tail.then(work);
    this.tail = result.catch(() => {});
    return result;
  }

  private afterRun<Result>(work: (last: LastRun) => Promise<Result>): Promise<Result> {
    return this.inTurn(() => (this.last ? work(this.last) : Promise.reject(new Error('no kernel has run yet'))));
  }

  /** Hands `work` the last run's objects as they were before its first step. */
  private afresh<Result>(work: (prepared: PreparedJob, request: RunRequest) => Promise<Result>): Promise<Result> {
    return this.afterRun(async ({ request }) => {
      const prepared = await this.stage.prepare(await this.devices.open(request.device), request);
      try {
        return await work(prepared, request);
      } finally {
        prepared.dispose();
      }
    });
  }
}

async function download(prepared: PreparedJob, name: string): Promise<HostImage> {
  const object = prepared.objects.get(name);
  if (object?.kind !== 'image') throw new Error(`the job has no image '${name}'`);
  return { descriptor: object.memory.descriptor, data: await prepared.read(name) };
}

function failure(error: unknown): RunResult {
  const message = messageOf(error);
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof CompileError) return { kind: 'failed', message, diagnostics: cause.diagnostics };
    if ('code' in cause && cause.code === 'CL_DEVICE_NOT_AVAILABLE') return { kind: 'lost', message };
  }
  return { kind: 'failed', message, diagnostics: [] };
}
