/** What a visitor's files hold: a job with its sources and inputs, or else sources and perhaps a picture. */
import { unzipSync } from 'fflate';
import { basename } from 'pathe';
import { readJobFolder } from './job-folder';
import { bytesOf, MAX_SOURCE_BYTES, type OpenedFile, readSource } from './opened-file';
import { type Attachment, type Project, type SourceFile, safeFileName } from './project';
import { SOURCE_ENDING } from './sources';

export type Contents =
  | {
      readonly kind: 'job';
      readonly project: Project;
      readonly attachments: readonly Attachment[];
      /** The paths of the jobs that were not opened. */
      readonly otherJobs: readonly string[];
    }
  | {
      readonly kind: 'files';
      /** Whether any of them came in a folder. */
      readonly isFolder: boolean;
      /** The one folder that held everything. */
      readonly folder: string | undefined;
      readonly sources: readonly SourceFile[];
      readonly others: readonly OpenedFile[];
    };

const MAX_ARCHIVE_BYTES = 2 ** 29;

export async function readContents(opened: readonly OpenedFile[]): Promise<Contents> {
  const unpacked = opened.length === 1 && /\.zip$/i.test(opened[0].path) ? await unzip(opened[0]) : opened;
  const { folder, files } = withoutTopFolders(unpacked);
  const [job, ...otherJobs] = await jobFilesAmong(files);
  if (job)
    return { kind: 'job', ...(await readJobFolder(job, files, folder)), otherJobs: otherJobs.map(({ path }) => path) };
  const isSource = ({ path }: OpenedFile): boolean => SOURCE_ENDING.test(path);
  const sources = await Promise.all(files.filter(isSource).map(readSource));
  const isFolder = folder !== undefined || files.some(({ path }) => path.includes('/'));
  return { kind: 'files', isFolder, folder, sources, others: files.filter((file) => !isSource(file)) };
}

async function unzip(archive: OpenedFile): Promise<OpenedFile[]> {
  let total = 0;
  const entries = unzipSync(await bytesOf(archive, MAX_ARCHIVE_BYTES), {
    filter({ name, originalSize }) {
      total += originalSize;
      if (total > MAX_ARCHIVE_BYTES) throw new Error(`${archive.path}: it unpacks to more than 512 MiB`);
      return !name.endsWith('/') && !name.startsWith('__MACOSX/');
    },
  });
  const folder = archive.path.replace(/\.zip$/i, '');
  return Object.entries(entries).map(([name, bytes]) => ({
    path: `${folder}/${name}`,
    blob: new Blob([bytes as BlobPart]),
  }));
}

/** Hidden files, such as those of `.git`, are left out too. */
function withoutTopFolders(opened: readonly OpenedFile[]): { folder: string | undefined; files: OpenedFile[] } {
  const visible = opened.filter(({ path }) => !/(^|\/)(\.[^./]|node_modules\/)/.test(path));
  const byPath = new Map(visible.map(({ path, blob }) => [safeFileName(path), blob]));
  const paths = [...byPath.keys()].sort();
  const shared = paths[0]?.split('/').slice(0, -1) ?? [];
  const prefix = (): string => shared.map((part) => `${part}/`).join('');
  while (!paths.every((path) => path.startsWith(prefix()))) shared.pop();
  const files = paths.map((path) => ({ path: path.slice(prefix().length), blob: byPath.get(path) as Blob }));
  return { folder: shared.at(-1), files };
}

/** Those named `job.json` come first. Any other JSON file counts if it has a program and steps. */
async function jobFilesAmong(files: readonly OpenedFile[]): Promise<OpenedFile[]> {
  const isNamed = ({ path }: OpenedFile): boolean => basename(path).toLowerCase() === 'job.json';
  const jobs = files.filter(isNamed);
  for (const file of files) {
    if (isNamed(file) || !/\.json$/i.test(file.path) || file.blob.size > MAX_SOURCE_BYTES) continue;
    const { text } = await readSource(file);
    if (/"steps"\s*:/.test(text) && /"program"\s*:/.test(text)) jobs.push(file);
  }
  return jobs;
}
