/** Everything that takes time: compiling, running, reading back, tracing and encoding. It lives in a worker. */
import { builtinSignatures, builtinSymbols, CompileError } from '@texelcl/compiler';
import type { HostImage } from '@texelcl/image-io';
import type { PreparedJob } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import type { ImageRead } from '@texelcl/sampler-reference';
import { transfer } from 'comlink';
import { messageOf, type Program, type SourceFile } from '../project/project';
import { analyse } from './analyse';
import { Devices } from './devices';
import { checkPicture } from './pictures';
import { jobFiles } from './plain-job';
import type {
  Analysis,
  DeviceKind,
  ExportedJob,
  Pixel,
  PixelTrace,
  Plane,
  RunRequest,
  RunResult,
  SavedFile,
  SaveRequest,
  View,
} from './protocol';
import { download, launchOf, outputsOf, type Run } from './results';
import { shade } from './shade';
import { Stage } from './stage';
import { summarise } from './summarise';

interface LastRun extends Run {
  readonly bottomUp: boolean;
  readonly downloads: Map<string, HostImage>;
}

/** A search for a pixel's writer runs the job again for each launch that it tries. */
const MAX_SEARCHED_LAUNCHES = 8;

export class Engine {
  private onLost: (kind: DeviceKind, message: string) => void = () => {};
  private readonly devices = new Devices((kind, message) => this.onLost(kind, message));
  private readonly stage = new Stage();
  private last: LastRun | undefined;
  private traced = new Map<string, HostImage>();
  private stopper = new AbortController();
  private tail: Promise<unknown> = Promise.resolve();

  readonly checkPicture = checkPicture;
  readonly builtinSymbols = builtinSymbols;
  readonly builtinSignatures = builtinSignatures;

  watchDevices(onLost: (kind: DeviceKind, message: string) => void): void {
    this.onLost = onLost;
  }

  analyse(files: readonly SourceFile[], programs: readonly Program[], device: DeviceKind): Promise<Analysis> {
    return analyse(programs, jobFiles({ files, attachments: [] }), device === 'cpu');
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
        const result = await summarise({ request, prepared }, events, performance.now() - start, [...warnings]);
        this.last?.prepared.dispose();
        this.last = { request, prepared, bottomUp: result.bottomUp, downloads: new Map() };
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
    return this.afterRun(async (last) => {
      const plane = await shade(
        (view.traced && this.traced.get(view.image)) || (await contentsOf(last, view.image)),
        view,
      );
      return transfer(plane, [plane.bitmap, plane.pixels.buffer]);
    });
  }

  /** The reads and writes of the last work-item to write a pixel. Gives nothing if none does. */
  trace(pixel: Pixel): Promise<PixelTrace | undefined> {
    const { signal } = this.stopper;
    return this.afterRun(async (last) => {
      const { tracePixel } = await import('./trace-pixel');
      const { steps } = last.prepared;
      const writers = [...steps.keys()].filter((index) => outputsOf(last, steps[index]).includes(pixel.image));
      for (const index of writers.slice(-MAX_SEARCHED_LAUNCHES).reverse()) {
        const found = await this.afresh(last.request, (run) => tracePixel(run, index, pixel, signal));
        if (!found) continue;
        this.traced = found.inputs;
        return found.trace;
      }
      if (writers.length <= MAX_SEARCHED_LAUNCHES) return undefined;
      throw new Error(`None of the last ${MAX_SEARCHED_LAUNCHES} launches that write '${pixel.image}' writes it.`);
    });
  }

  wgsl(step: number): Promise<string> {
    return this.afterRun(async (last) => {
      const launch = launchOf(last, step);
      if (!launch) throw new Error(`step ${step + 1} has not run`);
      return (await import('./wgsl')).wgslOf(launch);
    });
  }

  saveImage(request: SaveRequest): Promise<SavedFile> {
    return this.afterRun(async (last) =>
      (await import('./save-image')).saveImage(await contentsOf(last, request.image), request, last.bottomUp),
    );
  }

  saveBuffer(name: string): Promise<Uint8Array> {
    return this.afterRun(({ prepared }) => prepared.encode(name, 'buffer.npy'));
  }

  /** `shown` is saved besides what the last step writes. */
  exportRun(shown: string | undefined): Promise<ExportedJob> {
    return this.afterRun(({ request }) =>
      this.afresh(request, async (run) => (await import('./export-job')).exportJob(request, shown, run)),
    );
  }

  /** For a project that does not run. */
  async exportSource(request: RunRequest, shown: string | undefined): Promise<ExportedJob> {
    return (await import('./export-job')).exportJob(request, shown);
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

  /** Hands `work` the request's objects as they are before its first step. */
  private async afresh<Result>(request: RunRequest, work: (run: Run) => Promise<Result>): Promise<Result> {
    const prepared = await this.stage.prepare(await this.devices.open(request.device), request);
    try {
      return await work({ request, prepared });
    } catch (error) {
      await prepared.context.queue.finish().catch(() => {});
      throw error;
    } finally {
      prepared.dispose();
    }
  }
}

async function contentsOf(last: LastRun, name: string): Promise<HostImage> {
  const image = last.downloads.get(name) ?? (await download(last, name));
  last.downloads.set(name, image);
  return image;
}

function failure(error: unknown): RunResult {
  const message = messageOf(error);
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof CompileError) return { kind: 'failed', message, diagnostics: cause.diagnostics };
    if ('code' in cause && cause.code === 'CL_DEVICE_NOT_AVAILABLE') return { kind: 'lost', message };
  }
  return { kind: 'failed', message, diagnostics: [] };
}
