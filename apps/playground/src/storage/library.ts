/**
 * The visitor's projects, in IndexedDB. Each is a record of its own with its own attachments, and each write is one
 * transaction that first looks at what another tab may have written.
 */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { type Attachment, MAX_TITLE_LENGTH, messageOf, type Project, randomId } from '../project/project';

const RECORD_VERSION = 2;

interface ProjectRecord {
  readonly version: number;
  readonly id: string;
  /** A new one with each change of the contents. */
  readonly revision: string;
  /** In milliseconds since 1970. */
  readonly modified: number;
  /** Not to be trusted until it has been parsed. */
  readonly project: unknown;
}

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord; indexes: { modified: number } };
  attachments: { key: [project: string, attachment: string]; value: Attachment & { readonly order: number } };
  thumbnails: { key: string; value: Blob };
  /** The text of each project that has been taken over from `localStorage`. */
  migrated: { key: string; value: true };
}

const STORES = ['projects', 'attachments', 'thumbnails', 'migrated'] as const;
type Transaction = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

export interface Contents {
  readonly project: Project;
  readonly attachments: readonly Attachment[];
}

export interface Saved extends Contents {
  readonly id: string;
  readonly revision: string;
}

export interface Change extends Saved {
  /** The revisions that it builds on. To find any other in the library is to find another tab's work. */
  readonly replaces: readonly string[];
  /** Whether the title is part of the change. If not, one that was given in the meantime stays. */
  readonly retitled: boolean;
}

export interface Listing {
  readonly id: string;
  readonly title: string;
  readonly modified: number;
  /** Those that its steps run, which tell untitled projects apart. */
  readonly kernels: readonly string[];
  readonly thumbnail?: Blob;
  /** Why it cannot be opened. */
  readonly damage?: string;
}

/** A project in the released form of storage. */
export interface OldEntry {
  readonly text: string;
  readonly project: unknown;
  readonly attachments: readonly Attachment[];
}

export class Library {
  private opened: Promise<IDBPDatabase<Schema>> | undefined;

  /** `onChange` hears of each write. */
  constructor(
    private readonly name = 'texelcl',
    private readonly onChange: () => void = () => {},
  ) {}

  /** The latest first. */
  async list(): Promise<Listing[]> {
    const database = await this.database();
    const records = await database.getAll('projects');
    const listings = records.map(async (record): Promise<Listing> => {
      const { id, project, modified } = record;
      const thumbnail = await database.get('thumbnails', id);
      const listing = { id, title: titleOf(project) ?? 'Damaged project', modified: Number(modified) || 0, thumbnail };
      try {
        const { steps } = (await parse(record)).job;
        return { ...listing, kernels: [...new Set(steps.flatMap(({ kernel }) => kernel ?? []))] };
      } catch (error) {
        return { ...listing, kernels: [], damage: messageOf(error) };
      }
    });
    return (await Promise.all(listings)).sort((a, b) => b.modified - a.modified);
  }

  async latestId(): Promise<string | undefined> {
    const byDate = (await this.database()).transaction('projects').store.index('modified');
    return (await byDate.openKeyCursor(null, 'prev'))?.primaryKey;
  }

  /** Gives nothing if it has been deleted, and rejects if it is damaged. */
  async load(id: string): Promise<Saved | undefined> {
    const transaction = (await this.database()).transaction(['projects', 'attachments']);
    const [record, stored] = await Promise.all([
      transaction.objectStore('projects').get(id),
      transaction.objectStore('attachments').getAll(attachmentsOf(id)),
    ]);
    const attachments = stored.sort((a, b) => a.order - b.order).map(({ name, id, blob }) => ({ name, id, blob }));
    return record && { id, revision: record.revision, project: await parse(record), attachments };
  }

  /** Whatever the record holds, as JSON, so that source can be rescued from a damaged one. */
  async rawText(id: string): Promise<string> {
    const project = (await (await this.database()).get('projects', id))?.project;
    return typeof project === 'string' ? project : JSON.stringify(project ?? null, null, 2);
  }

  /** If another tab has changed the project, this one's work becomes a copy. Gives the id and title that it has now. */
  save({ id, revision, replaces, retitled, project, attachments }: Change): Promise<{ id: string; title: string }> {
    return this.write(async (transaction) => {
      const stored = await transaction.objectStore('projects').get(id);
      const clashes = stored !== undefined && !replaces.includes(stored.revision);
      const kept = clashes
        ? { id: randomId(), title: copyTitle(project.title) }
        : { id, title: retitled ? project.title : (titleOf(stored?.project) ?? project.title) };
      await put(transaction, { id: kept.id, revision, project: { ...project, title: kept.title } }, attachments);
      return kept;
    });
  }

  rename(id: string, title: string): Promise<void> {
    return this.write(async (transaction) => {
      const projects = transaction.objectStore('projects');
      const record = await projects.get(id);
      if (record) await projects.put({ ...record, project: { ...(record.project as Project), title } });
    });
  }

  async duplicate(id: string): Promise<void> {
    const saved = await this.load(id);
    if (!saved) return;
    const copy = {
      id: randomId(),
      revision: randomId(),
      project: { ...saved.project, title: copyTitle(saved.project.title) },
    };
    await this.write(async (transaction) => {
      await put(transaction, copy, saved.attachments);
      const thumbnail = await transaction.objectStore('thumbnails').get(id);
      if (thumbnail) await transaction.objectStore('thumbnails').put(thumbnail, copy.id);
    });
  }

  remove(id: string): Promise<void> {
    return this.write(async (transaction) => {
      await transaction.objectStore('projects').delete(id);
      await transaction.objectStore('attachments').delete(attachmentsOf(id));
      await transaction.objectStore('thumbnails').delete(id);
    });
  }

  setThumbnail(id: string, thumbnail: Blob): Promise<void> {
    return this.write(async (transaction) => {
      if (await transaction.objectStore('projects').getKey(id))
        await transaction.objectStore('thumbnails').put(thumbnail, id);
    });
  }

  async hasMigrated(text: string): Promise<boolean> {
    return (await (await this.database()).getKey('migrated', text)) !== undefined;
  }

  /** Adds each entry once, however many tabs try and whatever becomes of it later. The first is the latest. */
  migrate(entries: readonly OldEntry[]): Promise<void> {
    return this.write(async (transaction) => {
      const migrated = transaction.objectStore('migrated');
      const now = Date.now();
      for (const [index, { text, project, attachments }] of entries.entries()) {
        if (await migrated.get(text)) continue;
        await migrated.put(true, text);
        await put(transaction, { id: randomId(), revision: randomId(), project, modified: now - index }, attachments);
      }
    });
  }

  private database(): Promise<IDBPDatabase<Schema>> {
    const forget = (): void => {
      this.opened = undefined;
    };
    this.opened ??= (async () =>
      openDB<Schema>(this.name, 1, {
        upgrade(database) {
          database.createObjectStore('projects', { keyPath: 'id' }).createIndex('modified', 'modified');
          for (const store of ['attachments', 'thumbnails', 'migrated'] as const) database.createObjectStore(store);
        },
        terminated: forget,
      }))();
    this.opened.catch(forget);
    return this.opened;
  }

  private async write<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const transaction = (await this.database()).transaction(STORES, 'readwrite');
    const [result] = await Promise.all([work(transaction), transaction.done]);
    this.onChange();
    return result;
  }
}

/** Only the attachments that are new are written, since a project is saved at every key. */
async function put(
  transaction: Transaction,
  record: Pick<ProjectRecord, 'id' | 'revision' | 'project'> & { modified?: number },
  attachments: readonly Attachment[],
): Promise<void> {
  const store = transaction.objectStore('attachments');
  const stored = (await store.getAllKeys(attachmentsOf(record.id))).map(([, id]) => id);
  const now = Date.now();
  await Promise.all([
    transaction.objectStore('projects').put({ version: RECORD_VERSION, modified: now, ...record }),
    ...stored.filter((id) => !attachments.some((each) => each.id === id)).map((id) => store.delete([record.id, id])),
    ...attachments
      .filter(({ id }) => !stored.includes(id))
      .map((each, index) => store.put({ ...each, order: now + index / 1024 }, [record.id, each.id])),
  ]);
}

function attachmentsOf(projectId: string): IDBKeyRange {
  // An array sorts after every string.
  return IDBKeyRange.bound([projectId], [projectId, []]);
}

async function parse({ version, project }: ProjectRecord): Promise<Project> {
  if (version !== RECORD_VERSION)
    throw new Error(`it is of version ${version}, and this playground reads version ${RECORD_VERSION}`);
  return (await import('../project/parse-project')).parseProject(project);
}

function titleOf(project: unknown): string | undefined {
  const title = (project as { title?: unknown } | null | undefined)?.title;
  return typeof title === 'string' ? title : undefined;
}

function copyTitle(title: string): string {
  return `${title.slice(0, MAX_TITLE_LENGTH - 7)} (copy)`;
}
