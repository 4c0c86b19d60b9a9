/** The files that `#include` reads. */
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { nodeProcess } from './node-host';

type Include = (path: string) => string | undefined;

/** Reads each file once, so that a build sees one state of it. */
export class HeaderFiles {
  private readonly texts = new Map<string, string | null>();

  constructor(private readonly include: Include = readHeaderFile) {}

  /** `null` where there is no such file. */
  read(path: string): string | null {
    if (!this.texts.has(path)) this.texts.set(path, this.include(path) ?? null);
    return this.texts.get(path) ?? null;
  }
}

export function readHeaderFile(path: string): string | undefined {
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
