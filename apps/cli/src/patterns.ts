/** Paths that stand for many files: those with `*` or `?` in them, and folders. */

import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { fileError, UsageError } from './errors';

/** `2.png` comes before `10.png`. */
const inOrder = (paths: string[]): string[] => paths.sort(new Intl.Collator('en', { numeric: true }).compare);

export function isPattern(path: string): boolean {
  return /[*?]/.test(path) && !existsSync(path);
}

/** The files that match or, for a pattern that ends in a slash, the folders. A path that is no pattern matches itself. */
export async function findMatches(path: string): Promise<string[]> {
  if (!isPattern(path)) return [path];
  const { glob, escapePath } = await import('tinyglobby');
  // Only * and ? are special, so that brackets in a folder's name need no escape.
  const pattern = path.replace(/[^*?/]+/g, (part) => escapePath(part));
  const found = await glob(pattern, {
    absolute: isAbsolute(path),
    caseSensitiveMatch: false,
    expandDirectories: false,
    onlyDirectories: path.endsWith('/'),
  });
  if (found.length === 0) throw new UsageError(`no file matches ${path}`);
  return inOrder(found);
}

/** The files of a pattern or of a folder. Any other path gives nothing. */
export async function listFiles(path: string): Promise<string[] | undefined> {
  if (isPattern(path)) return findMatches(path);
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return undefined;
  const entries = await readdir(path, { withFileTypes: true }).catch((cause) =>
    Promise.reject(fileError('read', path, cause)),
  );
  const names = entries.filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.')).map(({ name }) => name);
  if (names.length === 0) throw new UsageError(`cannot read ${path}: it is a folder with no files`);
  return inOrder(names).map((name) => join(path, name));
}
