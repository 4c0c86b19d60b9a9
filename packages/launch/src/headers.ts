/** The files that `#include` reads. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { nodeProcess } from './node-host';

type Include = (path: string) => string | undefined;

/**
 * Reads each file once. A program from the cache is parsed only when one of its variants is not there, which may be long
 * after it was built, and must then see the files as they were.
 */
export class HeaderFiles {
  private readonly texts = new Map<string, string | undefined>();

  constructor(private readonly include: Include = readFromDisk) {}

  read(path: string): string | undefined {
    if (!this.texts.has(path)) this.texts.set(path, this.include(path));
    return this.texts.get(path);
  }
}

function readFromDisk(path: string): string | undefined {
  const fs = nodeProcess()?.getBuiltinModule('node:fs');
  try {
    // A pipe or a device may never end. The decoder heeds a byte order mark.
    return fs?.statSync(path, { throwIfNoEntry: false })?.isFile()
      ? legacyHookDecode(fs.readFileSync(path))
      : undefined;
  } catch {
    // A folder that cannot be searched holds no header. The compiler lists every path that it tried.
    return undefined;
  }
}
