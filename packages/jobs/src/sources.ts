/** Reading a program's files and every header that they may include. */

import { dirname, isAbsolute, join, normalize } from 'pathe';
import type { JobFiles, ProgramSpec } from './job';
import { decodeText } from './text';

/** What `context.buildProgram` takes. */
export interface ProgramSource {
  readonly sources: readonly { readonly name: string; readonly text: string }[];
  readonly headers: Readonly<Record<string, string>>;
  readonly options: string;
}

const INCLUDE_OPTION = /(?<=^|\s)-I\s*("[^"]*"|\S+)/g;
const INCLUDE_LINE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\r\n]+)[">]/gm;
/** A macro that may be the operand of an `#include`. */
const HEADER_NAME = /["<]([^"<>\\\r\n]+\.(?:h|cl|clh|inc))\\?[">]/g;

export function resolvePath(folder: string, path: string): string {
  return isAbsolute(path) ? normalize(path) : join(folder, path);
}

/** Paths, and `-I` folders among the options, are relative to `folder`. */
export async function loadProgram(spec: ProgramSpec, files: JobFiles, folder = '.'): Promise<ProgramSource> {
  const given = typeof spec === 'string' ? { sources: [spec] } : spec;
  const includeFolders: string[] = [];
  const options = (given.options ?? '').replace(INCLUDE_OPTION, (_, quoted: string) => {
    const path = resolvePath(folder, quoted.replaceAll('"', ''));
    includeFolders.push(path);
    return `-I ${/[\s']/.test(path) ? `"${path}"` : path}`;
  });
  const read = async (name: string) => ({ name, text: decodeText(await files.read(name)) });
  const sources = await Promise.all(given.sources.map((path) => read(resolvePath(folder, path))));

  // Conditions are not evaluated, so a header may be read in vain. One that is missing is for the compiler to report.
  const headers: Record<string, string> = {};
  const tried = new Set<string>();
  const pending = [...sources, { name: sources[0].name, text: options }];
  for (const { name, text } of pending) {
    for (const [, included] of [...text.matchAll(INCLUDE_LINE), ...text.matchAll(HEADER_NAME)]) {
      for (const path of [dirname(name), ...includeFolders, folder].map((each) => resolvePath(each, included))) {
        if (tried.has(path)) continue;
        tried.add(path);
        const header = await read(path).catch(() => undefined);
        if (!header) continue;
        headers[path] = header.text;
        pending.push(header);
      }
    }
  }
  return { sources, headers, options };
}
