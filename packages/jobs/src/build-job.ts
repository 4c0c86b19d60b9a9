import type { BuildOptions, Context, Kernel, Program } from '@texelcl/runtime';
import { within } from './errors';
import type { LoadedJob } from './load-job';
import { type PreparedJob, type PrepareOptions, prepareJob } from './prepare-job';
import type { ProgramSource } from './sources';

export type JobBuildOptions = Omit<BuildOptions, 'options' | 'headers'>;

/** A job whose programs are built for one context. */
export interface BuiltJob {
  /** The compiler's warnings. */
  readonly log: string;
  /** Reads the inputs and makes a fresh set of images and buffers. A batch calls it once for each file. */
  prepare(options?: PrepareOptions): Promise<PreparedJob>;
  dispose(): void;
}

/** Builds each program once. Rejects with the compiler's own error, or with `JobError` for an unknown kernel. */
export async function buildJob(loaded: LoadedJob, context: Context, options: JobBuildOptions = {}): Promise<BuiltJob> {
  const programs = new Map<ProgramSource, Program>();
  const kernels: Kernel[] = [];
  const dispose = (): void => {
    for (const program of programs.values()) program.dispose();
  };
  try {
    for (const [index, source] of loaded.programs.entries()) {
      const { sources, ...build } = source;
      const program = programs.get(source) ?? (await context.buildProgram(sources, { ...options, ...build }));
      programs.set(source, program);
      const place = loaded.programs.length > 1 ? `steps[${index}]` : sources.map(({ name }) => name).join(', ');
      kernels.push(await within(place, () => program.kernel(loaded.job.steps[index].kernel)));
    }
  } catch (error) {
    dispose();
    throw error;
  }
  return {
    log: [...programs.values()]
      .map(({ log }) => log)
      .filter(Boolean)
      .join('\n'),
    prepare: (prepareOptions = {}) => prepareJob(loaded, context, kernels, prepareOptions),
    dispose,
  };
}
