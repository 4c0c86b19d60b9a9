/**
 * Putting the driver in a folder of `.icd` files:
 *
 *     texelcl.icd           the path of the link below
 *     texelcl/library.so    a link to the library, which finds its settings beside the link
 *     texelcl/settings      the path of Node, and the type of the device that `auto` found
 */
import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { libraryPath } from './environment';
import { SETTINGS_FILE } from './names';

const ICD_FILE = 'texelcl.icd';
const OWN_FOLDER = 'texelcl';

/** Without `autoType`, the library has to start Node to count its devices, in every program that uses OpenCL. */
export function registerDriver(vendorsFolder: string, autoType?: 'cpu' | 'gpu'): void {
  const library = libraryPath();
  const own = resolve(vendorsFolder, OWN_FOLDER);
  const link = join(own, 'library.so');
  mkdirSync(own, { recursive: true });
  replace(link, (path) => symlinkSync(library, path));
  replace(join(own, SETTINGS_FILE), (path) => writeFileSync(path, `${process.execPath}\n${autoType ?? ''}\n`));
  replace(join(vendorsFolder, ICD_FILE), (path) => writeFileSync(path, `${link}\n`));
}

export function unregisterDriver(vendorsFolder: string): void {
  for (const name of [ICD_FILE, OWN_FOLDER]) rmSync(join(vendorsFolder, name), { recursive: true, force: true });
}

/** A program that starts meanwhile sees the old file or the new. */
function replace(path: string, make: (path: string) => void): void {
  const draft = `${path}.${process.pid}`;
  try {
    make(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
