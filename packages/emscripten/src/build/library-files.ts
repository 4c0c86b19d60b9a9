/** Writes the files that `emcc` is pointed at. */
import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { cmakeInclude, emccFlags, FILES_FOLDER } from '../flags';
import { entryFunctions } from './entry-functions';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));

/** `dist` is the folder of the module that has `emccFlags`. */
export async function writeLibraryFiles(dist: string): Promise<void> {
  const folder = join(dist, FILES_FOLDER);
  cpSync(join(PACKAGE, 'files'), folder, { recursive: true });
  appendFileSync(join(folder, 'library.js'), `\n${entryFunctions()}`);
  writeFileSync(join(folder, 'libOpenCL.a'), '!<arch>\n');
  for (const asyncify of [false, true]) writeFileSync(cmakeInclude({ asyncify, folder }), cmakeText(asyncify));
  await build({
    entryPoints: [join(PACKAGE, 'src/linked/index.ts')],
    outfile: join(folder, 'texelcl.js'),
    tsconfig: join(PACKAGE, '../../tsconfig.json'),
    bundle: true,
    minify: true,
    target: 'es2022',
    // The script heads the program's own, which its "use strict" must not reach.
    globalName: 'library',
    banner: { js: 'var texelclLibrary = (() => {' },
    footer: { js: 'return library; })();' },
    // A script has no URL of its own. Without one, nothing is cached on disk.
    define: { 'import.meta.url': '""' },
  });
}

function cmakeText(asyncify: boolean): string {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is CMake's
  const folder = '${CMAKE_CURRENT_LIST_DIR}';
  const flags = emccFlags({ asyncify, folder }).map((flag) => `  "${flag}"\n`);
  return `include_guard(GLOBAL)\nadd_link_options(\n${flags.join('')})\ninclude("${folder}/find-opencl.cmake")\n`;
}
