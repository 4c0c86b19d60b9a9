import type { KernelReflection, LanguageProfile, Optimization } from '@texelcl/compiler';
import { didYouMean, joinBuildOptions, OpenClError, spatialAxes } from '@texelcl/formats';
import { bindArguments, type KernelArguments, signatureOf } from './arguments';
import type { Launch, ProgramRequest, ProgramUnit } from './backend';
import { describeValue, knownOptions, oneOf } from './checks';
import { Image } from './memory';
import { type BuiltProgram, kernelFacts, launchArguments } from './program-variables';
import type { Session } from './session';
import type { Waits } from './ticket';
import type { KernelFacts } from './work';
import { resolveRange, type WorkRange } from './work-range';

/** OpenCL C, with the file name that errors should give. */
export type ProgramSource = string | { readonly name: string; readonly text: string };

/** What one `clCompileProgram` is given. */
export interface ProgramPart {
  readonly source: ProgramSource | readonly ProgramSource[];
  /** As in `BuildOptions`, or a list of their words. */
  readonly options?: string | readonly string[];
  readonly headers?: Readonly<Record<string, string>>;
}

/** What applies to a whole program. */
export interface LinkOptions {
  /** `exact` computes the weights of linear reads in float. `fast`, the default, may use a GPU's sampler. */
  readonly filtering?: 'fast' | 'exact';
  readonly disableOptimizations?: readonly Optimization[];
  /** Reports undefined behaviour, on the CPU back end. `silence` names kinds to leave out, and `enable` kinds to add. */
  readonly check?: boolean | { readonly silence?: readonly string[]; readonly enable?: readonly string[] };
  /** Gives the text of a file that `#include` tries and `headers` lacks. Without it, Node looks on disk. */
  readonly include?: (path: string) => string | undefined;
  /**
   * On WebGPU, makes an endless loop fail its launch, at some cost in speed. A number is about how many milliseconds one
   * work-item may take; `true` is 1000. On the CPU a `signal` stops any loop.
   */
  readonly stoppable?: boolean | number;
  /** @internal For a captured launch: builds as the driver that it was captured from did. */
  readonly profile?: LanguageProfile;
  /** @internal For tests: every optimisation runs, however small the launch. */
  readonly forceOptimizations?: boolean;
}

export interface BuildOptions extends LinkOptions {
  /** OpenCL's build options, such as `-D RADIUS=2 -cl-fast-relaxed-math`. */
  readonly options?: string;
  /** Text for `#include`, by path. */
  readonly headers?: Readonly<Record<string, string>>;
}

/** `BuildOptions`, where `options` may be a list too. */
export type BuildSettings = LinkOptions & Omit<ProgramPart, 'source'>;

export interface LaunchOptions extends WorkRange, Waits {
  /** Stops the launch, whose event then rejects with the signal's reason. What it has written stays. */
  readonly signal?: AbortSignal;
  /** Asks for the event's `deviceTimeMs`. */
  readonly timed?: boolean;
}

const PART_OPTIONS = ['options', 'headers'] as const;
const LINK_OPTIONS = [
  'filtering',
  'disableOptimizations',
  'check',
  'include',
  'stoppable',
  'profile',
  'forceOptimizations',
] as const;
const LAUNCH_OPTIONS = ['global', 'local', 'offset', 'signal', 'timed', 'after'] as const;

export async function buildProgram(
  session: Session,
  source: ProgramPart['source'],
  options: BuildSettings,
): Promise<Program> {
  knownOptions('buildProgram', options, [...PART_OPTIONS, ...LINK_OPTIONS]);
  return build(session, unitOf({ ...options, source }), options);
}

export async function linkProgram(
  session: Session,
  parts: readonly ProgramPart[],
  options: LinkOptions,
): Promise<Program> {
  knownOptions('linkProgram', options, LINK_OPTIONS);
  if (!Array.isArray(parts) || parts.length === 0)
    throw new OpenClError('CL_INVALID_VALUE', `linkProgram takes a list of parts, not ${describeValue(parts)}`);
  for (const part of parts) knownOptions('a part of a program', part, ['source', ...PART_OPTIONS]);
  const [first, ...units] = parts.map(unitOf);
  return build(session, { ...first, units }, options);
}

async function build(
  session: Session,
  code: ProgramUnit & Pick<ProgramRequest, 'units'>,
  options: LinkOptions,
): Promise<Program> {
  session.assertAlive();
  const { check, include, stoppable, profile, forceOptimizations } = options;
  const { silence = [], enable } = (check !== true && check) || {};
  const built = await session.buildProgram({
    ...code,
    filtering: oneOf('filtering', options.filtering ?? 'fast', ['fast', 'exact']),
    disableOptimizations: options.disableOptimizations ?? [],
    check: check ? { silence, ...(enable && { enable }) } : undefined,
    include,
    stoppable,
    profile,
    forceOptimizations,
  });
  return new Program(session, built);
}

function unitOf({ source, options = '', headers = {} }: ProgramPart): ProgramUnit {
  const isWords = Array.isArray(options) && options.every((word) => typeof word === 'string');
  if (typeof options !== 'string' && !isWords) {
    const detail = `options must be a string or a list of strings, not ${describeValue(options)}`;
    throw new OpenClError('CL_INVALID_BUILD_OPTIONS', detail);
  }
  const text = typeof options === 'string' ? options : joinBuildOptions(options);
  return { sources: namedSources([source].flat()), options: text, headers };
}

function namedSources(sources: readonly ProgramSource[]): ProgramRequest['sources'] {
  if (sources.length === 0) throw new OpenClError('CL_INVALID_VALUE', 'a program needs at least one source');
  return sources.map((source, index) => {
    if (typeof source === 'string')
      return { name: sources.length > 1 ? `source${index + 1}.cl` : 'source.cl', text: source };
    if (typeof source?.name === 'string' && typeof source.text === 'string') return source;
    throw new OpenClError('CL_INVALID_VALUE', `a source is a string or { name, text }, not ${describeValue(source)}`);
  });
}

export class Program implements Disposable {
  /** The compiler's warnings. */
  readonly log: string;
  readonly kernelNames: readonly string[];
  readonly #kernels: readonly Kernel[];
  readonly #release: () => void;
  #disposed = false;

  /** @internal */
  constructor(session: Session, built: BuiltProgram) {
    this.log = built.log;
    this.#kernels = built.kernels.map(({ reflection, handle }) => new Kernel(session, this, built, reflection, handle));
    this.kernelNames = this.#kernels.map((kernel) => kernel.name);
    this.#release = () => session.release(built);
  }

  /** @internal */
  get disposed(): boolean {
    return this.#disposed;
  }

  /** The name may be left out where the program has one kernel. A kernel holds no arguments, so it can be shared. */
  kernel(name?: string): Kernel {
    if (this.#disposed) throw new OpenClError('CL_INVALID_PROGRAM', 'the program has been disposed');
    const names = this.kernelNames;
    const kernel = this.#kernels[name === undefined && names.length === 1 ? 0 : names.indexOf(name as string)];
    if (kernel) return kernel;
    const present = `; the program has ${names.join(', ') || 'no kernels'}`;
    const detail =
      name === undefined
        ? `name a kernel${present}`
        : `there is no kernel '${name}'${didYouMean(String(name), names) || present}`;
    throw new OpenClError('CL_INVALID_KERNEL_NAME', detail);
  }

  /** Frees the program and its kernels once queued work has ended. */
  dispose(): void {
    this.#disposed = true;
    this.#release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export class Kernel {
  readonly name: string;
  readonly program: Program;
  /** Its parameters, their layouts, and what it uses. */
  readonly reflection: KernelReflection;
  /** @internal */
  readonly facts: KernelFacts;
  readonly #session: Session;
  readonly #handle: unknown;

  /** @internal */
  constructor(session: Session, program: Program, built: BuiltProgram, reflection: KernelReflection, handle: unknown) {
    this.facts = kernelFacts(built, reflection);
    this.name = reflection.name;
    this.program = program;
    this.reflection = reflection;
    this.#session = session;
    this.#handle = handle;
  }

  /** Its declaration, as it would be written in source. */
  get signature(): string {
    return signatureOf(this.reflection);
  }

  /**
   * Compiles the variant for these arguments ahead of time, so that `queue.run` does not have to wait for it. Pass the
   * launch's options too: the count of dimensions and the work-group are part of a variant.
   */
  prepare(args: KernelArguments, options?: LaunchOptions): Promise<void> {
    const session = this.#session;
    const launch = Kernel.launch(session, this, args, options ?? this.#likelyRange(args));
    return Promise.resolve().then(() => {
      session.assertAlive();
      return session.backend.prepare(launch);
    });
  }

  /** One work-item for each pixel of the last image, or else a 1D range, in whole work-groups. */
  #likelyRange(args: KernelArguments): WorkRange {
    const image = Object.values(args ?? {}).findLast((value) => value instanceof Image);
    const extent = image ? [image.width, image.height, image.depth].slice(0, spatialAxes(image.type)) : [256];
    const group = this.reflection.requiredLocalSize;
    if (!group) return { global: extent };
    return { global: group.filter((side, axis) => axis < extent.length || side > 1 || group[2] > 1) };
  }

  /** @internal Validates a launch and captures its arguments. */
  static launch(session: Session, kernel: Kernel, args: KernelArguments, options: LaunchOptions): Launch {
    session.assertOpen();
    if (!(kernel instanceof Kernel))
      throw new OpenClError('CL_INVALID_KERNEL', `expected a Kernel, not ${describeValue(kernel)}`);
    const { name, reflection } = kernel;
    if (kernel.#session !== session) throw new OpenClError('CL_INVALID_CONTEXT', `${name} belongs to another context`);
    if (kernel.program.disposed) throw new OpenClError('CL_INVALID_KERNEL', `the program of ${name} has been disposed`);
    knownOptions('a launch', options, LAUNCH_OPTIONS);
    const bound = launchArguments(kernel.facts, bindArguments(session, reflection, args));
    const { dimensions, global, local, offset } = resolveRange(session, reflection, options);
    const { signal, timed = false } = options;
    return { kind: 'launch', kernel: kernel.#handle, args: bound, dimensions, global, local, offset, timed, signal };
  }
}
