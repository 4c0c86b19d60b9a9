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
    const { units: others = [], profile } = launch.program;
    const units = [launch.program, ...others];
    const doubles = context.device.extensions.includes('cl_khr_fp64');
    const outlines = units.map(({ sources, headers, options }, index) =>
      outlineProgram(sources, { headers, options, doubles, profile, units: units.toSpliced(index, 1) }),
    );
    const { texts, sites } = instrument(outlines, launch.kernel.reflection, detail === 'arithmetic');
    const parts = texts.map((text, index) => ({
      source: { name: '<instrumented>', text },
      options: withoutMacros(units[index].options),
    }));
    const settings = { ...build, ...(profile && { profile }), check: undefined };
    const program = await (parts.length > 1
      ? context.linkProgram(parts, settings)
      : context.buildProgram(parts[0].source, { ...settings, options: parts[0].options }));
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
    const elementBytes = (parameter.kind === 'buffer' && parameter.element.size) || 1;
    const points = places.map((place): Point => {
      if ('element' in place) return [place.element * elementBytes, elementBytes];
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

/**
 * The text has been preprocessed, and a macro such as `-D result=3` must not reach what was added to it. A warning about
 * that text is none of the user's.
 */
function withoutMacros(options: string): string {
  const words = options.match(/(?:\\.|"(?:\\.|[^"])*"|'[^']*'|\S)+/g) ?? [];
  return words.filter((word) => word.startsWith('-cl-')).join(' ');
}
