/** From a `.cl` file to the JavaScript that its import gives, whatever the bundler. */

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import {
  compileProgram,
  type ExportOptions,
  emitModule,
  exportKernel,
  formatDiagnostics,
  type ModuleContents,
  type NamedSource,
} from '@texelcl/compiler';
import { requestHeaders } from '@texelcl/compiler/internal';
import { joinBuildOptions } from '@texelcl/formats';
import type { Request } from './request';

export interface TexelclOptions {
  /** OpenCL build options for every file, as one text or as a list of words. `-I` folders are relative to the project's root. */
  readonly buildOptions?: string | readonly string[];
  /** `false` leaves WGSL out, for a project that runs kernels with `@texelcl/runtime`. An object pins, by kernel name. */
  readonly wgsl?: boolean | Readonly<Record<string, ExportOptions>>;
  /** Whether to keep a `NAME.cl.d.ts` beside each file, which gives its import types. Default true. */
  readonly declarations?: boolean;
}

interface Bundler {
  readonly root: string;
  addWatchFile(path: string): void;
  warn(message: string): void;
}

type Include = (path: string) => string | undefined;

const LITERAL_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*("[^"\r\n]+"|<[^>\r\n]+>)/gm;

/** Throws `CompileError` for a fault in a kernel. */
export function loadModule(
  request: Request,
  { buildOptions = '', wgsl = true, declarations = true }: TexelclOptions,
  bundler: Bundler,
): string {
  const read = (file: string): string => {
    bundler.addWatchFile(file);
    return legacyHookDecode(readFileSync(file), 'utf-8');
  };
  // Names are relative, so that a bundle does not hold the paths of the machine that built it.
  const nameOf = (file: string): string => relative(bundler.root, file).replaceAll(sep, '/');
  const sources = [{ name: nameOf(request.file), text: read(request.file) }];
  const options = [joinBuildOptions(buildOptions), joinBuildOptions(request.defines.flatMap((macro) => ['-D', macro]))]
    .filter(Boolean)
    .join(' ');
  const headers: Record<string, string> = {};
  for (const file of request.headers.map((path) => resolve(dirname(request.file), path)))
    headers[nameOf(file)] = read(file);
  const include: Include = (path) => {
    const file = resolve(bundler.root, path);
    if (!existsSync(file) || !statSync(file).isFile()) return undefined;
    headers[path] ??= read(file);
    return headers[path];
  };

  let kernels: ModuleContents['kernels'] = [];
  if (request.sourcesOnly) findPossibleHeaders(sources, options, include, headers);
  else {
    const program = compileProgram(sources, { options, include, doubles: wgsl === false });
    if (program.warnings.length > 0) bundler.warn(formatDiagnostics(program.warnings));
    kernels = program.reflection.kernels.map((reflection) => ({
      reflection,
      exported: wgsl
        ? exportKernel(program.kernel(reflection.name), wgsl === true ? {} : wgsl[reflection.name])
        : undefined,
    }));
  }
  const contents: ModuleContents = { sources, options, headers, kernels };
  if (declarations) writeDeclarations(request, emitModule(contents, 'd.ts'));
  return emitModule(contents, 'js');
}

/** Macros that are defined at run time may take any branch, so each `#include` line counts, whatever its conditions. */
function findPossibleHeaders(
  sources: readonly NamedSource[],
  options: string,
  include: Include,
  headers: Record<string, string>,
): void {
  requestHeaders(sources, { options, include });
  const scanned = new Set<string>();
  for (let files = sources; files.length > 0; ) {
    for (const { name, text } of files) {
      scanned.add(name);
      for (const [line] of text.matchAll(LITERAL_INCLUDE)) requestHeaders([{ name, text: line }], { options, include });
    }
    files = Object.entries(headers).flatMap(([name, text]) => (scanned.has(name) ? [] : { name, text }));
  }
}

/** TypeScript finds no file for an import with a query, so such a one is declared by the end of its name. */
function writeDeclarations({ file, query }: Request, types: string): void {
  const digest = createHash('sha256').update(query).digest('hex').slice(0, 8);
  const path = query ? `${file}.${digest}.d.ts` : `${file}.d.ts`;
  const pattern = JSON.stringify(`*/${basename(file)}?${query}`);
  const text = query ? `declare module ${pattern} {\n${types.replace(/^declare /gm, '')}}\n` : types;
  // A name in such a declaration has room for only one star.
  if (query.includes('*') || (existsSync(path) && readFileSync(path, 'utf8') === text)) return;
  writeFileSync(path, text);
}
