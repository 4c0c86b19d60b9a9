import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Runs TypeScript 7, which is ten times as fast as 5 but lacks its API. Throws with its output if it fails. */
export function nativeTsc(...args: string[]): void {
  const folder = dirname(createRequire(import.meta.url).resolve('typescript-native/package.json'));
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(folder, 'bin/tsc'), ...args], {
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`tsc ${args.join(' ')} failed:\n${stdout}${stderr}`);
}
