/** The instrumented form of one launch, built for one device. Nothing that it runs changes the launch's own objects. */
import { outlineProgram } from '@texelcl/compiler';
import type { JobBuildOptions } from '@texelcl/jobs';
import type { Context, Image, KernelArgument, Program } from '@texelcl/runtime';
import type { HostImage } from '@texelcl/sampler-reference';
import { decodeSteps } from './actions';
import type { Recording } from './align';
import { instrument, SAMPLER_PARAMETER, type Site } from './instrument';
import { download, isWritten, type Launch, runOnCopies } from './launch';
import { type Point, recordsOf, searchingLog, watchingLog, writerOf } from './log';

export interface TraceOptions extends JobBuildOptions {
  /** Stops the kernel, as it does for a launch. */
  readonly signal?: AbortSignal | undefined;
}

/** A pixel of an image, or an element of a buffer, in units of what the kernel's parameter points to. */
export type WrittenPlace =
  { readonly coord: readonly number[]; readonly level?: number } | { readonly element: number };

/** For each work-item. An image read takes 9 words or so, and a value that is computed from 2 up. */
const LOG_WORDS = { accesses: 2 ** 17, arithmetic: 2 ** 20 };

export class Recorder {
  private readonly images = new Map<string, Promise<HostImage | undefined>>();

  private constructor(
    private readonly context: Context,
    private readonly launch: Launch,
    private readonly program: Program,
    private readonly sites: readonly Site[],
    private readonly logWords: number,
    private readonly signal: AbortSignal | undefined,
  ) {}

  static async create(
    context: Context,
    launch: Launch,
    { signal, ...build }: TraceOptions,
    detail: keyof typeof LOG_WORDS = 'accesses',
  ): Promise<Recorder> {
    const { sources, headers, options } = launch.program;
    const doubles = context.device.extensions.includes('cl_khr_fp64');
    const outline = outlineProgram(sources, { headers, options, doubles });
    const { text, sites } = instrument(outline, launch.kernel.reflection, detail === 'arithmetic');
    const program = await context.buildProgram(
      { name: '<instrumented>', text },
      { ...build, options, check: undefined },
    );
    return new Recorder(context, launch, program, sites, LOG_WORDS[detail], signal);
  }

  /** At most `MAX_WATCHED` work-items, by global id. */
  async record(workItems: readonly Point[]): Promise<Recording[]> {
    const log = await this.run(watchingLog(workItems, this.logWords));
    return workItems.map((_, slot) => {
      const { words, truncated } = recordsOf(log, slot);
      return { steps: decodeSteps(words, this.sites, this.launch), truncated };
    });
  }

  /** The global id of a work-item that writes each place, if one does. */
  async findWriters(object: KernelArgument, places: readonly WrittenPlace[]): Promise<(Point | undefined)[]> {
    const { args, kernel } = this.launch;
    const { parameters } = kernel.reflection;
    const index = parameters.findIndex((each, at) => args[at] === object && isWritten(each));
    if (index < 0) return places.map(() => undefined);
    const parameter = parameters[index];
    const points = places.map((place): Point => {
      if ('element' in place) return [place.element * (parameter.kind === 'buffer' ? parameter.element.size || 1 : 1)];
      const [x, y = 0, z = 0] = place.coord;
      return [x, y, z, place.level ?? 0];
    });
    const log = await this.run(searchingLog(index, points));
    return places.map((_, at) => writerOf(log, at));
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
    return kernel.reflection.parameters.some((each, i) => args[i] === this.argument(name) && isWritten(each));
  }

  dispose(): void {
    this.program.dispose();
  }

  private async run(log: Uint32Array<ArrayBuffer>): Promise<Uint32Array> {
    const { context, launch, program } = this;
    const shadows = launch.kernel.reflection.parameters.flatMap(({ kind }, index) =>
      kind === 'image' ? [index] : kind === 'sampler' ? [SAMPLER_PARAMETER + index] : [],
    );
    const buffer = context.createBuffer({ data: log, label: 'trace log' });
    try {
      const kernel = program.kernel(launch.kernel.name);
      return await runOnCopies(context, { ...launch, signal: this.signal }, kernel, [buffer, ...shadows], () =>
        context.queue.readBuffer(buffer, { into: log }),
      );
    } finally {
      buffer.dispose();
    }
  }
}
