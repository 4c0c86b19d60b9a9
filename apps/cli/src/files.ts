/** How every command reads and writes files. `-` is standard input or output. */

import { readFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { fileError, UsageError } from './errors';
import { isStandardStream, type Output, openOutput } from './output';

export async function readInput(path: string): Promise<Uint8Array> {
  try {
    if (isStandardStream(path)) return await buffer(process.stdin);
    if ((await stat(path)).isCharacterDevice()) throw new Error('it is a device, not a file');
    // The asynchronous form reads in small pieces, and takes twice as long.
    return readFileSync(path);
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
