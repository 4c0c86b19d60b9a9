/**
 * Takes over work that was saved as version 1: the open project and a shelf of others in `localStorage`, and pictures
 * that they all shared in the database `keyval-store`. The originals are left where they are.
 */
import { openDB } from 'idb';
import { type Attachment, randomId, textsIn } from '../project/project';
import type { Library, OldEntry } from './library';

const PICTURE_KEY = 'picture/1/';

/** The project that was open is left behind only if it is an example that was never edited. */
export async function migrate(
  library: Library,
  storage: Pick<Storage, 'getItem'>,
  isExample: (project: unknown) => boolean,
): Promise<void> {
  const projects = [
    ...projectsIn(storage.getItem('texelcl.work'), ({ edited, project }) =>
      edited || !isExample(project) ? [project] : [],
    ),
    ...projectsIn(storage.getItem('texelcl.shelf'), ({ projects }) => [...(projects as unknown[])]),
  ];
  const texts = projects.map((project) => JSON.stringify(project ?? null));
  const done = await Promise.all(texts.map((text) => library.hasMigrated(text)));
  if (done.every(Boolean)) return;
  const pictures = await oldPictures();
  const named = projects.map((project) => new Set(textsIn(project)));
  const entries = projects.map((project, index): OldEntry => {
    // The pictures that no project names go with the latest.
    const belongs = ({ name }: Attachment): boolean =>
      named[index].has(name) || (index === 0 && !named.some((names) => names.has(name)));
    return { text: texts[index], project, attachments: pictures.filter(belongs) };
  });
  await library.migrate(entries);
}

/** Text that cannot be read is kept as it is, and is listed as a damaged project. */
function projectsIn(text: string | null, pick: (stored: Record<string, unknown>) => unknown[]): unknown[] {
  try {
    return text === null ? [] : pick(JSON.parse(text));
  } catch {
    return [text];
  }
}

async function oldPictures(): Promise<Attachment[]> {
  const database = await openDB('keyval-store', undefined, { upgrade: (made) => made.createObjectStore('keyval') });
  const { store } = database.transaction('keyval');
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  database.close();
  return keys.flatMap((key, index) =>
    String(key).startsWith(PICTURE_KEY)
      ? [{ name: String(key).slice(PICTURE_KEY.length), id: randomId(), blob: new Blob([values[index]]) }]
      : [],
  );
}
