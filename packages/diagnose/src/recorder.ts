/** The instrumented form of one launch, built for one device. Nothing that it runs changes the launch's own objects. */
import { outlineProgram } from '@texelcl/compiler';
import type { JobBuildOptions } from '@texelcl/jobs';
import type { Context, Image, KernelArgument, Program } from '@texelcl/runtime';
import type { HostImage } from '@texelcl/sampler-reference';
import { decodeAccesses, type RecordedAccess } from './accesses';
import { instrument, SAMPLER_PARAMETER, type Site } from './instrument';
import { download, type Launch, runOnCopies } from './launch';
import { type Point, recordsOf, searchingLog, watchingLog, writerOf } from './log';

interface Recording {
  readonly accesses: readonly RecordedAccess[];
  /** Whether the work-item made more calls than were kept. */
  readonly truncated: boolean;
}

/** A read takes two records, and four with gradients. */
const MAX_RECORDS = 8192;

export class Recorder {
  private readonly images = new Map<string, Promise<HostImage | undefined>>();

  private constructor(
    private readonly context: Context,
    private readonly launch: Launch,
    /** Absent if the kernel takes no image. */
    private readonly program: Program | undefined,
    private readonly sites: readonly Site[],
  ) {}

  static async create(context: Context, launch: Launch, build: JobBuildOptions): Promise<Recorder> {
    const { reflection } = launch.kernel;
    if (!reflection.parameters.some(({ kind }) => kind === 'image'))
      return new Recorder(context, launch, undefined, []);
    const { sources, headers, options } = launch.program;
    const doubles = context.device.extensions.includes('cl_khr_fp64');
    const { text, sites } = instrument(outlineProgram(sources, { headers, options, doubles }), reflection);
    const program = await context.buildProgram(
      { name: '<instrumented>', text },
      { ...build, options, check: undefined },
    );
    return new Recorder(context, launch, program, sites);
  }

  /** At most `MAX_WATCHED` work-items, by global id. */
  async record(workItems: readonly Point[]): Promise<Recording[]> {
    const log = await this.run(watchingLog(workItems, MAX_RECORDS));
    return workItems.map((_, slot) => {
      const { records, truncated } = recordsOf(log, slot);
      return { accesses: decodeAccesses(records, this.sites, this.launch), truncated };
    });
  }

  /** The global id of a work-item that writes each pixel, if one does. */
  async findWriters(image: KernelArgument, pixels: readonly Point[]): Promise<(Point | undefined)[]> {
    const { args, kernel } = this.launch;
    const parameter = kernel.reflection.parameters.findIndex(
      (each, i) => args[i] === image && each.kind === 'image' && each.access !== 'read_only',
    );
    const log = await this.run(searchingLog(parameter, pixels));
    return pixels.map((_, index) => writerOf(log, index));
  }

  argument(name: string): Image {
    return this.launch.args[this.launch.kernel.reflection.parameters.findIndex((each) => each.name === name)] as Image;
  }

  /** An image argument as it is before the launch; `undefined` if OpenCL lets no host read it. */
  contents(name: string): Promise<HostImage | undefined> {
    const image = this.argument(name);
    const { descriptor, hostAccess } = image;
    const readable =
      descriptor.numSamples === 1 && descriptor.format.order !== 'DEPTH_STENCIL' && hostAccess.startsWith('read');
    if (!readable) return Promise.resolve(undefined);
    const contents = this.images.get(name) ?? download(this.context, image).then((data) => ({ descriptor, data }));
    this.images.set(name, contents);
    return contents;
  }

  /** Whether the launch can change an image while it is being read. */
  isWritten(name: string): boolean {
    const { args, kernel } = this.launch;
    return kernel.reflection.parameters.some(
      (each, i) => args[i] === this.argument(name) && each.kind === 'image' && each.access !== 'read_only',
    );
  }

  dispose(): void {
    this.program?.dispose();
  }

  private async run(log: Uint32Array<ArrayBuffer>): Promise<Uint32Array> {
    const { context, launch, program } = this;
    if (!program) return log;
    const shadows = launch.kernel.reflection.parameters.flatMap(({ kind }, index) =>
      kind === 'image' ? [index] : kind === 'sampler' ? [SAMPLER_PARAMETER + index] : [],
    );
    const buffer = context.createBuffer({ data: log, label: 'trace log' });
    try {
      const kernel = program.kernel(launch.kernel.name);
      return await runOnCopies(context, launch, kernel, [buffer, ...shadows], () =>
        context.queue.readBuffer(buffer, { into: log }),
      );
    } finally {
      buffer.dispose();
    }
  }
}
