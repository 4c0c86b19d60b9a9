import { didYouMean, OpenClError } from '@texelcl/formats';
import type { PrintfSite } from './builtins/printf';
import { CompileError, type Diagnostic } from './diagnostics/diagnostic';
import { lowerFunction } from './frontend/lower/functions';
import { launchReflection } from './frontend/program-variables';
import { reflectKernel } from './frontend/reflect';
import { type CompileOptions, type ProgramSource, translate } from './frontend/translate';
import type { SourceKernel } from './ir/kernel';
import type { ProgramReflection } from './reflection';

export type { CompileOptions, NamedSource, ProgramSource, SourceUnit } from './frontend/translate';

export interface CompiledProgram {
  readonly reflection: ProgramReflection;
  readonly warnings: readonly Diagnostic[];
  /** Every `printf` call of the program, in source order. A record in the `printf` buffer names one by its index. */
  readonly printfSites: readonly PrintfSite[];
  /** A kernel's IR, made at the first call. Throws `CL_INVALID_KERNEL_NAME` if there is no such kernel. */
  kernel(name: string): SourceKernel;
}

/** Checks a whole program and describes its kernels. Throws `CompileError` with every fault that it finds. */
export function compileProgram(source: ProgramSource, options: CompileOptions = {}): CompiledProgram {
  const { kernels, units, variables, printfSites, diagnostics } = translate(source, options);
  // A kernel may call into any unit, so its arithmetic is relaxed only as far as all of them allow.
  const allows = (flag: string): boolean => units.every(({ build }) => build.flags.has(flag));
  const fastMath = allows('-cl-fast-relaxed-math');
  const relaxations = {
    finiteOnly: allows('-cl-finite-math-only'),
    noSignedZeros: allows('-cl-no-signed-zeros'),
    unsafe: allows('-cl-unsafe-math-optimizations'),
  };
  const allowsPartialGroups = units.every(
    ({ build }) => build.version >= 200 && !build.flags.has('-cl-uniform-work-group-size'),
  );
  const entries = new Map(
    [...kernels].map(([symbol, summary]) => [
      symbol.name,
      { symbol, reflection: reflectKernel(symbol, summary, allowsPartialGroups) },
    ]),
  );
  const lowered = new Map<string, SourceKernel>();
  return {
    reflection: { kernels: [...entries.values()].map(({ reflection }) => reflection), ...(variables && { variables }) },
    warnings: diagnostics.list,
    printfSites,
    kernel(name) {
      const found = entries.get(name);
      if (!found) {
        const hint = didYouMean(name, [...entries.keys()]);
        throw new OpenClError('CL_INVALID_KERNEL_NAME', `the program has no kernel '${name}'${hint}`);
      }
      const kernel = lowered.get(name) ?? {
        reflection: launchReflection(found.reflection),
        entry: lowerFunction(found.symbol),
        annotatedEntry: () => lowerFunction(found.symbol, true),
        fastMath,
        relaxations,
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
