/** The open project, and its place in the browser's storage. */
import { batch, signal } from '@preact/signals';
import type { SourcePlace } from '@texelcl/compiler';
import { FIRST_EXAMPLE } from '../project/gallery';
import { argumentsOf, type Project, programOf, type SourceFile } from '../project/project';
import { notify, reportAs } from './notices';

const WORK_KEY = 'texelcl.work';
const SHELF_KEY = 'texelcl.shelf';
const SHELF_LENGTH = 8;

export const project = signal<Project>(FIRST_EXAMPLE.project);
/** Counts the projects opened, for whatever starts anew with each. */
export const opening = signal(0);
export const activeFile = signal(FIRST_EXAMPLE.project.files[0].name);
export const activeStep = signal(0);
/** Edited projects that another has replaced, the latest first. */
export const shelf = signal<readonly Project[]>([]);
/** A place for the editor to show. */
export const revealed = signal<{ readonly place: SourcePlace; readonly focus: boolean } | undefined>(undefined);

let edited = false;

export function openProject(next: Project, { isEdited = false } = {}): void {
  const previous = project.peek();
  const shelved = edited && JSON.stringify(previous) !== JSON.stringify(next);
  const others = shelf.peek().filter((each) => each !== next);
  // The last step with a number to drag is the most inviting.
  const { steps } = next.job;
  const step = Math.max(
    0,
    steps.findLastIndex((each) => Object.values(argumentsOf(each)).some(Number.isFinite)),
  );
  const { sources } = programOf(next.job, steps[step]);
  edited = isEdited;
  batch(() => {
    shelf.value = (shelved ? [previous, ...others] : others).slice(0, SHELF_LENGTH);
    project.value = next;
    activeFile.value = (next.files.find(({ name }) => sources.includes(name)) ?? next.files[0]).name;
    activeStep.value = step;
    revealed.value = undefined;
    opening.value++;
  });
  store(SHELF_KEY, { version: 1, projects: shelf.peek() });
  save();
  if (shelved) notify({ kind: 'info', title: `Your changes to “${previous.title}” are kept in the gallery` });
}

export function editProject(change: Partial<Project>): void {
  project.value = { ...project.peek(), ...change };
  edited = true;
  save();
}

/** Adds the file, or replaces the one of its name. */
export function writeFile(file: SourceFile): void {
  const { files } = project.peek();
  const isNew = !files.some(({ name }) => name === file.name);
  editProject({ files: isNew ? [...files, file] : files.map((each) => (each.name === file.name ? file : each)) });
}

export function reveal(place: SourcePlace, { focus = true } = {}): void {
  if (!project.peek().files.some(({ name }) => name === place.file)) return;
  batch(() => {
    activeFile.value = place.file;
    revealed.value = { place, focus };
  });
}

/** Takes up the work of the last visit. */
export async function restore(): Promise<void> {
  try {
    const [work, shelved] = [WORK_KEY, SHELF_KEY].map((key) => JSON.parse(localStorage.getItem(key) ?? 'null'));
    if (!work) return;
    const { parseProject } = await import('../project/parse-project');
    const saved = parseProject(work.project);
    shelf.value = (shelved?.projects ?? []).map(parseProject);
    openProject(saved, { isEdited: work.edited === true });
  } catch (error) {
    reportAs('Your saved work could not be read')(error);
  }
}

function save(): void {
  store(WORK_KEY, { version: 1, edited, project: project.peek() });
}

function store(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    reportAs('This browser will not save your work; use Share or Export to keep it')(error);
  }
}
