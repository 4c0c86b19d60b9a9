/** The driver, built straight from source, for tests and benchmarks. */
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { compileLibrary, NATIVE_FOLDER } from '../../../packages/icd/src/build/compile';
import { stubsSource, wireHeader } from '../../../packages/icd/src/build/generate';
import { FROM_SOURCE } from './bundle';
import { ROOT } from './workspace';

const CACHE = join(ROOT, '.cache/driver');

/** Gives the folder that holds the library and its server. `compiler` is as for `compileLibrary`. */
export async function buildDriver(compiler?: Parameters<typeof compileLibrary>[1]): Promise<string> {
  const { outputFiles } = await build({
    ...FROM_SOURCE,
    entryPoints: ['packages/icd/src/driver-server.ts'],
    outdir: '/',
    write: false,
    splitting: true,
    packages: 'external',
    platform: 'node',
  });
  const library = buildLibrary(compiler);
  return keptFolder([library, ...outputFiles.map(({ text }) => text)], (folder) => {
    cpSync(library, folder, { recursive: true });
    for (const { path, contents } of outputFiles) writeFileSync(join(folder, path), contents);
  });
}

/** Gives a folder that holds the library alone. */
export function buildLibrary(compiler?: Parameters<typeof compileLibrary>[1]): string {
  const sources = readdirSync(NATIVE_FOLDER).map((name) => readFileSync(join(NATIVE_FOLDER, name), 'utf8'));
  return keptFolder([...sources, wireHeader(), stubsSource(), JSON.stringify(compiler ?? {})], (folder) =>
    compileLibrary(folder, compiler),
  );
}

/** A folder that is filled once for these inputs. Test files run side by side, so it appears whole. */
function keptFolder(inputs: readonly string[], fill: (folder: string) => void): string {
  const folder = join(CACHE, createHash('sha256').update(inputs.join('\0')).digest('hex').slice(0, 16));
  if (existsSync(folder)) return folder;
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    fill(draft);
    renameSync(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
