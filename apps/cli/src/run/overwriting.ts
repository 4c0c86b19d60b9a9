/** Finds, before any work, the outputs that would destroy an input or each other. */

import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../errors';
import { isStandardStream } from '../terminal';

export interface PlannedOutput {
  readonly file: string;
  /** The input or the object that it comes from. */
  readonly from: string | undefined;
}

const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

export async function refuseOverwriting(inputs: readonly string[], outputs: readonly PlannedOutput[]): Promise<void> {
  const read = new Map<string | undefined, string>();
  for (const path of inputs) if (!isStandardStream(path)) read.set(await identityOf(path), path);
  const written = new Map<string, PlannedOutput>();
  for (const output of outputs) {
    const identity = await identityOf(output.file);
    if (identity === undefined) continue;
    const input = read.get(identity);
    if (input !== undefined) {
      const what = output.from === undefined ? 'a result' : `the result of ${output.from}`;
      throw new UsageError(`${what} would replace the input ${input}; save it under another name or in another folder`);
    }
    const twin = written.get(identity);
    if (twin) throw new UsageError(`${twin.from} and ${output.from} would both be saved to ${output.file}`);
    written.set(identity, output);
  }
}

/** The same text for every path to one file, be it there yet or not. A device such as /dev/null has none. */
async function identityOf(path: string): Promise<string | undefined> {
  if (isStandardStream(path)) return '-';
  const found = await stat(path).catch(() => undefined);
  if (found?.isCharacterDevice()) return undefined;
  const real = await realPathOf(resolve(path));
  return IGNORES_CASE ? real.toLowerCase() : real;
}

async function realPathOf(path: string): Promise<string> {
  if (dirname(path) === path) return path;
  return realpath(path).catch(async () => join(await realPathOf(dirname(path)), basename(path)));
}
