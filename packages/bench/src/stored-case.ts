/**
 * A case that is stored as a job file. A `bench.json` beside it may say how its results are compared, and let a few
 * kilobytes stand for each large input.
 */

import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { decodeText, type JobFiles, type LoadedJob } from '@texelcl/jobs';
import * as v from 'valibot';
import { type Bound, BUFFER_ELEMENTS, type OwnCase, ownCase } from './case';
import { BenchInputError } from './errors';

export const CASE_FILE = 'bench.json';
/** Ends the name of a file that holds only the first bytes of an input. */
export const START_SUFFIX = '.start';

const amount = v.optional(v.pipe(v.number(), v.minValue(0)));
const SETTINGS = v.strictObject({
  version: v.literal(1),
  repeat: v.optional(v.record(v.string(), v.pipe(v.number(), v.integer(), v.minValue(1)))),
  compare: v.optional(v.array(v.string())),
  bound: v.optional(
    v.strictObject({
      relative: amount,
      scale: amount,
      codes: amount,
      integers: amount,
      outliers: amount,
      elements: v.optional(v.picklist(BUFFER_ELEMENTS)),
      reason: v.optional(v.string()),
    }),
  ),
});

export interface CaseSettings {
  readonly version: 1;
  /** The lengths in bytes of the inputs that are made by repeating their start, by file name. */
  readonly repeat?: Readonly<Record<string, number>>;
  /** The objects to compare. Default: all that the steps may write. */
  readonly compare?: readonly string[];
  readonly bound?: Bound;
}

/** `NAME.json` or `NAME/job.json`. `load` reads the job through the files that it is given. */
export async function storedCase(
  jobFile: string,
  group: string,
  files: JobFiles,
  load: (files: JobFiles) => Promise<LoadedJob>,
): Promise<OwnCase> {
  const name = basename(jobFile) === 'job.json' ? basename(dirname(jobFile)) : basename(jobFile, '.json');
  const { repeat = {}, compare, bound } = await readSettings(join(dirname(jobFile), CASE_FILE));
  const read = async (path: string): Promise<Uint8Array> =>
    Object.hasOwn(repeat, basename(path))
      ? repeated(await files.read(path + START_SUFFIX), repeat[basename(path)], path)
      : files.read(path);
  const plain = ownCase(name, group, () => load({ ...files, read }));
  return { ...plain, compare, bound: bound ? () => bound : plain.bound };
}

async function readSettings(path: string): Promise<CaseSettings> {
  try {
    return v.parse(SETTINGS, JSON.parse(decodeText(await readFile(path))));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return { version: 1 };
    const reason = v.isValiError(error) ? v.summarize(error.issues) : (error as Error).message;
    throw new BenchInputError(`${path}: ${reason}`, { cause: error });
  }
}

function repeated(start: Uint8Array, length: number, path: string): Uint8Array {
  if (start.length === 0) throw new BenchInputError(`${path}${START_SUFFIX} is empty`);
  return new Uint8Array(Buffer.alloc(length, start).buffer);
}
