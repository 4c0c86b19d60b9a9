/** This tab's workspace, and the part of its project that is on show. */
import { batch, computed, signal } from '@preact/signals';
import type { SourcePlace } from '@texelcl/compiler';
import { FIRST_EXAMPLE, isExample } from '../project/gallery';
import { argumentsOf, messageOf, programOf, type SourceFile } from '../project/project';
import { Library } from '../storage/library';
import { migrate } from '../storage/migrate';
import { Workspace } from '../storage/workspace';
import { notify, reportAs } from './notices';

const TROUBLES = {
  saving: 'This browser will not save your work; use Share or Export to keep it',
  restoring: 'Your saved work could not be read',
};

/** Counts the changes of the library, by any tab. */
export const libraryChanges = signal(0);
const otherTabs = new BroadcastChannel('texelcl.library');
otherTabs.addEventListener('message', () => libraryChanges.value++);

export const library = new Library('texelcl', () => {
  libraryChanges.value++;
  otherTabs.postMessage('changed');
});

export const workspace = new Workspace(library, () => sessionStorage, FIRST_EXAMPLE.project, {
  onCopy: (title) =>
    notify({
      kind: 'warning',
      title: 'This project was changed in another tab',
      detail: `Both versions are kept. This tab goes on with “${title}”.`,
    }),
  onError: (during, error) => notify({ kind: 'error', title: TROUBLES[during], detail: messageOf(error) }),
});

export const { project, attachments, opening } = workspace;
export const files = computed(() => project.value.files);
export const job = computed(() => project.value.job);

/** What the visitor has chosen, which holds for one opening of a project. */
const chosen = signal<{ readonly opening: number; readonly file?: string; readonly step?: number }>({ opening: -1 });
const choice = computed(() => (chosen.value.opening === opening.value ? chosen.value : firstChoice()));

export const activeStep = computed(() => Math.min(choice.value.step ?? 0, job.value.steps.length - 1));
export const activeFile = computed(
  () => (files.value.find(({ name }) => name === choice.value.file) ?? files.value[0]).name,
);
/** A place for the editor to show. */
export const revealed = signal<{ readonly place: SourcePlace; readonly focus: boolean } | undefined>(undefined);

export function choose(change: { readonly file?: string; readonly step?: number }): void {
  chosen.value = { ...choice.peek(), ...change };
}

/** Adds the file, or replaces the one of its name. */
export function writeFile(file: SourceFile): void {
  const all = files.peek();
  const isNew = !all.some(({ name }) => name === file.name);
  workspace.edit({ files: isNew ? [...all, file] : all.map((each) => (each.name === file.name ? file : each)) });
}

export function reveal(place: SourcePlace, { focus = true } = {}): void {
  if (!files.peek().some(({ name }) => name === place.file)) return;
  batch(() => {
    choose({ file: place.file });
    revealed.value = { place, focus };
  });
}

/** Takes up the work of the last visit. */
export async function restore(): Promise<void> {
  await Promise.resolve()
    .then(() => migrate(library, localStorage, isExample))
    .catch(reportAs(TROUBLES.restoring));
  await workspace.restore();
  for (const name of ['pagehide', 'visibilitychange']) addEventListener(name, () => workspace.remember());
  addEventListener('beforeunload', (event) => {
    if (workspace.saveState.peek() === 'failed') event.preventDefault();
  });
}

/** The last step with a number to drag is the most inviting. */
function firstChoice(): typeof chosen.value {
  const { job } = project.peek();
  const step = Math.max(
    0,
    job.steps.findLastIndex((each) => Object.values(argumentsOf(each)).some(Number.isFinite)),
  );
  return { opening: opening.value, step, file: programOf(job, job.steps[step]).sources.at(-1) };
}
