/**
 * One tab's open project, and the saving of it. An example or a link enters the library with its first edit. The tab
 * remembers what it has open in storage of its own, so that a reload finds the same project whatever other tabs do.
 */
import { batch, computed, signal } from '@preact/signals';
import { type Attachment, type Project, randomId } from '../project/project';
import type { Contents, Library } from './library';

const TAB_KEY = 'texelcl.tab';
const TAB_VERSION = 1;

/** One opening of a project. It goes on saving after another has been opened. */
interface Opening {
  contents: Contents;
  /** Absent until it is in the library. */
  id?: string;
  /** The revision that was loaded or last saved, and any that is being written. */
  revisions: string[];
  /** The title in the library, as far as this tab knows. */
  savedTitle?: string;
  edited: boolean;
}

/** An opening as the tab's storage holds it. */
interface Remembered extends Pick<Opening, 'id' | 'revisions' | 'savedTitle'> {
  readonly project: unknown;
  readonly unsaved: boolean;
}

export interface WorkspaceEvents {
  /** Another tab had changed the project, so this tab's work has become a copy with this title. */
  onCopy(title: string): void;
  onError(during: 'saving' | 'restoring', error: unknown): void;
}

export type SaveState = 'unedited' | 'saving' | 'saved' | 'failed';

export class Workspace {
  private current: Opening;
  private readonly unsaved = new Set<Opening>();
  private saving: Promise<void> | undefined;
  private readonly contents;

  readonly project = computed(() => this.contents.value.project);
  readonly attachments = computed(() => this.contents.value.attachments);
  /** Counts the projects opened, for whatever starts anew with each. */
  readonly opening = signal(0);
  readonly id = signal<string | undefined>(undefined);
  readonly saveState = signal<SaveState>('unedited');

  constructor(
    private readonly library: Library,
    private readonly tabStorage: () => Pick<Storage, 'getItem' | 'setItem'>,
    private readonly first: Project,
    private readonly events: WorkspaceEvents,
  ) {
    this.current = unsavedOpening(first, []);
    this.contents = signal(this.current.contents);
  }

  /** Takes up what this tab had open or, in a new tab, the latest work. Edits that a reload overtook are saved now. */
  async restore(): Promise<void> {
    try {
      const stored = JSON.parse(this.tabStorage().getItem(TAB_KEY) ?? 'null');
      const remembered: Remembered[] = stored?.version === TAB_VERSION ? stored.openings : [];
      for (const each of remembered) await this.resume(each);
      const latest = remembered.length === 0 && (await this.library.latestId());
      if (latest) await this.openSaved(latest);
    } catch (error) {
      this.events.onError('restoring', error);
    }
  }

  /** Shows a project that is not in the library. */
  view(project: Project): void {
    this.show(unsavedOpening(project, []));
  }

  /** Opens a new project of the visitor's own. */
  create(project: Project, attachments: readonly Attachment[] = []): void {
    this.show(unsavedOpening(project, attachments));
    this.edit({});
  }

  /** Rejects if it is damaged or has been deleted. */
  async openSaved(id: string): Promise<void> {
    await this.saved();
    const failed = [...this.unsaved].find((each) => each.id === id);
    if (failed) return this.show(failed);
    const saved = await this.library.load(id);
    if (!saved) throw new Error('it has been deleted');
    const { project, attachments, revision } = saved;
    this.show({
      contents: { project, attachments },
      id,
      revisions: [revision],
      savedTitle: project.title,
      edited: false,
    });
  }

  /** A change by the visitor. */
  edit(change: Partial<Project>, attachments = this.current.contents.attachments): void {
    this.current.edited = true;
    this.update({ project: { ...this.current.contents.project, ...change }, attachments });
  }

  /** A change that follows from the source or the clock. It does not make a project that is only viewed the visitor's. */
  adjust(change: Partial<Project>): void {
    const { project, attachments } = this.current.contents;
    this.update({ project: { ...project, ...change }, attachments });
  }

  async rename(id: string, title: string): Promise<void> {
    await this.saved();
    await this.library.rename(id, title);
    if (id === this.current.id) this.setSavedTitle(this.current, title);
  }

  async duplicate(id: string): Promise<void> {
    await this.saved();
    await this.library.duplicate(id);
  }

  async remove(id: string): Promise<void> {
    await this.saved();
    if (id === this.current.id) this.view(this.first);
    for (const opening of this.unsaved) if (opening.id === id) this.unsaved.delete(opening);
    await this.library.remove(id);
  }

  /** Resolves once every edit so far has been saved, or has failed to be. */
  async saved(): Promise<void> {
    await this.saving;
  }

  /** Writes the tab's own storage, which takes no turn of the event loop. For when the page is about to go. */
  remember(): void {
    const others = [...this.unsaved].filter((each) => each !== this.current);
    const openings = [...others, this.current].map((opening): Remembered => {
      const { id, revisions, savedTitle, contents } = opening;
      const unsaved = this.unsaved.has(opening);
      return { id, revisions, savedTitle, unsaved, project: id && !unsaved ? undefined : contents.project };
    });
    try {
      this.tabStorage().setItem(TAB_KEY, JSON.stringify({ version: TAB_VERSION, openings }));
    } catch {
      // A reload then opens the latest work, as a new tab does.
    }
  }

  private async resume({ project: given, unsaved, ...identity }: Remembered): Promise<void> {
    const { id } = identity;
    if (given === undefined) return id ? this.openSaved(id) : undefined;
    const project = (await import('../project/parse-project')).parseProject(given);
    const saved = id ? await this.library.load(id).catch(() => undefined) : undefined;
    this.show({ ...unsavedOpening(project, saved?.attachments ?? []), ...identity });
    if (unsaved) this.edit({});
  }

  private show(opening: Opening): void {
    this.current = opening;
    batch(() => {
      this.opening.value++;
      this.publish();
    });
    this.remember();
  }

  private update(contents: Contents): void {
    const { current } = this;
    current.contents = contents;
    if (current.edited) {
      const isNew = current.id === undefined;
      current.id ??= randomId();
      this.unsaved.add(current);
      this.saving ??= this.saveAll();
      if (isNew) this.remember();
    }
    this.publish();
  }

  /** Edits that come during a write are saved together by the next. After a failure, the next edit tries again. */
  private async saveAll(): Promise<void> {
    try {
      for (const opening of this.unsaved) {
        let written: Contents;
        do written = await this.save(opening);
        while (written !== opening.contents);
        this.unsaved.delete(opening);
      }
    } catch (error) {
      this.events.onError('saving', error);
    }
    this.saving = undefined;
    // A browser may discard a tab without a word, and the tab must not come back to an older state.
    this.remember();
    this.publish();
  }

  /** Gives the opening's contents if they are what the library now holds. */
  private async save(opening: Opening): Promise<Contents> {
    const { contents, id = '', revisions: replaces, savedTitle } = opening;
    const { title } = contents.project;
    const revision = randomId();
    opening.revisions = [...replaces, revision];
    const kept = await this.library.save({ ...contents, id, revision, replaces, retitled: title !== savedTitle });
    const wasEdited = opening.contents !== contents;
    Object.assign(opening, { id: kept.id, revisions: [revision], savedTitle: title });
    if (kept.title !== title && opening.contents.project.title === title) this.setSavedTitle(opening, kept.title);
    if (kept.id !== id) {
      this.remember();
      this.events.onCopy(kept.title);
    }
    return wasEdited ? contents : opening.contents;
  }

  private setSavedTitle(opening: Opening, title: string): void {
    opening.savedTitle = title;
    opening.contents = { ...opening.contents, project: { ...opening.contents.project, title } };
    this.publish();
  }

  private publish(): void {
    const { contents, id } = this.current;
    const pending = this.saving ? 'saving' : 'failed';
    batch(() => {
      this.contents.value = contents;
      this.id.value = id;
      this.saveState.value = this.unsaved.size > 0 ? pending : id ? 'saved' : 'unedited';
    });
  }
}

function unsavedOpening(project: Project, attachments: readonly Attachment[]): Opening {
  return { contents: { project, attachments }, revisions: [], edited: false };
}
