/** Paths with `*` or `?` in them. */

import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { UsageError } from './errors';

export function isPattern(path: string): boolean {
  return /[*?]/.test(path) && !existsSync(path);
}

/** The files that match, with `2.png` before `10.png`. A path that is no pattern matches itself. */
export async function findMatches(path: string): Promise<string[]> {
  if (!isPattern(path)) return [path];
  const { glob, escapePath } = await import('tinyglobby');
  // Only * and ? are special, so that brackets in a folder's name need no escape.
  const pattern = path.replace(/[^*?/]+/g, (part) => escapePath(part));
  const found = await glob(pattern, {
    absolute: isAbsolute(path),
    caseSensitiveMatch: false,
    expandDirectories: false,
  });
  if (found.length === 0) throw new UsageError(`no file matches ${path}`);
  return found.sort(new Intl.Collator('en', { numeric: true }).compare);
}
