import { CompileError, compileProgram, type Diagnostic, type KernelReflection } from '@texelcl/compiler';
import { type Job, type JobFiles, loadJob, type ProgramSource } from '@texelcl/jobs';
import type { Analysis } from './protocol';

/** Checks each program of a job, with no device. */
export async function analyse(job: Job, files: JobFiles, doubles: boolean): Promise<Analysis> {
  const { programs } = await loadJob(job, files);
  const kernels = new Map<ProgramSource, readonly KernelReflection[]>();
  const found: Diagnostic[] = [];
  for (const program of new Set(programs)) {
    const { sources, ...options } = program;
    try {
      const { reflection, warnings } = compileProgram(sources, { ...options, doubles });
      kernels.set(program, reflection.kernels);
      found.push(...warnings);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      found.push(...error.diagnostics);
    }
  }
  // A header's faults are found once for each program that includes it.
  const diagnostics = [...new Map(found.map((each) => [JSON.stringify(each), each])).values()];
  const built = programs.every((program) => kernels.has(program));
  return { diagnostics, programs: built ? programs.map((program) => kernels.get(program) ?? []) : undefined };
}
