/** Other projects' kernels, fetched from Debian's archive on first use and never committed. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Need } from './needs';
import { CACHE_DIRECTORY } from './repository';

const CORPORA_DIRECTORY = join(CACHE_DIRECTORY, 'corpora');
const FETCH_TIMEOUT_MS = 600_000;

/** The folder of darktable's `.cl` programs and their headers. */
export const darktable: Need = corpus('darktable', '4.2.1-4', 'usr/share/darktable/kernels', ['*/darktable/kernels/*']);

/** The folder that holds piglit's `tests/cl` and `generated_tests/cl`. */
export const piglit: Need = corpus('piglit', '0~git20220119-124bca3c9-1', 'usr/lib/*/piglit', [
  '*/piglit/tests/cl/*',
  '*/piglit/generated_tests/cl/*',
]);

function corpus(name: string, version: string, folder: string, patterns: readonly string[]): Need {
  const target = join(CORPORA_DIRECTORY, name);
  // piglit unpacks to 2 GB, so only the files wanted are taken out of the stream.
  const script = `apt-get download ${name}=${version} && dpkg-deb --fsys-tarfile ${name}_*.deb | tar -x --wildcards "$@" && mv ${folder} corpus`;
  return {
    what: `${name} ${version}, from Debian 12`,
    command: 'sudo apt-get update',
    find() {
      if (existsSync(target)) return target;
      mkdirSync(CORPORA_DIRECTORY, { recursive: true });
      const scratch = mkdtempSync(`${target}-`);
      try {
        const { status } = spawnSync('sh', ['-c', script, 'sh', ...patterns], {
          cwd: scratch,
          timeout: FETCH_TIMEOUT_MS,
        });
        // Test files run side by side, and another may have finished first.
        if (status === 0 && !existsSync(target)) renameSync(join(scratch, 'corpus'), target);
      } finally {
        rmSync(scratch, { recursive: true });
      }
      return existsSync(target) ? target : undefined;
    },
  };
}
