/** Files that the visitor drops, pastes or chooses: a job or sources open as a project, and a picture becomes an input. */
import type { ImageType } from '@texelcl/formats';
import { basename } from 'pathe';
import { withFile, withSource } from '../pipeline/edit-steps';
import { type Port, reads } from '../pipeline/ports';
import { freeFileName, isHeaderless } from '../project/inputs';
import type { OpenedFile } from '../project/opened-file';
import { own, randomId, type SourceFile, safeFileName, textsIn } from '../project/project';
import { lacksFile, placeOf, projectOfSources, withSources } from '../project/sources';
import { counted } from '../ui/numbers';
import { ask } from './engine-client';
import { notify, reportAs } from './notices';
import { editJob, hasBuilt, kernelsOf, ports } from './program';
import { attachments, choose, job, opening, project, workspace } from './workspace';

const PICTURE_ENDING = /\.(png|jpe?g|tiff?|exr)$/i;

export async function takeFiles(opened: readonly OpenedFile[] | Promise<readonly OpenedFile[]>): Promise<void> {
  location.hash = '#/editor';
  try {
    const [files, { readContents }] = await Promise.all([opened, import('../project/read-contents')]);
    const contents = await readContents(files);
    if (contents.kind === 'job') {
      workspace.create(contents.project, contents.attachments);
      if (contents.otherJobs.length === 0) return;
      const title = `${counted(contents.otherJobs.length, 'other job')} not opened`;
      notify({ kind: 'warning', title, detail: 'Drop one job’s folder to open it.' });
      return;
    }
    const { sources, others, isFolder, folder } = contents;
    if (sources.length > 0) takeSources(sources, folder);
    // A folder of sources also holds files that are no concern of ours.
    const pictures = isFolder ? others.filter(({ path }) => PICTURE_ENDING.test(path)).slice(0, 1) : others;
    if (sources.length + pictures.length === 0) throw new Error('there is no .cl file, job file or picture among them');
    // Each is kept, and the first becomes the input.
    for (const picture of pictures.toReversed()) await takePicture(picture);
  } catch (error) {
    reportAs('These files cannot be opened')(error);
  }
}

/** With no `port`, the picture goes to the job's first input of its type. */
export async function takePicture(file: OpenedFile, port?: Port): Promise<void> {
  try {
    const opened = opening.peek();
    const { name, bytes, type, isAwaited } = await readPicture(file);
    if (opening.peek() !== opened) return;
    workspace.edit({}, [...attachments.peek(), { name, id: randomId(), blob: new Blob([bytes as BlobPart]) }]);
    // A reload must not find a job that names a picture which was never saved.
    await workspace.saved();
    if (isAwaited || opening.peek() !== opened) return;
    const target = firstInput(type);
    if (port) editJob((job) => withSource(job, port, name, kernelsOf));
    else if (target !== undefined) editJob((job) => withFile(job, target, name));
    else if (hasBuilt.peek()) notify({ kind: 'info', title: `${name} is kept for a kernel that reads such a picture` });
    else notify({ kind: 'info', title: `${name} will be used once the source builds` });
  } catch (error) {
    reportAs('This picture cannot be used')(error);
  }
}

interface NewPicture {
  /** What it is to be kept under. */
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly type?: ImageType;
  /** Whether the job already names it, as one that came by a link does. */
  readonly isAwaited: boolean;
}

async function readPicture(file: OpenedFile): Promise<NewPicture> {
  const { bytesOf, MAX_FILE_BYTES } = await import('../project/opened-file');
  const given = { name: safeFileName(basename(file.path)), bytes: await bytesOf(file, MAX_FILE_BYTES) };
  // Only the job knows what is in a file of raw bytes or of numbers.
  const awaitedData = isHeaderless(given.name) ? awaitedName(given.name) : undefined;
  if (awaitedData !== undefined) return { name: awaitedData, bytes: given.bytes, isAwaited: true };

  const { name, bytes, type, warnings } = await ask((engine) => engine.checkPicture(given));
  for (const detail of warnings) notify({ kind: 'warning', title: `${name} is not read whole`, detail });
  const awaited = awaitedName(name);
  return { name: awaited ?? freeFileName(name, attachedNames()), bytes, type, isAwaited: awaited !== undefined };
}

/** The path by which the job asks for a file of this name, if the project lacks it. */
function awaitedName(name: string): string | undefined {
  const kept = freeFileName(name, []);
  return textsIn(job.peek()).find((text) => basename(text) === kept && !attachedNames().includes(text));
}

function attachedNames(): string[] {
  return attachments.peek().map(({ name }) => name);
}

/** A file does not always tell a volume from an array of layers. */
function firstInput(type: ImageType = '2d'): string | undefined {
  const { images, buffers } = job.peek();
  const takes = (name: string): boolean => {
    if ((own(images, name) ?? own(buffers, name))?.file === undefined) return false;
    if (own(buffers, name) && isHeaderless(own(buffers, name)?.file ?? '')) return false;
    const wanted = own(images, name)?.type ?? '2d';
    return wanted === type || [wanted, type].every((each) => each === '3d' || each === '2d_array');
  };
  // Before the project has built in this visit, its ports are not known.
  const inUse = ports
    .peek()
    .filter(reads)
    .flatMap(({ object }) => object ?? []);
  return (hasBuilt.peek() ? inUse : Object.keys({ ...images, ...buffers })).find(takes);
}

/** Headers, and whatever the open project lacks, join it. Other programs open as a new one. */
function takeSources(sources: readonly SourceFile[], folder: string | undefined): void {
  const open = project.peek();
  const textOf = (name: string): string | undefined => open.files.find((file) => file.name === name)?.text;
  const created = projectOfSources(sources, folder);
  const isWanted = sources.some(({ name }) => lacksFile(open, name));
  const hasNamesake = sources.some(({ name }) => textOf(name) !== undefined);
  if (created && (!isWanted || hasNamesake)) {
    workspace.create(created);
    return;
  }
  const placed = sources.map(({ name, text }) => ({ name: placeOf(open, folder ? `${folder}/${name}` : name), text }));
  const replaced = placed.filter(({ name, text }) => textOf(name)?.trim() && textOf(name) !== text);
  const question = `Replace ${replaced.map(({ name }) => name).join(', ')} in this project?`;
  if (replaced.length > 0 && !confirm(question)) return;
  workspace.edit(withSources(open, placed));
  if (!isWanted) choose({ file: placed[0].name });
}
