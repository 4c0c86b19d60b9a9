/** Many inputs in one call: a pattern such as `photos/*.jpg` in place of a file, or `--arg` given again for one name. */

import { existsSync } from 'node:fs';
import { isAbsolute, parse, resolve } from 'node:path';
import type { Job, LoadedJob } from '@texelcl/jobs';
import { UsageError } from '../errors';
import type { Pairs } from '../shared-flags';

interface BatchItem {
  /** Absent if the job has no input file. */
  readonly input: string | undefined;
  readonly mapPath: (path: string) => string;
}

const PLACEHOLDER = '{name}';

/** One item for each run. Several lists of files advance together, and the first gives `{name}`. */
export async function expandBatch({ job, folder }: LoadedJob, args: Pairs = []): Promise<BatchItem[]> {
  const lists = new Map<string, string[]>();
  for (const name of new Set(args.map(([each]) => each))) {
    const given = args.filter(([each]) => each === name).map(([, value]) => value);
    if (given.length > 1 || isPattern(given[0]))
      lists.set(resolve(given[0]), (await Promise.all(given.map((each) => matches(each, '.')))).flat());
  }
  const { inputs, outputs } = filesOf(job);
  for (const path of inputs) {
    if (!lists.has(resolve(folder, path)) && isPattern(path, folder))
      lists.set(resolve(folder, path), await matches(path, folder));
  }

  const [first = [inputs[0]], ...others] = lists.values();
  const uneven = others.find((list) => list.length !== first.length);
  if (uneven)
    throw new UsageError(`one input has ${first.length} files and another ${uneven.length}; they are taken in pairs`);
  const fixed = first.length > 1 && outputs.find((path) => !path.includes(PLACEHOLDER));
  if (fixed)
    throw new UsageError(
      `${first.length} inputs would all be saved to ${fixed}; put ${PLACEHOLDER} in the output's name`,
    );
  const names = new Map<string, string>();
  return first.map((input: string | undefined, index) => {
    const { name } = parse(input ?? 'output');
    if (names.has(name) && outputs.length > 0)
      throw new UsageError(`${names.get(name)} and ${input} would be saved under the same name`);
    names.set(name, input ?? '');
    return { input, mapPath: (path) => lists.get(resolve(path))?.[index] ?? path.replaceAll(PLACEHOLDER, () => name) };
  });
}

function isPattern(path: string, folder = '.'): boolean {
  return /[*?]/.test(path) && !existsSync(resolve(folder, path));
}

async function matches(path: string, folder: string): Promise<string[]> {
  if (!isPattern(path, folder)) return [path];
  const { glob, escapePath } = await import('tinyglobby');
  // Only * and ? are special, so that brackets in a folder's name need no escape.
  const pattern = path.replace(/[^*?/]+/g, (part) => escapePath(part));
  const absolute = isAbsolute(path) || folder !== '.';
  const found = await glob(pattern, {
    cwd: resolve(folder),
    absolute,
    caseSensitiveMatch: false,
    expandDirectories: false,
  });
  if (found.length === 0) throw new UsageError(`no file matches ${path}`);
  return found.sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** The paths that a job names. An argument's text counts as an input if it ends like a file's name. */
function filesOf({ images, buffers, steps }: Job): { inputs: string[]; outputs: string[] } {
  const described = [images, buffers, ...steps.map(({ args }) => args)].flatMap((table): unknown[] =>
    Object.values(table ?? {}),
  );
  const specs = described.map((value): { file?: unknown; output?: unknown } =>
    typeof value === 'string' ? { file: value } : Object(value),
  );
  const texts = (values: unknown[]): string[] => values.filter((value) => typeof value === 'string');
  return {
    inputs: texts(specs.map(({ file }) => file)).filter((path) => /\.[a-z]\w{2,3}$|[*?]/i.test(path)),
    outputs: texts(specs.map(({ output }) => output)),
  };
}
