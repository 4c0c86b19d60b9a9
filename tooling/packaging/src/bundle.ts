import { cpSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './workspace';

export const FROM_SOURCE = { absWorkingDir: ROOT, tsconfig: 'tsconfig.json', bundle: true, format: 'esm' } as const;

/** Builds the command line straight from source, as `main.js` in `folder`. Only outside packages are left to install. */
export async function bundleCli(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  await build({
    ...FROM_SOURCE,
    entryPoints: { main: 'apps/cli/src/main.ts', 'driver-server': 'packages/icd/src/driver-server.ts' },
    outdir: folder,
    splitting: true,
    packages: 'external',
    platform: 'node',
    target: 'node20',
  });
  await addCliAssets(folder);
}

/** What the command line needs beside its `main.js`, however that was built. */
export async function addCliAssets(folder: string): Promise<void> {
  // `texelcl bench` runs the examples, and an installed copy has no repository to find them in.
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), {
    recursive: true,
    filter: (path) => basename(path) !== 'out',
  });
  // The page of `texelcl cts --browser` holds all that it imports, less what only Node loads.
  await build({
    ...FROM_SOURCE,
    entryPoints: { 'cts-page': 'apps/cli/src/cts/page.ts' },
    outdir: folder,
    target: 'es2022',
    external: ['node:*', 'webgpu'],
  });
}
