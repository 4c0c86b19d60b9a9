import { JobError } from './errors';
import type { Job, JobFiles } from './job';
import { loadProgram, type ProgramSource } from './sources';

/** A job with its source code, ready for any device. */
export interface LoadedJob {
  readonly job: Job;
  readonly files: JobFiles;
  /** What the job's paths are relative to. */
  readonly folder: string;
  /** One for each step. Steps with the same program have the same object. */
  readonly programs: readonly ProgramSource[];
}

/** Reads the programs of a job. Its images and buffers are read when it is prepared. */
export async function loadJob(job: Job, files: JobFiles, folder = '.'): Promise<LoadedJob> {
  const loaded = new Map<string, ProgramSource>();
  const programs: ProgramSource[] = [];
  for (const [index, step] of job.steps.entries()) {
    const spec = step.program ?? job.program;
    if (!spec) throw new JobError(`steps[${index}] has no 'program', and neither has the job`);
    const key = JSON.stringify(spec);
    const program = loaded.get(key) ?? (await loadProgram(spec, files, folder));
    loaded.set(key, program);
    programs.push(program);
  }
  return { job, files, folder, programs };
}
