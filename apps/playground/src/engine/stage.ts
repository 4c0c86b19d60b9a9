/** Puts a request's images and buffers on a device, ready for the first step. */
import { type BuiltJob, buildJob, type Job, loadJob, type PreparedJob } from '@texelcl/jobs';
import type { Context, Image } from '@texelcl/runtime';
import { feedsOf, LIVE_INPUTS, type LiveInput } from '../project/inputs';
import { mapValues, programOf } from '../project/project';
import type { Feed } from './feeds/feed';
import { jobFiles, plainJob } from './plain-job';
import type { RunRequest } from './protocol';

interface Build {
  readonly key: string;
  readonly context: Context;
  readonly built: BuiltJob;
}

export class Stage {
  /** The camera's latest picture. */
  camera: ImageBitmap | undefined;
  /** It is kept while only the arguments change. */
  private build: Build | undefined;
  private files = jobFiles({ files: [], attachments: [] });
  private readonly feeds = new Map<LiveInput['feed'], Feed>();

  /** The kernels of a job prepared before stay usable only while the source is the same. */
  async prepare(context: Context, request: RunRequest, onWarning?: (message: string) => void): Promise<PreparedJob> {
    const { job, made } = await plainJob(request, { quick: true });
    this.files = jobFiles(request, made);
    const key = JSON.stringify([
      request.files,
      request.check,
      request.job.steps.map((step) => [programOf(request.job, step), step.kernel]),
    ]);
    if (this.build?.key !== key || this.build.context !== context) {
      const loaded = await loadJob(job, { read: (path) => this.files.read(path) });
      const built = await buildJob(loaded, context, { check: request.check, stoppable: true });
      this.build?.built.dispose();
      this.build = { key, context, built };
    }
    let prepared = await this.build.built.prepare({ job, onWarning });
    const inColour = withColourOutputs(job, prepared);
    if (inColour) {
      prepared.dispose();
      prepared = await this.build.built.prepare({ job: inColour });
    }
    try {
      for (const kind of feedsOf(request.job.images)) {
        const targets = Object.entries(request.job.images ?? {})
          .filter(([, { file = '' }]) => LIVE_INPUTS.get(file)?.feed === kind)
          .map(([name, { file = '' }]) => [file, prepared.objects.get(name)?.memory as Image] as const);
        await (await this.feed(kind)).fill(context, targets, request.seconds);
      }
    } catch (error) {
      prepared.dispose();
      throw error;
    }
    return prepared;
  }

  private async feed(kind: LiveInput['feed']): Promise<Feed> {
    const feed =
      this.feeds.get(kind) ??
      (kind === 'scene'
        ? (await import('./feeds/scene')).createSceneFeed()
        : await (await import('./feeds/video')).createVideoFeed(() => this.camera));
    this.feeds.set(kind, feed);
    return feed;
  }
}

/** An output takes a grey picture's format by default, and would then drop any colour. Gives nothing if none has. */
function withColourOutputs(job: Job, { objects }: PreparedJob): Job | undefined {
  let hasChanged = false;
  const images = mapValues(job.images, (spec, name) => {
    const object = objects.get(name);
    if (object?.kind !== 'image' || spec.file !== undefined || spec.format !== undefined) return spec;
    const { order, type } = object.memory.format;
    if (order !== 'LUMINANCE') return spec;
    hasChanged = true;
    return { ...spec, format: `RGBA/${type}` };
  });
  return hasChanged ? { ...job, images } : undefined;
}
