/**
 * A driver reads headers only from disk. So for the length of a build they are written to a temporary folder, and each
 * `#include` is given the path of the copy. `#line` keeps the caller's names in the driver's messages.
 */
import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { HeaderFiles } from '@texelcl/launch/internal';
import type { ProgramRequest } from '@texelcl/runtime';
import type { ProgramUnit } from '@texelcl/runtime/internal';

/** Comments and strings are matched so that a directive inside one is passed over. */
const INCLUDE = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>)/gm;
/** `#include MACRO` and `__has_include`, for which the driver has to search. */
const SEARCHING = /#[ \t]*include[ \t]+\w|__has_include/;
const INCLUDE_OPTION = /(?:^|\s)-I\s*(?:"([^"]*)"|'([^']*)'|((?:\\ |\S)+))/g;

export interface DriverInput {
  readonly text: string;
  readonly options: string;
}

/** The headers of one program: those that the caller gave, and the files that have been found for it. */
export class Headers {
  readonly found = new Map<string, string>();
  readonly #files: HeaderFiles;

  constructor({ include }: ProgramRequest) {
    this.#files = new HeaderFiles(include);
  }

  readonly read = (path: string): string | undefined => {
    const text = this.#files.read(path) ?? undefined;
    if (text !== undefined) this.found.set(path, text);
    return text;
  };
}

/** Calls `build` while the unit's headers are on disk. An `#include` that none of them satisfies is left to the driver. */
export async function withHeadersOnDisk<T>(
  unit: ProgramUnit,
  headers: Headers,
  build: (input: DriverInput) => Promise<T>,
): Promise<T> {
  const folders = [...unit.options.matchAll(INCLUDE_OPTION)].map(
    ([, double, single, bare]) => double ?? single ?? bare.replaceAll('\\ ', ' '),
  );
  // Drivers split options at spaces, each in its own way. What is in a folder with quotes or spaces has been copied.
  const options = unit.options.replace(INCLUDE_OPTION, (whole) => (/["']|\\ /.test(whole) ? '' : whole));
  const given = new Map(Object.entries(unit.headers).map(([path, text]) => [normalized(path), text]));
  const texts = new Map([...headers.found, ...given]);

  /** Searches as our own preprocessor does, and remembers the header. */
  const find = (name: string, quoted: boolean, from: string): string | undefined => {
    const searched = [...(quoted ? [posix.dirname(normalized(from))] : []), ...folders, '.'];
    const paths = isAbsolute(name) ? [normalized(name)] : searched.map((folder) => normalized(`${folder}/${name}`));
    const path = paths.find((each) => given.has(each)) ?? paths.find((each) => headers.read(each) !== undefined);
    if (path !== undefined) texts.set(path, given.get(path) ?? headers.read(path) ?? '');
    return path;
  };
  const redirected = (from: string, text: string, copyOf: (path: string) => string): string => {
    const plain = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
    const body = plain.replace(INCLUDE, (whole, quoted?: string, angled?: string) => {
      const name = quoted ?? angled;
      const path = name && find(name, quoted !== undefined, from);
      return path ? `#include "${copyOf(path)}"` : whole;
    });
    return `#line 1 ${JSON.stringify(from)}\n${body}\n`;
  };
  const sourceText = (copyOf: (path: string) => string): string =>
    unit.sources.map(({ name, text }) => redirected(name, text, copyOf)).join('');

  // A first reading finds every header: the loop also visits those that are added while it runs.
  const source = sourceText(String);
  for (const [path, text] of texts) redirected(path, text, String);
  if (texts.size === 0) return build({ text: source, options });

  const root = await newFolder(JSON.stringify([...texts]));
  try {
    const beside = unit.sources.map(({ name }) => posix.dirname(normalized(name)));
    const searched = [...new Set([...beside, ...folders.map(normalized), '.'])];
    const copyOf = placesUnder(root, [...texts.keys(), ...searched]);
    for (const folder of searched) await mkdir(copyOf(folder), { recursive: true });
    for (const [path, text] of texts) {
      await mkdir(dirname(copyOf(path)), { recursive: true });
      await writeFile(copyOf(path), redirected(path, text, copyOf));
    }
    const searches = [source, ...texts.values()].some((text) => SEARCHING.test(text));
    const searchOptions = searches ? searched.map((folder) => `-I ${quotedIfSpaced(copyOf(folder))} `).join('') : '';
    return await build({ text: sourceText(copyOf), options: searchOptions + options });
  } finally {
    await rm(root, { recursive: true, force: true });
  }
}

/** Named after its contents if that name is free, since a driver's cache of programs may be keyed by the paths. */
async function newFolder(contents: string): Promise<string> {
  const path = join(tmpdir(), `texelcl-${createHash('sha256').update(contents).digest('hex').slice(0, 24)}`);
  return mkdir(path, { mode: 0o700 }).then(
    () => path,
    () => mkdtemp(`${path}-`),
  );
}

/** Copies lie as the headers do to one another. Relative paths start deep enough for `..` to stay under `root`. */
function placesUnder(root: string, paths: readonly string[]): (path: string) => string {
  const depth = paths.reduce((most, path) => Math.max(most, path.split('/').lastIndexOf('..') + 1), 0);
  return (path) => {
    const place = isAbsolute(path)
      ? posix.join('absolute', posix.join('/', path.replace(':', '')))
      : posix.join('relative', '_/'.repeat(depth), path);
    return normalized(join(root, place));
  };
}

function quotedIfSpaced(path: string): string {
  return /\s/.test(path) ? `"${path}"` : path;
}

function isAbsolute(path: string): boolean {
  return /^([\\/]|[A-Za-z]:)/.test(path);
}

function normalized(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}
