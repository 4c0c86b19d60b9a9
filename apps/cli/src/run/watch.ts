import { dirname, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { JobFiles } from '@texelcl/jobs';
import { watch } from 'chokidar';
import { reportFailure, Stuck } from '../errors';
import { DISK, readInput } from '../files';
import { inform } from '../terminal';

/** Editors save in several steps. */
const SETTLE_MS = 60;

/**
 * Runs `work`, and again whenever a file that it read or looked for changes. `work` gives the files that it wrote, whose
 * changes do not count. Never ends.
 */
export async function watchAndRepeat(work: (files: JobFiles) => Promise<readonly string[]>): Promise<never> {
  const wanted = new Set<string>();
  const changed = new Set<string>();
  let wake = (): void => {};
  // Watching folders also catches a file that does not exist yet, or that an editor replaces.
  const watcher = watch([], { ignoreInitial: true, depth: 0 });
  watcher.on('error', reportFailure).on('all', (_, path) => {
    if (wanted.has(path)) changed.add(path);
    wake();
  });
  const read = (path: string): Promise<Uint8Array> => {
    if (!wanted.has(resolve(path))) watcher.add(dirname(resolve(path)));
    wanted.add(resolve(path));
    return readInput(path);
  };

  for (;;) {
    changed.clear();
    const written = await work({ read, list: DISK.list }).catch((error) => {
      if (error instanceof Stuck) throw error;
      reportFailure(error);
    });
    for (const path of written ?? []) {
      wanted.delete(resolve(path));
      changed.delete(resolve(path));
    }
    inform('watching for changes; Ctrl-C stops');
    while (changed.size === 0) {
      await new Promise<void>((resume) => {
        wake = resume;
      });
    }
    await delay(SETTLE_MS);
  }
}
