/** Many inputs in one call: a pattern such as `photos/*.jpg` in place of a file, or `--arg` given again for one name. */

import { parse, resolve } from 'node:path';
import { fileTypeOf } from '@texelcl/image-io';
import type { BuiltJob, FileUse, LoadedJob } from '@texelcl/jobs';
import { resolvePath } from '@texelcl/jobs/internal';
import { UsageError } from '../errors';
import { findMatches, isPattern } from '../patterns';
import type { Pairs } from '../shared-flags';
import { isStandardStream } from '../terminal';
import { refuseOverwriting } from './overwriting';

export interface BatchItem {
  /** Absent if the job has no input file. */
  readonly input: string | undefined;
  readonly mapPath: (path: string) => string;
}

const PLACEHOLDER = '{name}';

/**
 * One item for each run. Several lists of files advance together, and the first gives `{name}`. Refuses a batch that
 * would save two results under one name, or a result over an input.
 */
export async function expandBatch(loaded: LoadedJob, built: BuiltJob, args: Pairs = []): Promise<BatchItem[]> {
  const uses = locatedUses(loaded, built);
  const inputs = uses.flatMap(({ file }) => file ?? []);
  const outputs = uses.flatMap(({ output }) => output ?? []);

  // By the absolute form of the path that the job has. Flags come first.
  const lists = new Map<string, string[]>();
  for (const name of new Set(args.map(([each]) => each))) {
    const given = args.filter(([each]) => each === name).map(([, value]) => value);
    const isInput = inputs.some((path) => resolve(path) === resolve(given[0]));
    if (isInput && (given.length > 1 || isPattern(given[0])))
      lists.set(resolve(given[0]), (await Promise.all(given.map(findMatches))).flat());
  }
  for (const path of inputs) {
    if (!lists.has(resolve(path)) && isPattern(path)) lists.set(resolve(path), await findMatches(path));
  }
  const allInputs = inputs.flatMap((path) => lists.get(resolve(path)) ?? path);
  const hasLists = lists.size > 0;
  for (const use of uses) {
    const { file = '' } = use;
    const isRepeated = args.filter(([name]) => name === use.name).length > 1;
    if (isPattern(file) && !isRepeated && isStack(use, lists.get(resolve(file)) ?? [], outputs))
      lists.delete(resolve(file));
  }

  const [first = [inputs[0]], ...others] = lists.values();
  const uneven = others.find((list) => list.length !== first.length);
  if (uneven)
    throw new UsageError(`one input has ${first.length} files and another ${uneven.length}; they are taken in pairs`);
  const fixed = uses.find((use) => use.output && !use.output.includes(PLACEHOLDER) && !isSavedOnce(use));
  if (first.length > 1 && fixed) {
    throw new UsageError(
      `${first.length} inputs would all be saved to ${fixed.output}; put ${PLACEHOLDER} in the output's name`,
    );
  }
  const items = first.map((input: string | undefined, index): BatchItem => {
    const name =
      input === undefined || isStandardStream(input) || isPattern(input)
        ? 'output'
        : parse(input.replace(/\.gz$/i, '')).name;
    return { input, mapPath: (path) => lists.get(resolve(path))?.[index] ?? path.replaceAll(PLACEHOLDER, () => name) };
  });
  if (hasLists) {
    await refuseOverwriting(
      allInputs,
      [...new Set(outputs)].flatMap((path) =>
        (path.includes(PLACEHOLDER) ? items : items.slice(0, 1)).map(({ input, mapPath }) => ({
          from: input,
          file: mapPath(path),
        })),
      ),
    );
  }
  return items;
}

/** A job's files, by paths that are relative to the working folder. */
export function locatedUses({ folder }: LoadedJob, built: BuiltJob): FileUse[] {
  const locate = (path: string | undefined): string | undefined => path && resolvePath(folder, path);
  return built.files().map((use) => ({ ...use, file: locate(use.file), output: locate(use.output) }));
}

/** Flat pictures that go to a volume or an array are its slices, unless each is to have an output of its own. */
function isStack({ stack, type }: FileUse, matches: readonly string[], outputs: readonly string[]): boolean {
  const mayBeSlice = (path: string): boolean =>
    !['NumPy', 'KTX2', 'NIfTI', 'NRRD', 'Y4M'].includes(fileTypeOf(path) ?? '') && !path.endsWith('/');
  return (
    stack ??
    ((type === '3d' || type === '2d_array') &&
      matches.every(mayBeSlice) &&
      !outputs.some((path) => path.includes(PLACEHOLDER)))
  );
}

/** An object that persists, such as a sum, has one result for all the files. */
export function isSavedOnce({ persist, output }: FileUse): boolean {
  return Boolean(persist && output && !output.includes(PLACEHOLDER));
}
