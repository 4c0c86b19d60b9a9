/** One output, written in pieces. Most commands want `writeOutput`, which does it in one call. */

import { existsSync, rmSync, type Stats } from 'node:fs';
import { mkdir, open, readlink, realpath, rename, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { onExit } from 'signal-exit';
import { fileError } from './errors';
import { isStandardStream, writeStandardOutput } from './terminal';

export interface Output {
  /** Resolves once every byte has been taken, so that `data` can be used again. */
  write(data: Uint8Array): Promise<void>;
  /** Resolves once all that was written is on disk. */
  close(): Promise<void>;
  /** Puts the closed file in the place of the old one. */
  commit(): Promise<void>;
  /** Removes whatever was not committed. */
  discard(): Promise<void>;
}

/** Every failure is an error that names `path`. */
export async function openOutput(path: string): Promise<Output> {
  const naming = <T>(work: Promise<T>): Promise<T> =>
    work.catch((cause) => {
      throw fileError('write', isStandardStream(path) ? 'to standard output' : path, cause);
    });
  const output = await naming(openTarget(path));
  return {
    write: (data) => naming(output.write(data)),
    close: () => naming(output.close()),
    commit: () => naming(output.commit()),
    discard: output.discard,
  };
}

const nothing = async (): Promise<void> => {};

async function openTarget(path: string): Promise<Output> {
  if (isStandardStream(path)) return { write: writeStandardOutput, close: nothing, commit: nothing, discard: nothing };
  await makeFolder(dirname(path));
  const old = await stat(path).catch(() => undefined);
  if (!old || old.isFile()) return openReplacement(await followLinks(path), old);
  // A named pipe or a device such as /dev/null must be written to, never replaced.
  const handle = await open(path, 'w');
  const close = (): Promise<void> => handle.close();
  return { write: (data) => handle.writeFile(data), close, commit: nothing, discard: close };
}

/** Writes a temporary file beside `path`, which one rename then puts in its place. */
async function openReplacement(path: string, old: Stats | undefined): Promise<Output> {
  const temporary = join(dirname(path), `.texelcl-${crypto.randomUUID()}.tmp`);
  const handle = await open(temporary, 'wx', old?.mode);
  const remove = (): void => rmSync(temporary, { force: true });
  const stopWatchingExit = onExit(remove);
  return {
    // Unlike `write`, `writeFile` carries on after a short write, and so meets the error behind it.
    write: (data) => handle.writeFile(data),
    async close() {
      // Not every user or file system may set these, and the contents matter more.
      if (old) await Promise.allSettled([handle.chown(old.uid, old.gid), handle.chmod(old.mode)]);
      await handle.sync();
      await handle.close();
    },
    commit: () => rename(temporary, path),
    async discard() {
      await handle.close().catch(nothing);
      remove();
      stopWatchingExit();
    },
  };
}

/** A symbolic link stays one, even if what it names is not there yet. */
async function followLinks(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    const target = await readlink(path).catch(() => undefined);
    return target === undefined ? path : followLinks(resolve(dirname(path), target));
  }
}

/** Node's own recursive `mkdir` never returns in a place such as /proc, where a parent exists and refuses children. */
async function makeFolder(path: string): Promise<void> {
  if (existsSync(path)) return;
  if (dirname(path) !== path) await makeFolder(dirname(path));
  await mkdir(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
  });
}
