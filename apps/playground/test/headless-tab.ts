/** A tab without a browser: the page's own modules for storing, following the source and running, joined as it joins them. */
import type { KernelReflection } from '@texelcl/compiler';
import type { Context } from '@texelcl/runtime';
import { analyse } from '../src/engine/analyse';
import { jobFiles } from '../src/engine/plain-job';
import type { Finished, RunRequest } from '../src/engine/protocol';
import { Stage } from '../src/engine/stage';
import { summarise } from '../src/engine/summarise';
import { SourceFollower } from '../src/pipeline/follow-source';
import { planOf } from '../src/pipeline/plan';
import { type KernelsOf, type Port, portsOf } from '../src/pipeline/ports';
import { problemsOf } from '../src/pipeline/problems';
import type { Job } from '../src/project/flat-job';
import { BLANK_EXAMPLE } from '../src/project/gallery';
import { type Attachment, programOf, randomId } from '../src/project/project';
import { projectOfSources } from '../src/project/sources';
import { Library } from '../src/storage/library';
import { Workspace } from '../src/storage/workspace';

export function attachment(name: string, bytes: Uint8Array): Attachment {
  return { name, id: randomId(), blob: new Blob([bytes as BlobPart]) };
}

export class HeadlessTab {
  library!: Library;
  workspace!: Workspace;
  /** What the page would have said in notices. */
  readonly notices: string[] = [];
  private readonly storage = new Map<string, string>();
  private readonly stage = new Stage();
  private built = {
    opening: -1,
    follower: new SourceFollower(),
    kernels: new Map<string, readonly KernelReflection[]>(),
  };

  /** Tabs with the same `database` are tabs of one browser. */
  constructor(
    private readonly context: Context,
    private readonly database = randomId(),
  ) {
    this.load();
  }

  get job(): Job {
    return this.workspace.project.value.job;
  }

  get source(): string {
    return this.workspace.project.value.files[0].text;
  }

  get problems(): string[] {
    return problemsOf(this.job, this.kernelsOf).map(({ message }) => message);
  }

  readonly kernelsOf: KernelsOf = (step) => this.built.kernels.get(programOf(this.job, step).sources.join()) ?? [];

  port(step: number, name: string): Port {
    const found = portsOf(this.job, this.kernelsOf).find((port) => port.step === step && port.parameter.name === name);
    if (!found) throw new Error(`step ${step} has no port '${name}'`);
    return found;
  }

  /** As when a source file and a picture are dropped together. */
  async create(text: string, picture?: Uint8Array): Promise<void> {
    const project = projectOfSources([{ name: 'main.cl', text }]) ?? BLANK_EXAMPLE.project;
    this.workspace.create(project, picture ? [attachment('image.png', picture)] : []);
    await this.build();
  }

  /** Tells whether the text builds. */
  type(text: string): Promise<boolean> {
    this.workspace.edit({ files: [{ name: 'main.cl', text }] });
    return this.build();
  }

  edit(change: (job: Job, kernelsOf: KernelsOf) => Job): void {
    this.workspace.edit({ job: change(this.job, this.kernelsOf) });
  }

  async reload(): Promise<void> {
    this.workspace.remember();
    this.load();
    await this.workspace.restore();
    await this.build();
  }

  async build(): Promise<boolean> {
    const { project, attachments, opening } = this.workspace;
    if (this.built.opening !== opening.value) {
      this.built = { opening: opening.value, follower: new SourceFollower(), kernels: new Map() };
    }
    const specs = this.job.steps.map((step) => JSON.stringify(programOf(this.job, step)));
    const programs = [...new Set(specs)].map((spec) => JSON.parse(spec));
    const { kernels } = await analyse(programs, jobFiles({ files: project.value.files, attachments: [] }), true);
    if (!kernels) return false;
    for (const [index, { sources }] of programs.entries()) this.built.kernels.set(sources.join(), kernels[index]);
    const followed = this.built.follower.follow(project.value, this.kernelsOf, attachments.value.at(-1)?.name);
    if (followed !== project.value) this.workspace.adjust(followed);
    return true;
  }

  request(): RunRequest {
    const { project, attachments } = this.workspace;
    const { files } = project.value;
    const plan = planOf(project.value, this.kernelsOf);
    return { ...plan, files, attachments: attachments.value, device: 'cpu', check: false, seconds: 0 };
  }

  /** `bytes` are those of the image that the viewer would show. */
  async run(): Promise<Finished & { bytes: Uint8Array }> {
    const request = this.request();
    const prepared = await this.stage.prepare(this.context, request);
    try {
      const events = prepared.run();
      await Promise.all(events.map(({ done }) => done));
      const finished = await summarise({ request, prepared }, events, 0, []);
      return { ...finished, bytes: finished.result ? await prepared.read(finished.result) : new Uint8Array() };
    } finally {
      prepared.dispose();
    }
  }

  /** Of the result's first pixel. */
  async colour(): Promise<number[]> {
    return [...(await this.run()).bytes.subarray(0, 3)];
  }

  private load(): void {
    const storage = {
      getItem: (key: string) => this.storage.get(key) ?? null,
      setItem: (key: string, text: string) => void this.storage.set(key, text),
    };
    this.built = { ...this.built, opening: -1 };
    this.library = new Library(this.database);
    this.workspace = new Workspace(this.library, () => storage, BLANK_EXAMPLE.project, {
      onCopy: (title) => this.notices.push(`copied as ${title}`),
      onError: (during, error) => this.notices.push(`${during}: ${error}`),
    });
  }
}
