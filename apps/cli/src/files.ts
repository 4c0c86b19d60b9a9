import { existsSync } from 'node:fs';
import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { UsageError } from './errors';

export async function readInput(path: string): Promise<Uint8Array> {
  try {
    if ((await stat(path)).isCharacterDevice()) throw new Error('it is a device, not a file');
    return await readFile(path);
  } catch (cause) {
    throw fileError('read', path, cause);
  }
}

/** Makes the folder if need be. The file is replaced whole or not at all, even if the process is interrupted. */
export async function writeOutput(path: string, data: Uint8Array | string): Promise<void> {
  try {
    await makeFolder(dirname(path));
    await writeFileAtomic(
      path,
      typeof data === 'string' ? data : Buffer.from(data.buffer, data.byteOffset, data.length),
    );
  } catch (cause) {
    throw fileError('write', path, cause);
  }
}

/** Finds what would stop `writeOutput`, as far as that can be done without writing. */
export async function checkWritable(path: string): Promise<void> {
  const found = await stat(path).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOENT') throw fileError('write', path, cause);
  });
  if (found?.isDirectory()) throw new UsageError(`cannot write ${path}: it is a folder`);
}

/** Node's own recursive `mkdir` never returns in a place such as /proc, where a parent exists and refuses children. */
async function makeFolder(path: string): Promise<void> {
  if (existsSync(path)) return;
  if (dirname(path) !== path) await makeFolder(dirname(path));
  await mkdir(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
  });
}

function fileError(verb: string, path: string, cause: unknown): UsageError {
  const { errno = 0, code, message } = cause as NodeJS.ErrnoException;
  const reason = code === 'EISDIR' ? 'it is a folder' : (getSystemErrorMap().get(errno)?.[1] ?? message);
  return new UsageError(`cannot ${verb} ${path}: ${reason}`, { cause });
}
