import { JobError } from './errors';
import type { AnyOptions, Job, JobFiles } from './job';
import { loadProgram, type ProgramSource } from './sources';
import { kernelSteps, mapPrograms, withOptionsAsText } from './step-tree';

/** A job with its source code, ready for any device. */
export interface LoadedJob {
  readonly job: Job;
  readonly files: JobFiles;
  /** What the job's paths are relative to. */
  readonly folder: string;
  /** One for each step that runs a kernel, in the order written. Steps with the same program have the same object. */
  readonly programs: readonly ProgramSource[];
}

/** Reads the programs of a job. Its images and buffers are read when it is prepared. */
export async function loadJob(given: Job<AnyOptions>, files: JobFiles, folder = '.'): Promise<LoadedJob> {
  const job = mapPrograms(given, withOptionsAsText);
  const loaded = new Map<string, ProgramSource>();
  const programs: ProgramSource[] = [];
  for (const { program: spec, place } of kernelSteps(job)) {
    if (!spec) throw new JobError(`${place} has no 'program', and neither has the job`);
    const key = JSON.stringify(spec);
    const program = loaded.get(key) ?? (await loadProgram(spec, files, folder));
    loaded.set(key, program);
    programs.push(program);
  }
  return { job, files, folder, programs };
}
