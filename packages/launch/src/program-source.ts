/** One program's way through the front end, which is taken only for what its snapshot and the cache on disk lack. */
import { type CompiledProgram, compileProgram, formatDiagnostics } from '@texelcl/compiler';
import { analyzeKernel, type KernelUsage } from '@texelcl/compiler/internal';
import type { ProgramRequest } from '@texelcl/runtime';
import type { ProgramSnapshot } from '@texelcl/runtime/internal';
import { type DiskCache, openDiskCache } from './cache/disk-cache';
import { HeaderFiles } from './headers';
import { debug } from './node-host';
import type { Artefact, CompileRequest, Target } from './target';

/** A program that names these differs from one build to the next. */
const CLOCK_MACROS = /__(DATE|TIME)__/;

/** The cache, and what stands for one program in its keys. */
interface CacheScope {
  readonly disk: DiskCache;
  readonly program: string;
}

export class ProgramSource {
  readonly snapshot: ProgramSnapshot;
  private readonly name: string;
  private readonly input: ReturnType<typeof frontEndInput>;
  private parsed: CompiledProgram | undefined;
  /** Worked out at the first launch, since most programs of a large application have none. */
  private scope: CacheScope | 'no cache' | undefined;

  /** Throws `CompileError`. */
  constructor(request: ProgramRequest, doubles: boolean) {
    this.name = request.sources.at(-1)?.name ?? 'a program';
    this.input = frontEndInput(request, doubles);
    this.snapshot = request.snapshot ?? this.build(request.include);
  }

  usageOf(kernel: string): KernelUsage {
    return this.cached(`the use of ${kernel}'s arguments`, ['usage', kernel], () =>
      analyzeKernel(this.program.kernel(kernel)),
    );
  }

  compile<Options, Code>(
    target: Target<Options, Code, unknown>,
    kernel: string,
    request: CompileRequest<Options>,
  ): Artefact<Code> {
    return this.cached(`a variant of ${kernel}`, [target.name, kernel, request], () => {
      const source = this.program.kernel(kernel);
      const code = target.emit(source, request.variant, request.options);
      return { code, printfSites: source.reflection.usesPrintf ? this.program.printfSites : [] };
    });
  }

  /** It may be parsed long after it was built, and must then see its headers as they were. */
  private get program(): CompiledProgram {
    if (this.parsed) return this.parsed;
    const includes = new Map(this.snapshot.includes);
    return this.parse((path) => includes.get(path) ?? undefined);
  }

  private parse(include: ProgramRequest['include']): CompiledProgram {
    const { sources, ...options } = this.input;
    this.parsed = compileProgram(sources, { ...options, include });
    debug(`compiled: ${this.name}`);
    return this.parsed;
  }

  private build(include: ProgramRequest['include']): ProgramSnapshot {
    const disk = openDiskCache();
    const key = disk ? JSON.stringify(this.input) : '';
    const files = new HeaderFiles(include);
    const stored = disk?.read<ProgramSnapshot>(key);
    if (stored?.includes.every(([path, text]) => files.read(path) === text)) {
      debug(`from the cache: ${this.name}`);
      return stored;
    }

    const tried = new Set<string>();
    const { reflection, warnings } = this.parse((path) => {
      tried.add(path);
      return files.read(path) ?? undefined;
    });
    const includes = [...tried].map((path) => [path, files.read(path)] as const);
    const snapshot = { ...reflection, log: formatDiagnostics(warnings), includes };
    if (disk && !CLOCK_MACROS.test(key + JSON.stringify(includes))) disk.write(key, snapshot);
    return snapshot;
  }

  private findScope(): CacheScope | 'no cache' {
    const disk = openDiskCache();
    if (!disk) return 'no cache';
    const text = JSON.stringify([this.input, this.snapshot.includes]);
    return CLOCK_MACROS.test(text) ? 'no cache' : { disk, program: disk.digest(text) };
  }

  private cached<Value>(what: string, keyParts: readonly unknown[], make: () => Value): Value {
    this.scope ??= this.findScope();
    const scope = this.scope === 'no cache' ? undefined : this.scope;
    const key = scope ? JSON.stringify([scope.program, ...keyParts]) : '';
    const stored = scope?.disk.read<Value>(key);
    const value = stored ?? make();
    if (!stored) scope?.disk.write(key, value);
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
