/** What the compiler says of the open project, and the job that follows from it. */
import { batch, computed, signal } from '@preact/signals';
import type { Diagnostic, KernelReflection } from '@texelcl/compiler';
import { switchKernel } from '../pipeline/edit-steps';
import { SourceFollower } from '../pipeline/follow-source';
import { planOf } from '../pipeline/plan';
import { type KernelsOf, portsOf } from '../pipeline/ports';
import { problemsOf } from '../pipeline/problems';
import type { Job, Step } from '../project/flat-job';
import { CLOCK, feedsOf, isHeaderless } from '../project/inputs';
import { type Program, programOf, textsIn } from '../project/project';
import { device } from './device';
import { ask } from './engine-client';
import { activeStep, attachments, choose, files, job, opening, project, workspace } from './workspace';

interface Built extends Program {
  readonly kernels: readonly KernelReflection[];
}

export const diagnostics = signal<readonly Diagnostic[]>([]);

/** The programs as they last built, the latest first. */
const built = signal<{ readonly opening: number; readonly programs: readonly Built[] }>({ opening: -1, programs: [] });
const builtPrograms = computed(() => (built.value.opening === opening.value ? built.value.programs : []));
const follower = computed(() => ({ opening: opening.value, source: new SourceFollower() }));

export const hasBuilt = computed(() => builtPrograms.value.some(({ kernels }) => kernels.length > 0));

/** While the source has errors, these are the kernels from before. */
export const kernelsOf: KernelsOf = (step) => {
  const { sources, options } = programOf(job.value, step);
  const alike = builtPrograms.value.filter((each) => each.sources.join() === sources.join());
  return (alike.find((each) => each.options === options) ?? alike[0])?.kernels ?? [];
};

export const ports = computed(() => portsOf(job.value, kernelsOf));
export const plan = computed(() => planOf({ job: job.value, files: files.value }, kernelsOf));
export const stepProblems = computed(() => (hasBuilt.value ? problemsOf(job.value, kernelsOf) : []));
export const hasVideo = computed(() => feedsOf(plan.value.job.images).has('video'));

/** Whether the result changes with time. */
export const isLive = computed(() => {
  const { images, steps } = plan.value.job;
  return feedsOf(images).size > 0 || steps.some(({ args }) => textsIn(args).includes(CLOCK));
});

let analysed: { readonly key: string; readonly files: unknown; readonly builds: boolean } | undefined;

/**
 * Brings the diagnostics, the kernels and the job up to date, and tells whether the project builds. Gives nothing if it
 * has been edited meanwhile.
 */
export async function analyse(): Promise<boolean | undefined> {
  const [key, asked, programs] = [analysisKey(), files.peek(), programsOfJob()];
  if (analysed?.key !== key || analysed.files !== asked) {
    const found = await ask((engine) => engine.analyse(asked, programs, device.peek())).catch((error) => {
      diagnostics.value = [];
      throw error;
    });
    if (analysisKey() !== key || files.peek() !== asked) return undefined;
    analysed = { key, files: asked, builds: found.kernels !== undefined };
    batch(() => {
      diagnostics.value = found.diagnostics;
      if (!found.kernels) return;
      keepBuilt(programs, found.kernels);
      followSource();
    });
  } else if (analysed.builds) followSource();
  return analysed.builds;
}

export function editJob(change: (job: Job) => Partial<Job>): void {
  workspace.edit({ job: { ...job.peek(), ...change(job.peek()) } });
}

export function editStep(change: (step: Step) => Partial<Step>): void {
  const index = activeStep.peek();
  editJob(({ steps }) => ({ steps: steps.with(index, { ...steps[index], ...change(steps[index]) }) }));
}

/** The step takes the first kernel of another program. That is built first, so that the step can keep its links. */
export async function switchProgram(index: number, sources: string[]): Promise<void> {
  const before = job.peek();
  const program = { ...programOf(before, before.steps[index]), sources };
  const { kernels } = await ask((engine) => engine.analyse(files.peek(), [program], device.peek()));
  if (job.peek() !== before) return;
  batch(() => {
    if (kernels) keepBuilt([program], kernels);
    editJob((job) => switchKernel(job, index, { program, kernel: kernels?.[0][0]?.name }, kernelsOf));
    choose({ file: sources.at(-1) });
  });
}

function followSource(): void {
  const newestPicture = attachments.peek().findLast(({ name }) => !isHeaderless(name))?.name;
  const followed = follower.peek().source.follow(project.peek(), kernelsOf, newestPicture);
  if (followed !== project.peek()) workspace.adjust(followed);
}

function keepBuilt(programs: readonly Program[], kernels: readonly (readonly KernelReflection[])[]): void {
  const others = builtPrograms
    .peek()
    .filter(({ sources }) => !programs.some((each) => each.sources.join() === sources.join()));
  built.value = {
    opening: opening.peek(),
    programs: [...programs.map((program, index) => ({ ...program, kernels: kernels[index] })), ...others],
  };
}

function programsOfJob(): Program[] {
  const programs = job.peek().steps.map((step) => programOf(job.peek(), step));
  return [...new Map(programs.map((program) => [JSON.stringify(program), program])).values()];
}

function analysisKey(): string {
  return JSON.stringify([programsOfJob(), device.peek(), opening.peek()]);
}
