/** Puts a request's images and buffers on a device, ready for the first step. */
import { type BuiltJob, buildJob, loadJob, type PreparedJob } from '@texelcl/jobs';
import type { Context, Image } from '@texelcl/runtime';
import { feedsOf, LIVE_INPUTS, type LiveInput } from '../project/inputs';
import { programOf } from '../project/project';
import type { Feed } from './feeds/feed';
import { quickPicture } from './pictures';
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
  private files = jobFiles([]);
  private readonly feeds = new Map<LiveInput['feed'], Feed>();

  /** The kernels of a job prepared before stay usable only while the source is the same. */
  async prepare(context: Context, request: RunRequest, onWarning?: (message: string) => void): Promise<PreparedJob> {
    const { job, inputs } = await plainJob(request.job, request.seconds, quickPicture);
    this.files = jobFiles(request.files, inputs);
    const key = JSON.stringify([
      request.files,
      request.check,
      job.steps.map((step) => [programOf(job, step), step.kernel]),
    ]);
    if (this.build?.key !== key || this.build.context !== context) {
      const loaded = await loadJob(job, { read: (path) => this.files.read(path) });
      const built = await buildJob(loaded, context, { check: request.check });
      this.build?.built.dispose();
      this.build = { key, context, built };
    }
    const prepared = await this.build.built.prepare({ job, onWarning });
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
