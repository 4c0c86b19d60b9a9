import type { BuildOptions, Context, Kernel, Program } from '@texelcl/runtime';
import { Declarations, type FileUse } from './declarations';
import { within } from './errors';
import { KeptObjects } from './kept-objects';
import type { LoadedJob } from './load-job';
import { type PreparedJob, type PrepareOptions, prepareJob } from './prepare-job';
import type { ProgramSource } from './sources';
import { kernelSteps } from './step-tree';

export type JobBuildOptions = Omit<BuildOptions, 'options' | 'headers'>;

/** A job whose programs are built for one context. */
export interface BuiltJob {
  /** The compiler's warnings. */
  readonly log: string;
  /** Reads the inputs and makes a fresh set of images and buffers. */
  prepare(options?: PrepareOptions): Promise<PreparedJob>;
  /** Starts a run over many frames or files. */
  series(): JobSeries;
  /** Everything that has a file to read or to write, now that the kernels have said what each argument is. */
  files(): FileUse[];
  dispose(): void;
}

/** Runs of one job that follow each other. Objects with `persist` go from each to the next, and `frame` counts them. */
export interface JobSeries {
  prepare(options?: PrepareOptions): Promise<PreparedJob>;
  /** Frees the objects that outlast a run. */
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
    const steps = kernelSteps(loaded.job);
    for (const [index, source] of loaded.programs.entries()) {
      const program = programs.get(source) ?? (await buildProgram(context, source, options));
      programs.set(source, program);
      const place = steps.length > 1 ? steps[index].place : source.sources.map(({ name }) => name).join(', ');
      kernels.push(await within(place, () => program.kernel(steps[index].step.kernel)));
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
    series() {
      const kept = new KeptObjects();
      return {
        prepare: (prepareOptions = {}) => prepareJob(loaded, context, kernels, prepareOptions, kept),
        dispose: () => kept.dispose(),
      };
    },
    files: () => new Declarations(loaded.job, kernels).files(),
    dispose,
  };
}

function buildProgram(context: Context, source: ProgramSource, given: JobBuildOptions): Promise<Program> {
  const { sources, options, headers, units, profile } = source;
  const settings = { ...given, ...(profile && { profile }) };
  if (!units) return context.buildProgram(sources, { ...settings, options, headers });
  const parts = [source, ...units].map((unit) => ({
    source: unit.sources,
    options: unit.options,
    headers: unit.headers,
  }));
  return context.linkProgram(parts, settings);
}
