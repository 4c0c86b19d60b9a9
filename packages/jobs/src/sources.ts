/** Reading a program's files, and the headers that the preprocessor asks for. */

import type { LanguageProfile } from '@texelcl/compiler';
import { joinBuildOptions } from '@texelcl/formats';
import { isAbsolute, join, normalize } from 'pathe';
import type { AnyOptions, JobFiles, ProgramSpec, UnitSpec } from './job';
import { decodeText } from './text';

interface UnitSource {
  readonly sources: readonly { readonly name: string; readonly text: string }[];
  readonly headers: Readonly<Record<string, string>>;
  readonly options: string;
}

/** What `context.buildProgram` takes or, with `units`, `context.linkProgram`. */
export interface ProgramSource extends UnitSource {
  /** Those that are linked with the first. */
  readonly units?: readonly UnitSource[];
  readonly profile?: LanguageProfile;
}

/** One word of build options: it runs to white space that is neither in quotes nor after a backslash. */
const WORD = String.raw`(?:\\["' ]|"(?:\\"|[^"])*"|'[^']*'|\S)+`;
const INCLUDE_OPTION_OR_WORD = new RegExp(String.raw`-I\s*(${WORD})|${WORD}`, 'g');
/** The macros in which our two devices differ. */
const DEVICE_MACRO = /fp64|__opencl_c_/;

/** `-`, or `png:-`. */
const STANDARD_STREAM = /^([\w.]{2,}:)?-$/;

export function resolvePath(folder: string, path: string): string {
  if (STANDARD_STREAM.test(path)) return path;
  return isAbsolute(path) ? normalize(path) : join(folder, path);
}

/** Paths, and `-I` folders among the options, are relative to `folder`. */
export async function loadProgram(
  spec: ProgramSpec<AnyOptions>,
  files: JobFiles,
  folder = '.',
): Promise<ProgramSource> {
  const { link, profile, ...first }: Exclude<typeof spec, string> =
    typeof spec === 'string' ? { sources: [spec] } : spec;
  const load = (unit: UnitSpec<AnyOptions>): Promise<UnitSource> => loadUnit(unit, profile, files, folder);
  return {
    ...(await load(first)),
    ...(link && { units: await Promise.all(link.map(load)) }),
    ...(profile && { profile }),
  };
}

async function loadUnit(
  spec: UnitSpec<AnyOptions>,
  profile: LanguageProfile | undefined,
  files: JobFiles,
  folder: string,
): Promise<UnitSource> {
  const readText = async (path: string): Promise<string> => decodeText(await files.read(path));
  const options = withIncludeFoldersUnder(folder, joinBuildOptions(spec.options ?? ''));
  const names = spec.sources.map((path) => resolvePath(folder, path));
  const sources = await Promise.all(names.map(async (name) => ({ name, text: await readText(name) })));
  const headers: Record<string, string> = {};
  for (const [path, file] of Object.entries(spec.headers ?? {})) {
    // `#include` tries a relative path both under the job's folder and as it is written.
    headers[path] = await readText(resolvePath(folder, file));
    headers[resolvePath(folder, path)] = headers[path];
  }
  const unit = { sources, options, headers };
  return { ...unit, headers: { ...headers, ...(await findHeaders(unit, profile, readText)) } };
}

function withIncludeFoldersUnder(folder: string, options: string): string {
  return options.replace(INCLUDE_OPTION_OR_WORD, (word, quoted?: string) => {
    if (quoted === undefined) return word;
    const path = quoted.replace(/^'(.*)'$/s, '$1').replace(/\\(["' ])|"/g, '$1');
    return joinBuildOptions(['-I', resolvePath(folder, path)]);
  });
}

/**
 * The preprocessor cannot wait for a file, so it runs again each time that it has asked for new ones: once for each
 * depth of inclusion. A header that is missing is for the build to report.
 */
async function findHeaders(
  { sources, options, headers }: UnitSource,
  profile: LanguageProfile | undefined,
  readText: (path: string) => Promise<string>,
): Promise<Record<string, string>> {
  if (!sources.some(({ text }) => text.includes('include'))) return {};
  const { requestHeaders } = await import('@texelcl/compiler/internal');
  const known = new Map<string, string | undefined>();
  for (;;) {
    const found: Record<string, string> = {};
    const unknown = new Set<string>();
    const include = (path: string): string | undefined => {
      const text = known.get(path);
      if (text !== undefined) found[path] = text;
      if (!known.has(path)) unknown.add(path);
      return text;
    };
    requestHeaders(sources, { options, headers, profile, include });
    const texts = [...sources.map(({ text }) => text), ...Object.values(headers), ...Object.values(found)];
    if (!profile && texts.some((text) => DEVICE_MACRO.test(text))) {
      requestHeaders(sources, { options, headers, include, doubles: true });
    }
    if (unknown.size === 0) return found;
    for (const path of unknown) known.set(path, await readText(path).catch(() => undefined));
  }
}
