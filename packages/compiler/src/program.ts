import { didYouMean, OpenClError } from '@texelcl/formats';
import type { PrintfSite } from './builtins/printf';
import { CompileError, type Diagnostic } from './diagnostics/diagnostic';
import { lowerFunction } from './frontend/lower/functions';
import { reflectKernel } from './frontend/reflect';
import { type CompileOptions, type ProgramSource, translate } from './frontend/translate';
import type { SourceKernel } from './ir/kernel';
import type { ProgramReflection } from './reflection';

export type { CompileOptions, NamedSource, ProgramSource } from './frontend/translate';

export interface CompiledProgram {
  readonly reflection: ProgramReflection;
  readonly warnings: readonly Diagnostic[];
  /** The `printf` calls of the kernels asked for so far. The array grows, and a site keeps its index. */
  readonly printfSites: readonly PrintfSite[];
  /** A kernel's IR, made at the first call. Throws `CL_INVALID_KERNEL_NAME` if there is no such kernel. */
  kernel(name: string): SourceKernel;
}

/** Checks a whole program and describes its kernels. Throws `CompileError` with every fault that it finds. */
export function compileProgram(source: ProgramSource, options: CompileOptions = {}): CompiledProgram {
  const { kernels, build, diagnostics } = translate(source, options);
  const fastMath = build.flags.has('-cl-fast-relaxed-math');
  const printfSites: PrintfSite[] = [];
  const entries = new Map(
    [...kernels].map(([symbol, summary]) => [symbol.name, { symbol, reflection: reflectKernel(symbol, summary) }]),
  );
  const lowered = new Map<string, SourceKernel>();
  return {
    reflection: { kernels: [...entries.values()].map(({ reflection }) => reflection) },
    warnings: diagnostics.list,
    printfSites,
    kernel(name) {
      const found = entries.get(name);
      if (!found) {
        const hint = didYouMean(name, [...entries.keys()]);
        throw new OpenClError('CL_INVALID_KERNEL_NAME', `the program has no kernel '${name}'${hint}`);
      }
      const kernel = lowered.get(name) ?? {
        reflection: found.reflection,
        entry: lowerFunction(found.symbol, printfSites),
        fastMath,
      };
      lowered.set(name, kernel);
      return kernel;
    },
  };
}

/** A program's errors and warnings, for an editor. It builds if none is an error. */
export function checkProgram(source: ProgramSource, options: CompileOptions = {}): readonly Diagnostic[] {
  try {
    return translate(source, options).diagnostics.list;
  } catch (error) {
    if (error instanceof CompileError) return error.diagnostics;
    throw error;
  }
}
