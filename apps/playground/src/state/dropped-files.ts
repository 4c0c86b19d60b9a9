/** Files that the visitor drops, pastes or chooses: pictures become inputs, and source becomes the project's. */
import { signal } from '@preact/signals';
import { programFromFiles } from '../project/gallery';
import { FILE_NAME } from '../project/project';
import { ask } from './engine-client';
import { notify, reportAs } from './notices';
import { editJob, fitted } from './program';
import { activeFile, openProject, writeFile } from './workspace';

const SOURCE = /\.(cl|h|clh|inc)$/i;
const MAX_SOURCE_BYTES = 2 ** 20;

/** The names of the visitor's own pictures. */
export const pictures = signal<readonly string[]>([]);

export async function listPictures(): Promise<void> {
  // A browser that keeps no database has no pictures.
  pictures.value = await ask((engine) => engine.listPictures()).catch(() => []);
}

export async function takeFiles(files: readonly File[]): Promise<void> {
  await takeSources(files.filter(({ name }) => SOURCE.test(name))).catch(reportAs('This source cannot be used'));
  const picture = files.find(({ name }) => !SOURCE.test(name));
  if (picture) await takePicture(picture);
}

/** With no `image`, the picture goes to the job's first 2D input. */
export async function takePicture(file: File, image?: string): Promise<void> {
  try {
    const name = await ask((engine) => engine.addPicture(file));
    await listPictures();
    const inputs = Object.entries(fitted.peek()?.job.images ?? {}).filter(
      ([, spec]) => spec.file !== undefined && !spec.type,
    );
    const target = image ?? inputs[0]?.[0];
    if (target === undefined)
      notify({ kind: 'info', title: `${name} is kept for later: this kernel reads no 2D image` });
    else
      editJob(({ images = {} }) => ({
        images: { ...images, [target]: { ...images[target], file: name, size: undefined } },
      }));
  } catch (error) {
    reportAs('This picture cannot be used')(error);
  }
}

async function takeSources(dropped: readonly File[]): Promise<void> {
  if (dropped.length === 0) return;
  const { decodeText } = await import('../project/parse-project');
  const files = await Promise.all(
    dropped.map(async (file) => {
      if (file.size > MAX_SOURCE_BYTES) throw new Error(`${file.name}: a source file may have up to 1 MiB`);
      const name = FILE_NAME.test(file.name) ? file.name : `_${file.name.replace(/[^\w.-]/g, '_').slice(-56)}`;
      return { name, text: decodeText(new Uint8Array(await file.arrayBuffer())).replace(/\r\n?/g, '\n') };
    }),
  );
  if (files.some(({ name }) => /\.cl$/i.test(name))) {
    openProject(programFromFiles(files), { isEdited: true });
    return;
  }
  for (const file of files) writeFile(file);
  activeFile.value = files[0].name;
}
