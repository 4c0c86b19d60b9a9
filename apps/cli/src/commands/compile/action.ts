import { basename, join } from 'node:path';
import {
  type CompiledProgram,
  compileProgram,
  type ExportOptions,
  emitModule,
  exportKernel,
  formatDiagnostics,
  type KernelReflection,
} from '@texelcl/compiler';
import { dumpIr } from '@texelcl/compiler/internal';
import { didYouMean, parseFormat, parseSampler } from '@texelcl/formats';
import { loadProgram } from '@texelcl/jobs';
import { UsageError } from '../../errors';
import { writeOutput } from '../../files';
import { parseSize } from '../../image-flags';
import { DISK, optionsText } from '../../job-from-flags';
import type { Pairs } from '../../shared-flags';
import { note, print, printJson } from '../../terminal';
import type { CompileFlags } from './flags';

type Kind = KernelReflection['parameters'][number]['kind'];

/** Nothing is written unless every kernel compiles. */
export async function compileCommand(paths: readonly string[], flags: CompileFlags): Promise<void> {
  if (flags.target === 'wasm' && !flags.dumpIr) {
    throw new UsageError('--target wasm needs --dump-ir: only WGSL can be written to files');
  }
  const source = await loadProgram({ sources: [...paths], options: optionsText(flags) }, DISK);
  const start = performance.now();
  const program = compileProgram(source.sources, flags.target === 'wasm' ? { ...source, doubles: true } : source);
  if (program.warnings.length > 0) note(formatDiagnostics(program.warnings).trimEnd());
  const chosen = flags.kernel === undefined ? program.reflection.kernels : [program.kernel(flags.kernel).reflection];
  if (chosen.length === 0) throw new UsageError(`${paths.join(', ')}: there is no kernel to compile`);
  checkPins('format', flags.format, chosen, ['image']);
  checkPins('texture', flags.texture, chosen, ['image']);
  checkPins('arg', flags.arg, chosen, ['sampler', 'local']);
  if (flags.dumpIr) return printIr(program, chosen, flags.target ?? 'wgsl', flags);
  const kernels = chosen.map((reflection) => ({
    reflection,
    exported: exportKernel(program.kernel(reflection.name), pinsOf(reflection, flags)),
  }));
  const compileMs = performance.now() - start;

  const files = new Map<string, string>();
  for (const { reflection, exported } of kernels) {
    files.set(join(flags.outDir, `${reflection.name}.wgsl`), exported.wgsl);
    files.set(
      join(flags.outDir, `${reflection.name}.reflection.json`),
      `${JSON.stringify(exported.reflection, undefined, 2)}\n`,
    );
  }
  files.set(join(flags.outDir, `${basename(paths[paths.length - 1])}.ts`), emitModule({ ...source, kernels }, 'ts'));
  for (const [path, text] of files) await writeOutput(path, text);
  if (flags.json) printJson({ kernels: chosen.map(({ name }) => name), files: [...files.keys()], compileMs });
  else print([...files.keys()].join('\n'));
}

function printIr(
  program: CompiledProgram,
  kernels: readonly KernelReflection[],
  target: 'wgsl' | 'wasm',
  flags: CompileFlags,
): void {
  const stages: object[] = [];
  for (const kernel of kernels) {
    dumpIr(program.kernel(kernel.name), target, pinsOf(kernel, flags), ({ after, text }) => {
      if (flags.json) stages.push({ kernel: kernel.name, after, text });
      else print(`// ${kernel.name} after ${after}${text === undefined ? ': unchanged' : `\n${text}\n`}`);
    });
  }
  if (flags.json) printJson({ target, stages });
}

function parameterNames(kernels: readonly KernelReflection[], kinds: readonly Kind[]): string[] {
  return kernels.flatMap(({ parameters }) =>
    parameters.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name),
  );
}

function checkPins(
  flag: string,
  pins: Pairs | undefined,
  kernels: readonly KernelReflection[],
  kinds: readonly Kind[],
): void {
  const names = parameterNames(kernels, kinds);
  const [unknown] = pins?.find(([name]) => !names.includes(name)) ?? [];
  if (unknown)
    throw new UsageError(
      `--${flag}: no kernel has the ${kinds.join(' or ')} parameter '${unknown}'${didYouMean(unknown, names)}`,
    );
}

/** A pin holds for every kernel that has a parameter of its name. */
function pinsOf(kernel: KernelReflection, flags: CompileFlags): ExportOptions {
  const pinned = <T>(pins: Pairs | undefined, kind: Kind, parse: (text: string) => T): Record<string, T> => {
    const names = parameterNames([kernel], [kind]);
    return Object.fromEntries(
      (pins ?? []).filter(([name]) => names.includes(name)).map(([name, text]) => [name, parse(text)]),
    );
  };
  const [x, y = 1, z = 1] = flags.local === undefined ? [] : parseSize(flags.local);
  return {
    localSize: x ? [x, y, z] : undefined,
    dimensions: flags.dimensions,
    filtering: flags.filtering,
    formats: pinned(flags.format, 'image', parseFormat),
    textures: pinned(flags.texture, 'image', (text) => text.toLowerCase()),
    samplers: pinned(flags.arg, 'sampler', parseSampler),
    localBytes: pinned(flags.arg, 'local', (text) => parseSize(text).reduce((bytes, side) => bytes * side)),
  };
}
