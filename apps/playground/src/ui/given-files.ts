/** The files that a browser hands over from a chooser, a drop or a paste, each with its path. */
import type { OpenedFile } from '../project/opened-file';

const MAX_ENTRIES = 5000;

export function chosenFiles(list: FileList): OpenedFile[] {
  return [...list].map((file) => ({ path: file.webkitRelativePath || file.name, blob: file }));
}

/** With all that is in the folders among them. Call it while the event lasts, since the browser then takes them back. */
export async function droppedFiles({ items }: DataTransfer): Promise<OpenedFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
  const files: OpenedFile[] = [];
  // A folder adds its entries to the end of the list.
  for (const entry of entries) {
    if (entries.length > MAX_ENTRIES) throw new Error(`a folder may hold up to ${MAX_ENTRIES} files`);
    if (entry instanceof File) files.push({ path: entry.name, blob: entry });
    else if (entry.isDirectory) entries.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
    else files.push({ path: entry.fullPath, blob: await fileOf(entry as FileSystemFileEntry) });
  }
  return files;
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}

/** A reader gives them a batch at a time, and then an empty one. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules');
    entries.push(...batch);
  }
}
