/** How every command reads and writes files. `-` is standard input or output. */

import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { JobFiles } from '@texelcl/jobs';
import { fileError, UsageError } from './errors';
import { type Output, openOutput } from './output';
import { listFiles } from './patterns';
import { openStream } from './stream-reader';
import { isStandardStream } from './terminal';

const MAX_FILE_BYTES = 2 ** 31 - 1;
/** A system call reads less than 2 GiB. */
const MAX_READ_BYTES = 2 ** 30;

export const DISK: JobFiles = { read: readInput, list: listFiles, open: openInPieces };

export async function readInput(path: string): Promise<Uint8Array> {
  if (isStandardStream(path)) {
    // Only peeking leaves it for the next to ask: a command may run its job several times.
    const all = await (await openStream(path)).peek(MAX_FILE_BYTES);
    if (all.length === MAX_FILE_BYTES)
      throw new UsageError('cannot read standard input: the limit for a file is 2 GiB');
    return all;
  }
  try {
    if ((await stat(path)).isCharacterDevice()) throw new Error('it is a device, not a file');
    // The asynchronous form reads in small pieces, and takes twice as long.
    return readFileSync(path);
  } catch (cause) {
    throw fileError('read', path, cause);
  }
}

async function openInPieces(path: string): ReturnType<NonNullable<JobFiles['open']>> {
  const found = await stat(path).catch(() => undefined);
  if (isStandardStream(path) || !found?.isFile()) return undefined;
  try {
    const descriptor = openSync(path, 'r');
    const read = (position: number, target: Uint8Array): void => {
      for (let done = 0; done < target.length; ) {
        const count = readSync(
          descriptor,
          target,
          done,
          Math.min(target.length - done, MAX_READ_BYTES),
          position + done,
        );
        if (count === 0) throw new Error('the file has become shorter');
        done += count;
      }
    };
    return { size: found.size, read, close: () => closeSync(descriptor) };
  } catch (cause) {
    throw fileError('read', path, cause);
  }
}

/** Makes the folder if need be. The file is replaced whole or not at all, even if the process is interrupted. */
export function writeOutput(path: string, data: Uint8Array | string): Promise<void> {
  return writeOutputs([[path, data]]);
}

/** As `writeOutput`, and no file is replaced until all the new ones are whole on disk. */
export async function writeOutputs(files: Iterable<readonly [path: string, data: Uint8Array | string]>): Promise<void> {
  const outputs: Output[] = [];
  try {
    for (const [path, data] of files) {
      const output = await openOutput(path);
      outputs.push(output);
      await output.write(typeof data === 'string' ? Buffer.from(data) : data);
      await output.close();
    }
    for (const output of outputs) await output.commit();
  } finally {
    for (const output of outputs) await output.discard();
  }
}

/** Finds what would stop `writeOutput`, as far as that can be done without writing. */
export async function checkWritable(path: string): Promise<void> {
  if (isStandardStream(path)) return;
  const found = await stat(path).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOENT') throw fileError('write', path, cause);
  });
  if (found?.isDirectory()) throw new UsageError(`cannot write ${path}: it is a folder`);
}
