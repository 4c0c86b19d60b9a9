import { CompileError, compileProgram, type Diagnostic, type KernelReflection } from '@texelcl/compiler';
import { type JobFiles, loadProgram } from '@texelcl/jobs';
import type { Program } from '../project/project';
import type { Analysis } from './protocol';

/** Checks each program, with no device. */
export async function analyse(programs: readonly Program[], files: JobFiles, doubles: boolean): Promise<Analysis> {
  const kernels: (readonly KernelReflection[])[] = [];
  const found: Diagnostic[] = [];
  for (const program of programs) {
    const { sources, ...options } = await loadProgram(program, files);
    try {
      const { reflection, warnings } = compileProgram(sources, { ...options, doubles });
      kernels.push(reflection.kernels);
      found.push(...warnings);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      found.push(...error.diagnostics.map(withOwnHelp));
    }
  }
  // A header's faults are found once for each program that includes it.
  const diagnostics = [...new Map(found.map((each) => [JSON.stringify(each), each])).values()];
  return { diagnostics, kernels: kernels.length === programs.length ? kernels : undefined };
}

/** The compiler's advice on a missing header is for a command line. */
function withOwnHelp(diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.code !== 'include-not-found') return diagnostic;
  return { ...diagnostic, help: 'drop that file on this page, or add it with + above the editor' };
}
