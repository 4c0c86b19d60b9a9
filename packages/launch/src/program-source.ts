/** One program's way through the front end, which is taken only for what the cache on disk lacks. */
import { type CompiledProgram, compileProgram, formatDiagnostics, type ProgramReflection } from '@texelcl/compiler';
import { analyzeKernel, type KernelUsage } from '@texelcl/compiler/internal';
import type { ProgramRequest } from '@texelcl/runtime';
import { type DiskCache, openDiskCache } from './cache/disk-cache';
import { HeaderFiles } from './headers';
import { debug } from './node-host';
import type { Artefact, CompileRequest, Target } from './target';

/** All that a host needs of a program until it launches a kernel. */
interface Description extends ProgramReflection {
  readonly log: string;
  /** Each path that `#include` tried, with a digest of what it found. A file that was absent has none. */
  readonly includes: readonly (readonly [path: string, digest: string | undefined])[];
}

/** A program that names these differs from one build to the next. */
const CLOCK_MACROS = /__(DATE|TIME)__/;

export class ProgramSource {
  readonly description: Description;
  private readonly headers: HeaderFiles;
  private readonly input: ReturnType<typeof frontEndInput>;
  private readonly includedPaths = new Set<string>();
  private parsed: CompiledProgram | undefined;
  private disk: DiskCache | undefined = openDiskCache();
  /** Stands for the input and the text of its headers in the keys of the cache. */
  private readonly identity: string | undefined;

  /** Throws `CompileError`. */
  constructor(request: ProgramRequest, doubles: boolean) {
    this.headers = new HeaderFiles(request.include);
    this.input = frontEndInput(request, doubles);
    this.description = this.describe(request.sources.at(-1)?.name);
    this.identity = this.disk?.digest(JSON.stringify([this.input, this.description.includes]));
  }

  usageOf(kernel: string): KernelUsage {
    return this.cached(`the use of ${kernel}'s arguments`, ['usage', kernel], () =>
      analyzeKernel(this.parse().kernel(kernel)),
    );
  }

  compile<Options, Code>(
    target: Target<Options, Code, unknown>,
    kernel: string,
    request: CompileRequest<Options>,
  ): Artefact<Code> {
    return this.cached(`a variant of ${kernel}`, [target.name, kernel, request], () => {
      const program = this.parse();
      const source = program.kernel(kernel);
      const code = target.emit(source, request.variant, request.options);
      return { code, printfSites: source.reflection.usesPrintf ? program.printfSites : [] };
    });
  }

  private describe(name = 'a program'): Description {
    const { disk, headers } = this;
    const key = disk ? JSON.stringify(this.input) : '';
    const digestOf = (path: string): string | undefined => {
      const text = headers.read(path);
      return text === undefined ? undefined : disk?.digest(text);
    };
    const stored = disk?.read<Description>(key);
    if (stored?.includes.every(([path, digest]) => digestOf(path) === digest)) {
      debug(`from the cache: ${name}`);
      return stored;
    }

    const { reflection, warnings } = this.parse();
    debug(`compiled: ${name}`);
    const paths = [...this.includedPaths];
    const includes = paths.map((path) => [path, digestOf(path)] as const);
    const description = { ...reflection, log: formatDiagnostics(warnings), includes };
    if ([key, ...paths.map((path) => headers.read(path) ?? '')].some((text) => CLOCK_MACROS.test(text)))
      this.disk = undefined;
    this.disk?.write(key, description);
    return description;
  }

  private parse(): CompiledProgram {
    const { sources, ...options } = this.input;
    const include = (path: string): string | undefined => {
      this.includedPaths.add(path);
      return this.headers.read(path);
    };
    this.parsed ??= compileProgram(sources, { ...options, include });
    return this.parsed;
  }

  private cached<Value>(what: string, keyParts: readonly unknown[], make: () => Value): Value {
    const key = this.disk ? JSON.stringify([this.identity, ...keyParts]) : '';
    const stored = this.disk?.read<Value>(key);
    const value = stored ?? make();
    if (!stored) this.disk?.write(key, value);
    debug(`${stored ? 'from the cache' : 'compiled'}: ${what}`);
    return value;
  }
}

/** All that the front end is given, but for included files. It is a copy, since parsing may come after the caller's changes. */
function frontEndInput({ sources, options, headers, units, profile }: ProgramRequest, doubles: boolean) {
  const copyUnit = (unit: Pick<ProgramRequest, 'sources' | 'options' | 'headers'>) => ({
    sources: unit.sources.map(({ name, text }) => ({ name, text })),
    options: unit.options,
    headers: { ...unit.headers },
  });
  return {
    ...copyUnit({ sources, options, headers }),
    units: units?.map(copyUnit),
    profile: structuredClone(profile),
    doubles,
  };
}
