/** What the compiler says of the open project, and the settings fitted to it. */
import { batch, computed, signal } from '@preact/signals';
import type { Diagnostic, KernelReflection } from '@texelcl/compiler';
import type { Job, Step } from '@texelcl/jobs';
import { fitJob } from '../project/fit-job';
import { CLOCK, feedsOf } from '../project/inputs';
import { programOf } from '../project/project';
import { device } from './device';
import { ask } from './engine-client';
import { activeStep, editProject, opening, project } from './workspace';

export const diagnostics = signal<readonly Diagnostic[]>([]);

/** The programs as they last built. */
const built = signal<{
  readonly opening: number;
  readonly programs: readonly { sources: string; options?: string; kernels: readonly KernelReflection[] }[];
}>({ opening: -1, programs: [] });

export const fitted = computed(() => {
  const { job } = project.value;
  const programs = built.value.opening === opening.value ? built.value.programs : [];
  return fitJob(job, (step) => {
    const { sources, options } = programOf(job, step);
    const alike = programs.filter((each) => each.sources === sources.join());
    return (alike.find((each) => each.options === options) ?? alike[0])?.kernels ?? [];
  });
});

export const stepIndex = computed(() => Math.min(activeStep.value, (fitted.value?.steps.length ?? 1) - 1));
export const hasVideo = computed(() => feedsOf(fitted.value?.job.images).has('video'));
/** GL's rows run upwards. */
export const bottomUp = computed(() => feedsOf(fitted.value?.job.images).has('scene'));

/** Whether the result changes with time. */
export const isLive = computed(() => {
  const job = fitted.value?.job;
  const hasClock = (value: unknown): boolean =>
    value === CLOCK || (typeof value === 'object' && value !== null && Object.values(value).some(hasClock));
  return feedsOf(job?.images).size > 0 || (job?.steps.some(({ args }) => hasClock(args)) ?? false);
});

let analysed: { readonly key: string; readonly builds: boolean } | undefined;

/** Brings the diagnostics and the kernels up to date. Tells whether the project builds. */
export async function analyse(): Promise<boolean> {
  const { files, job } = project.peek();
  const specs = job.steps.map((step) => programOf(job, step));
  const opened = opening.peek();
  const key = JSON.stringify([files, specs, device.peek(), opened]);
  if (analysed?.key === key) return analysed.builds;
  const { programs, diagnostics: found } = await ask((engine) => engine.analyse(files, job, device.peek()));
  batch(() => {
    diagnostics.value = found;
    if (!programs) return;
    const described = specs.map(({ sources, options }, index) => ({
      sources: sources.join(),
      options,
      kernels: programs[index],
    }));
    built.value = { opening: opened, programs: described };
  });
  analysed = { key, builds: programs !== undefined };
  return analysed.builds;
}

/** Changes the settings as they are shown. */
export function editJob(change: (job: Job) => Partial<Job>): void {
  const job = fitted.peek()?.job ?? project.peek().job;
  editProject({ job: { ...job, ...change(job) } });
}

export function editStep(change: (step: Step) => Partial<Step>): void {
  const index = stepIndex.peek();
  editJob(({ steps }) => ({ steps: steps.with(index, { ...steps[index], ...change(steps[index]) }) }));
}
