/**
 * Runs a job on each frame of a video. The job runs once for each plane, with objects of its own that persist, unless it
 * names its planes itself. Three things go on at a time: frame n + 1 is read, frame n runs, and frame n - 1 is written.
 */

import { convertImage, descriptorOfSize, sizeOf } from '@texelcl/image-io';
import { imageOfPlane } from '@texelcl/image-io/internal';
import type { BuiltJob, FileUse, JobObject, JobSeries, PreparedJob } from '@texelcl/jobs';
import type { Input } from '@texelcl/jobs/internal';
import type { CheckReport, Event } from '@texelcl/runtime';
import { UsageError } from '../errors';
import {
  checkOutputs,
  type ExecuteOptions,
  hasErrors,
  outputsOf,
  type RunResult,
  runSteps,
  type SavedOutput,
  saveOutputs,
  stepsOf,
} from '../run/execute';
import { isVideoOutput } from './find';
import { FrameMeter } from './progress';
import { BrokenVideo, VideoReader } from './reader';
import { VideoWriter } from './writer';

export interface VideoOptions extends ExecuteOptions {
  readonly mapPath: (path: string) => string;
  readonly onWarning: (message: string) => void;
  /** Every file of the job, with the paths of this run. */
  readonly uses: readonly FileUse[];
  /** Those that are videos to read. */
  readonly inputs: readonly FileUse[];
}

/** The runs of one frame, one for each plane. */
type FrameRuns = readonly { readonly prepared: PreparedJob; readonly events: readonly Event[] }[];

const FRAME_DIGITS = 5;

export async function runVideo(built: BuiltJob, options: VideoOptions): Promise<RunResult> {
  const run = new VideoRun(built, options);
  try {
    await run.open();
    return await run.runAll();
  } finally {
    await run.dispose();
  }
}

class VideoRun {
  /** By path. `frame` holds the one that is being run, and `next` the one that is being read. */
  private readonly inputs = new Map<string, { video: VideoReader; frame: Uint8Array; next: Uint8Array }>();
  private readonly writers = new Map<string, VideoWriter>();
  private readonly series: JobSeries[] = [];
  private readonly meter = new FrameMeter();
  /** By kind and place, with their counts summed over the frames. */
  private readonly reports = new Map<string, CheckReport>();
  private last: FrameRuns = [];

  constructor(
    private readonly built: BuiltJob,
    private readonly options: VideoOptions,
  ) {}

  async open(): Promise<void> {
    const { inputs, uses, onWarning } = this.options;
    for (const use of inputs) {
      const path = use.file ?? '';
      if (this.inputs.has(path)) continue;
      const video = await VideoReader.open(path, use, onWarning);
      this.inputs.set(path, {
        video,
        frame: new Uint8Array(video.layout.length),
        next: new Uint8Array(video.layout.length),
      });
    }
    const [first] = this.inputs.values();
    const passes = uses.some(({ plane }) => plane !== undefined) ? 1 : first.video.layout.planes.length;
    for (let plane = 0; plane < passes; plane++) this.series.push(this.built.series());
  }

  async runAll(): Promise<RunResult> {
    let broken: BrokenVideo | undefined;
    const readAhead = (): Promise<boolean> =>
      this.readFrames().catch((error) => {
        if (!(error instanceof BrokenVideo)) throw error;
        broken = error;
        return false;
      });
    let reading = readAhead();
    let writing: Promise<void> = Promise.resolve();
    try {
      // A failure to write is heard of at once, even while the input is silent.
      for (
        let frame = 0;
        (await Promise.race([reading, writing.then(() => reading)])) && !this.hasFailedChecks();
        frame++
      ) {
        for (const input of this.inputs.values()) [input.frame, input.next] = [input.next, input.frame];
        reading = readAhead();
        reading.catch(() => {});
        const earlier = writing;
        writing = (await this.startFrame(frame, earlier)).written;
        writing.catch(() => {});
        await earlier;
      }
      await writing;
    } finally {
      this.meter.stop();
    }

    const { frames, elapsedMs: runMs } = this.meter;
    if (frames === 0) throw broken ?? new UsageError(`${[...this.inputs.keys()].join(', ')}: the video has no frames`);
    const outputs = this.hasFailedChecks() ? [] : await this.finishOutputs();
    if (broken)
      throw new BrokenVideo(
        `${broken.message}; the ${frames} whole ${frames === 1 ? 'frame before it was' : 'frames before it were'} saved`,
      );
    const steps = this.last.flatMap(({ prepared, events }) => stepsOf(prepared, events));
    return { steps, runMs, frames, reports: [...this.reports.values()], outputs };
  }

  async dispose(): Promise<void> {
    for (const { video } of this.inputs.values()) video.close();
    for (const writer of this.writers.values()) await writer.discard();
    for (const { prepared } of this.last) prepared.dispose();
    for (const series of this.series) series.dispose();
  }

  private async readFrames(): Promise<boolean> {
    const paths = [...this.inputs.keys()];
    const found = await Promise.all([...this.inputs.values()].map(({ video, next }) => video.read(next)));
    if (found.includes(true) && found.includes(false))
      throw new BrokenVideo(`${paths[found.indexOf(false)]} ends before ${paths[found.indexOf(true)]}`);
    return found[0];
  }

  /** Resolves once the frame is on the device and its work is queued. Its outputs are written after `earlier` ones. */
  private async startFrame(frame: number, earlier: Promise<void>): Promise<{ written: Promise<void> }> {
    const { timeoutSeconds, timed } = this.options;
    const runs: FrameRuns[number][] = [];
    for (const plane of this.series.keys()) {
      const prepared = await this.prepare(frame, plane);
      runs.push({
        prepared,
        events: timeoutSeconds === undefined ? prepared.run({ timed }) : await runSteps(prepared, this.options),
      });
    }
    if (frame === 0) await this.openOutputs(runs);
    const stills = runs.map(({ prepared }) =>
      this.stillsOf(prepared).filter(({ name }) => this.useOf(name)?.output?.includes('{frame}')),
    );
    if (frame === 1) this.refuseRepeatedStills(runs);

    const [source] = this.inputs.values();
    const frames = [...this.writers].map(([path, writer]) =>
      writer.collect(this.planesOf(path, runs), { video: source.video, bytes: source.frame }),
    );
    const { queue } = runs[0].prepared.context;
    const ran = Promise.all([Promise.all(frames), queue.finish()]);
    // A later frame may change what persists, so files of single frames are saved before it starts.
    if (stills.flat().length > 0) await ran;
    for (const [plane, { prepared }] of runs.entries()) await saveOutputs(prepared, stills[plane]);

    const write = async (): Promise<void> => {
      const [[collected]] = await Promise.all([ran, earlier]);
      for (const { prepared } of this.last) prepared.dispose();
      this.last = runs;
      for (const { events } of runs)
        for (const report of events.flatMap((event) => event.reports)) this.addReport(report);
      if (!this.hasFailedChecks())
        await Promise.all([...this.writers.values()].map((writer, index) => writer.write(collected[index])));
      this.meter.count();
    };
    return { written: write() };
  }

  private prepare(frame: number, plane: number): Promise<PreparedJob> {
    const { mapPath, onWarning } = this.options;
    return this.series[plane].prepare({
      onWarning,
      mapPath: (path) =>
        mapPath(path)
          .replaceAll('{frame}', String(frame).padStart(FRAME_DIGITS, '0'))
          .replaceAll('{plane}', String(plane)),
      streams: {
        plane,
        input: (path, given) => this.inputOf(path, given ?? plane),
        isOutput: (path) => this.isStream(path),
      },
    });
  }

  private inputOf(name: string, index: number): Input | undefined {
    const input = this.inputs.get(name);
    if (!input) return undefined;
    const { planes, pixelFormat = 'this video' } = input.video.layout;
    if (index >= planes.length)
      throw new UsageError(`${name} has no plane ${index}: ${pixelFormat} has ${planes.length}`);
    const { offset, length } = planes[index];
    return {
      name,
      kind: 'frame',
      bytes: async () => input.frame.subarray(offset, offset + length),
      async decode({ format, type, wholeNumbers = false, onWarning }) {
        const { descriptor, data } = imageOfPlane(input.frame, planes[index], wholeNumbers);
        const image = { descriptor: descriptorOfSize(descriptor.format, sizeOf(descriptor), type), data };
        return format ? convertImage(image, format, onWarning) : image;
      },
    };
  }

  private isStream(path: string): boolean {
    return this.options.uses.some((use) => use.output === path && isVideoOutput(path, use));
  }

  /** A member of a list, such as `level[2]`, has its list's. */
  private useOf(name: string): FileUse | undefined {
    const { uses } = this.options;
    return uses.find((use) => use.name === name) ?? uses.find((use) => name.startsWith(`${use.name}[`));
  }

  /** The outputs that are not videos. */
  private stillsOf(prepared: PreparedJob): SavedOutput[] {
    return outputsOf(prepared).filter(({ file }) => !this.isStream(file));
  }

  private planesOf(path: string, runs: FrameRuns): (JobObject | undefined)[] {
    const planes: (JobObject | undefined)[] = [];
    for (const [pass, { prepared }] of runs.entries()) {
      for (const [name, object] of prepared.objects) {
        if (object.output !== path) continue;
        const plane = this.useOf(name)?.plane ?? pass;
        if (planes[plane])
          throw new UsageError(`'${planes[plane].memory.label}' and '${name}' would both be plane ${plane} of ${path}`);
        planes[plane] = object;
      }
    }
    return [...planes];
  }

  private async openOutputs(runs: FrameRuns): Promise<void> {
    const streams = outputsOf(runs[0].prepared).filter(
      ({ file }, index, all) => this.isStream(file) && all.findIndex((each) => each.file === file) === index,
    );
    const stills = runs.flatMap(({ prepared }) => this.stillsOf(prepared));
    const repeated = stills.find(
      ({ name, file }, index) => stills.findIndex((each) => each.file === file && each.name === name) < index,
    );
    if (repeated)
      throw new UsageError(
        `each of ${runs.length} planes would be saved to ${repeated.file}; put {plane} in its name, or choose one with 'plane'`,
      );
    await checkOutputs([...streams, ...stills], this.options.sources ?? []);
    const [{ video }] = this.inputs.values();
    for (const { name, file } of streams)
      this.writers.set(
        file,
        await VideoWriter.open(file, this.useOf(name) ?? { name }, this.planesOf(file, runs), video),
      );
  }

  private refuseRepeatedStills(runs: FrameRuns): void {
    for (const { name, file } of this.stillsOf(runs[0].prepared)) {
      const { persist, output = '' } = this.useOf(name) ?? {};
      if (!persist && !output.includes('{frame}')) {
        throw new UsageError(
          `every frame would be saved to ${file}; put {frame} in its name, save a .y4m video, or let '${name}' persist`,
        );
      }
    }
  }

  /** Gives every output, those of single frames by their pattern. */
  private async finishOutputs(): Promise<SavedOutput[]> {
    const patternOf = ({ name }: SavedOutput): string | undefined =>
      this.useOf(name)?.output?.includes('{frame}') ? this.useOf(name)?.output : undefined;
    for (const writer of this.writers.values()) await writer.close();
    for (const { prepared } of this.last)
      await saveOutputs(
        prepared,
        this.stillsOf(prepared).filter((output) => !patternOf(output)),
      );
    for (const writer of this.writers.values()) await writer.commit();
    const all = this.last
      .flatMap(({ prepared }) => outputsOf(prepared))
      .map((output) => ({ ...output, file: patternOf(output) ?? output.file }));
    return all.filter(({ file }, index) => all.findIndex((each) => each.file === file) === index);
  }

  private addReport(report: CheckReport): void {
    const key = JSON.stringify([report.kind, report.kernel, report.location]);
    const earlier = this.reports.get(key);
    this.reports.set(key, earlier ? { ...earlier, count: earlier.count + report.count } : report);
  }

  private hasFailedChecks(): boolean {
    return hasErrors([...this.reports.values()]);
  }
}
