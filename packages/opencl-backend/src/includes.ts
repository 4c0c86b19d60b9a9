/**
 * Joins a program's sources and headers into one text. A driver reads headers only from disk, and files in a fresh
 * folder for each build would defeat its cache of programs.
 */
import { posix } from 'node:path';
import type { ProgramRequest } from '@texelcl/runtime';

/** Comments and strings are matched so that a directive inside one is passed over. */
const INCLUDE = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>)/gm;
const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;
const INCLUDE_OPTION = /(?:^|\s)-I\s*(?:"([^"]*)"|'([^']*)'|(\S+))/g;

interface DriverInput {
  readonly text: string;
  readonly options: string;
}

/** An `#include` that no header satisfies, or that names a macro, is left to the driver. */
export function inlineHeaders({ sources, headers, options }: ProgramRequest): DriverInput {
  const texts = new Map(Object.entries(headers).map(([path, text]) => [normalized(path), text]));
  const paths = [...texts.keys()];
  const folders = [...options.matchAll(INCLUDE_OPTION)].map((match) => match[1] ?? match[2] ?? match[3]);

  const expand = (path: string, given: string, open: readonly string[]): string => {
    const text = given.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
    const body = text.replace(INCLUDE, (whole, quoted: string | undefined, angled: string | undefined, at: number) => {
      const name = quoted ?? angled;
      if (name === undefined) return whole;
      const searched = [...(quoted ? [posix.dirname(normalized(path))] : []), ...folders];
      const found = [...searched.map((folder) => `${folder}/${name}`), name]
        .map(normalized)
        .find((each) => texts.has(each));
      if (found === undefined) return whole;
      // A header that includes itself must have a guard, which would make this inclusion empty.
      if (open.includes(found)) return '';
      const line = text.slice(0, at).split('\n').length;
      return `${guarded(paths.indexOf(found), expand(found, texts.get(found) as string, [...open, found]), texts.get(found) as string)}\n#line ${line} ${JSON.stringify(path)}\n`;
    });
    return `#line 1 ${JSON.stringify(path)}\n${body}`;
  };

  return {
    text: `${sources.map(({ name, text }) => expand(name, text, [])).join('\n')}\n`,
    // Drivers split options at spaces, each in its own way.
    options: options.replace(INCLUDE_OPTION, (whole, double, single) =>
      (double ?? single) === undefined ? whole : '',
    ),
  };
}

function guarded(id: number, expanded: string, original: string): string {
  if (!PRAGMA_ONCE.test(original)) return expanded;
  return `#ifndef TEXELCL_ONCE_${id}\n#define TEXELCL_ONCE_${id}\n${expanded.replace(PRAGMA_ONCE, '')}\n#endif`;
}

function normalized(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}
