/** A job file among a visitor's files, as a project. The job's paths start at its own folder, and a project's at the top. */
import { joinBuildOptions } from '@texelcl/formats';
import { decodeText, loadJob, type ProgramSource, parseJob } from '@texelcl/jobs';
import { basename, dirname, join } from 'pathe';
import { flattenJob, type Job } from './flat-job';
import { freeFileName, namesFile } from './inputs';
import { bytesOf, MAX_FILE_BYTES, type OpenedFile, readSource } from './opened-file';
import {
  type Attachment,
  MAX_TITLE_LENGTH,
  mapTexts,
  PROJECT_VERSION,
  type Program,
  type Project,
  programOf,
  randomId,
  type SourceFile,
} from './project';

const MAX_JOB_BYTES = 2 ** 24;

/** `topFolder` is the name of the one folder that held all the files. */
export async function readJobFolder(
  jobFile: OpenedFile,
  files: readonly OpenedFile[],
  topFolder: string | undefined,
): Promise<{ project: Project; attachments: Attachment[] }> {
  const folder = dirname(jobFile.path);
  const byPath = new Map(files.map((file) => [file.path, file]));
  const parsed = parseJob(decodeText(await bytesOf(jobFile, MAX_JOB_BYTES)), jobFile.path);

  // The project's sources are the files that loading the job asks for.
  const sources = new Map<string, SourceFile>();
  const read = async (path: string): Promise<Uint8Array> => {
    const file = byPath.get(path);
    if (!file) throw new Error(`${jobFile.path} needs ${path}; drop the folder that holds both`);
    const source = await readSource(file);
    sources.set(path, source);
    return new TextEncoder().encode(source.text);
  };
  const { programs } = await loadJob(parsed, { read }, folder);

  const inputs = new Map<OpenedFile, string>();
  const renameInput = (text: string, key: string): string => {
    const path = join(folder, text);
    const named = key === 'output' ? [] : files.filter((file) => namesFile(path, file.path));
    for (const file of named) inputs.set(file, freeFileName(file.path, []));
    return named.length > 0 ? freeFileName(path, []) : text;
  };
  const { $schema: _, ...given }: Job & { $schema?: string } = flattenJob(parsed);
  const [images, buffers] = mapTexts([given.images, given.buffers] as const, renameInput);
  const stepPrograms = given.steps.map((step, index) => fromTop(programOf(given, step), programs[index], folder));
  const isShared = new Set(programs).size === 1;
  const steps = given.steps.map((step, index) => ({
    ...step,
    program: isShared ? undefined : stepPrograms[index],
    args: mapTexts(step.args, renameInput),
  }));

  const attachments: Attachment[] = [];
  for (const [file, name] of inputs) {
    attachments.push({ name, id: randomId(), blob: new Blob([await bytesOf(file, MAX_FILE_BYTES)]) });
  }
  const project: Project = {
    version: PROJECT_VERSION,
    title: titleOf(jobFile.path, topFolder).slice(0, MAX_TITLE_LENGTH),
    files: [...sources.values()],
    job: { ...given, program: stepPrograms[0], images, buffers, steps },
    ranges: {},
  };
  return { project, attachments };
}

/** `loaded` has the program's `-I` folders from the top already. */
function fromTop(program: Program, loaded: Pick<ProgramSource, 'options' | 'units'>, folder: string): Program {
  if (folder === '.') return program;
  const headers = Object.entries(program.headers ?? {}).flatMap(([tried, file]) =>
    [tried, join(folder, tried)].map((path) => [path, join(folder, file)]),
  );
  return {
    ...program,
    sources: program.sources.map((path) => join(folder, path)),
    options: `${loaded.options} ${joinBuildOptions(['-I', folder])}`.trim(),
    headers: program.headers && Object.fromEntries(headers),
    link: program.link?.map((unit, index) => fromTop(unit, loaded.units?.[index] ?? loaded, folder)),
  };
}

/** `job.json` says nothing, so the folder names such a job. */
function titleOf(path: string, topFolder = 'job'): string {
  const stem = basename(path).replace(/\.json$/i, '');
  if (stem.toLowerCase() !== 'job') return stem;
  return dirname(path) === '.' ? topFolder : basename(dirname(path));
}
