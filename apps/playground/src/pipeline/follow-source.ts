/**
 * Brings a project's job up to date with source that has just built. What changed is found by comparing the kernels with
 * their signatures from the build before:
 *
 * - A renamed kernel or parameter takes its steps, values and links with it.
 * - A step whose kernel has gone stays as it is, and `planOf` reports it.
 * - Other kernels altogether, as after a paste, start afresh on the same pictures. The old job is set aside, and comes
 *   back if its kernels do.
 */
import type { KernelReflection, ParameterReflection } from '@texelcl/compiler';
import type { Job, Step } from '../project/flat-job';
import { isHeaderless, LIVE_INPUTS, PATTERN } from '../project/inputs';
import {
  argumentsOf,
  filterValues,
  mapValues,
  own,
  type Project,
  programOf,
  type Signature,
  type SourceFile,
  textsIn,
} from '../project/project';
import { adoptJob } from './adopt-job';
import { fitJob } from './fit-job';
import { type KernelsOf, kernelOf } from './ports';

type Settings = Pick<Project, 'job' | 'ranges'>;

const MAX_SET_ASIDE = 8;
/** Of the distinct words in two versions of a program, a renaming keeps at least this share. */
const MIN_SHARED_WORDS = 0.75;

/** One for each opening of a project. What it remembers lasts as long as the editor's undo history. */
export class SourceFollower {
  private lastBuilt: readonly SourceFile[] | undefined;
  private setAside: Project[] = [];

  /** Gives `project` itself if nothing has to change. A new input shows `newestPicture`, unless another is in use. */
  follow(project: Project, kernelsOf: KernelsOf, newestPicture?: string): Project {
    if (project.job.steps.every((step) => kernelsOf(step).length === 0)) return project;
    const followed = project.signatures
      ? this.followKernels(project, kernelsOf)
      : { ...project, job: adoptJob(project.job, kernelsOf) };
    const job = fitJob(followed.job, kernelsOf, pictureInUse(project.job) ?? newestPicture);
    const signatures = signaturesOf({ ...project, job }, kernelsOf);
    this.lastBuilt = project.files;
    const isSame = JSON.stringify([job, signatures]) === JSON.stringify([project.job, project.signatures]);
    return isSame ? project : { ...project, job, ranges: followed.ranges, signatures };
  }

  private followKernels(project: Project, kernelsOf: KernelsOf): Settings {
    const { job, ranges } = project;
    const kernels = job.steps.map((step) => {
      if (step.kernel === undefined) return kernelsOf(step).at(0);
      return kernelOf(step, kernelsOf) ?? this.renamedKernel(project, step, kernelsOf(step));
    });
    if (kernels.some(Boolean)) return { job: withKernels(project, kernels), ranges };
    const replaced = job.steps.findLast((step) => newKernels(project, step, kernelsOf(step)).length > 0);
    return replaced ? this.replaceSettings(project, replaced, kernelsOf) : project;
  }

  private renamedKernel(
    project: Project,
    step: Step,
    kernels: readonly KernelReflection[],
  ): KernelReflection | undefined {
    const { sources } = programOf(project.job, step);
    const wasRewritten = this.lastBuilt && sharedWords(this.lastBuilt, project.files, sources) < MIN_SHARED_WORDS;
    if (wasRewritten) return undefined;
    const added = newKernels(project, step, kernels);
    const gone = signaturesIn(project, step).filter(({ kernel }) => !kernels.some(({ name }) => name === kernel));
    const place = gone.findIndex(({ kernel }) => kernel === step.kernel);
    const hasOldParameters = (parameters: Signature['parameters']): boolean =>
      JSON.stringify(parameters) === JSON.stringify(gone[place]?.parameters);
    const alike = added.filter((kernel) => hasOldParameters(parametersOf(kernel)));
    const rivals = gone.filter(({ parameters }) => hasOldParameters(parameters));
    if (alike.length === 1 && rivals.length === 1) return alike[0];
    // Several kernels that are renamed at once keep their order.
    const inPlace = added.length === gone.length ? added[place] : undefined;
    // After a reload there is no earlier text to compare with, so the parameters have to agree.
    return inPlace && (this.lastBuilt || alike.includes(inPlace)) ? inPlace : undefined;
  }

  private replaceSettings(project: Project, step: Step, kernelsOf: KernelsOf): Settings {
    const { job } = project;
    const kernelsFor = ({ job }: Project): (KernelReflection | undefined)[] =>
      job.steps.map((each) => kernelOf({ ...each, program: programOf(job, each) }, kernelsOf));
    const earlier = this.setAside.find((each) => kernelsFor(each).every(Boolean));
    this.setAside = [project, ...this.setAside.filter((each) => each !== earlier)].slice(0, MAX_SET_ASIDE);
    const inputs = filterValues(job.images, ({ file }) => file !== undefined);
    if (earlier) {
      // The old settings come back on the pictures that are in use now.
      const restored = withKernels(earlier, kernelsFor(earlier));
      const images = mapValues(restored.images, (spec, name) => {
        const input = own(inputs, name);
        return spec.file !== undefined && input && input.file !== spec.file ? input : spec;
      });
      return { job: { ...restored, images }, ranges: earlier.ranges };
    }
    const [kernel] = newKernels(project, step, kernelsOf(step));
    const images = mapValues(inputs, ({ file, type, size, format }) =>
      file === PATTERN || isHeaderless(file ?? '') ? { file, type, size, format } : { file, type },
    );
    const steps = [{ program: step.program, kernel: kernel.name }];
    return { job: { version: job.version, program: job.program, images, steps }, ranges: {} };
  }
}

/** The file of the job's first 2D input. */
export function pictureInUse(job: Job): string | undefined {
  const used = new Set(job.steps.flatMap(({ args }) => textsIn(args)));
  const specs = [...Object.entries(job.images ?? {}), ...Object.entries(job.buffers ?? {})];
  return specs
    .flatMap(([name, spec]) => (used.has(name) && !('type' in spec && spec.type) ? (spec.file ?? []) : []))
    .find((file) => file !== PATTERN && !LIVE_INPUTS.has(file) && !isHeaderless(file));
}

/** Gives each step its kernel, where it has one, and moves its arguments to that kernel's parameters. */
function withKernels(project: Project, kernels: readonly (KernelReflection | undefined)[]): Job {
  const { job } = project;
  const steps = job.steps.map((step, index) => {
    const kernel = kernels[index];
    if (!kernel) return step;
    const before = signaturesIn(project, step).find((each) => each.kernel === step.kernel)?.parameters;
    const linked = new Set(job.steps.toSpliced(index, 1).flatMap(({ args }) => textsIn(args)));
    return { ...step, kernel: kernel.name, args: before ? followParameters(step, before, kernel, linked) : step.args };
  });
  return { ...job, steps };
}

/** `linked` has the objects that other steps use. The argument of a parameter that has gone stays, for its return. */
function followParameters(
  step: Step,
  before: NonNullable<Signature['parameters']>,
  kernel: KernelReflection,
  linked: ReadonlySet<string>,
): Record<string, unknown> {
  const args = new Map(Object.entries(argumentsOf(step)));
  const gone = before.filter(([name]) => !kernel.parameters.some((each) => each.name === name));
  for (const parameter of kernel.parameters) {
    const type = typeOf(parameter);
    const typeBefore = before.find(([name]) => name === parameter.name)?.[1];
    if (typeBefore === undefined) {
      const index = gone.findIndex(([, goneType]) => goneType === type);
      if (index < 0) continue;
      const [[oldName]] = gone.splice(index, 1);
      args.set(parameter.name, args.get(oldName));
      args.delete(oldName);
    } else if (typeBefore !== type) {
      // A number suits any type of number, and a link is kept for `planOf` to judge. All else starts afresh.
      const sameKind = typeBefore.startsWith(parameter.kind);
      const isKept = parameter.kind === 'value' || linked.has(String(args.get(parameter.name)));
      if (!sameKind || !isKept) args.delete(parameter.name);
    }
  }
  return Object.fromEntries(args);
}

function typeOf(parameter: ParameterReflection): string {
  switch (parameter.kind) {
    case 'value':
      return `value ${parameter.type.name}`;
    case 'image':
      return `image ${parameter.imageType} ${parameter.access}`;
    case 'buffer':
      return `buffer ${parameter.element.name}`;
    default:
      return parameter.kind;
  }
}

function parametersOf({ parameters }: KernelReflection): Signature['parameters'] {
  return parameters.map((parameter) => [parameter.name, typeOf(parameter)]);
}

function signaturesIn({ job, signatures = [] }: Project, step: Step): Signature[] {
  const program = programOf(job, step).sources.join();
  return signatures.filter((each) => each.program === program);
}

function newKernels(project: Project, step: Step, kernels: readonly KernelReflection[]): KernelReflection[] {
  const known = new Set(signaturesIn(project, step).map(({ kernel }) => kernel));
  return kernels.filter(({ name }) => !known.has(name));
}

/** A missing kernel keeps its signature for as long as a step waits for it. */
function signaturesOf(project: Project, kernelsOf: KernelsOf): Signature[] {
  const signatures = new Map<string, Signature>();
  for (const step of project.job.steps) {
    const program = programOf(project.job, step).sources.join();
    const add = (signature: Signature): void => void signatures.set(`${program} ${signature.kernel}`, signature);
    for (const kernel of kernelsOf(step)) {
      if (kernel.name === step.kernel) add({ program, kernel: kernel.name, parameters: parametersOf(kernel) });
      else if (!signatures.has(`${program} ${kernel.name}`)) add({ program, kernel: kernel.name });
    }
    const awaited =
      !kernelOf(step, kernelsOf) && signaturesIn(project, step).find(({ kernel }) => kernel === step.kernel);
    if (awaited) add(awaited);
  }
  return [...signatures.values()];
}

/** From 0 to 1. */
function sharedWords(before: readonly SourceFile[], after: readonly SourceFile[], sources: readonly string[]): number {
  const [a, b] = [before, after].map(
    (files) => new Set(files.flatMap(({ name, text }) => (sources.includes(name) && text.match(/\w+/g)) || [])),
  );
  return [...a].filter((word) => b.has(word)).length / new Set([...a, ...b]).size;
}
