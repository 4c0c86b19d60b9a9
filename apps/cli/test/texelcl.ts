import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CACHE_DIRECTORY } from '@texelcl/test-support';
import { afterAll, beforeAll } from 'vitest';
import { bundleCli } from '../../../tooling/packaging/src/bundle';

interface Running {
  readonly child: ChildProcess;
  /** Resolves once standard error has had `text` this many times. */
  heard(text: string, times?: number): Promise<void>;
  readonly ended: Promise<{ status: number | null; signal: string | null; stdout: string; stderr: string }>;
}

/** The command, built from source for one test file, and an empty folder with a space in its name to run it in. */
export function useTexelcl() {
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  const built = mkdtempSync(join(CACHE_DIRECTORY, 'texelcl-'));
  const folder = mkdtempSync(join(tmpdir(), 'texelcl test '));
  beforeAll(() => bundleCli(built));
  afterAll(() => {
    for (const each of [built, folder]) rmSync(each, { recursive: true });
  });

  function start(...args: string[]): Running {
    const child = spawn(process.execPath, [join(built, 'main.js'), ...args], { cwd: folder, timeout: 150_000 });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    return {
      child,
      heard: (text, times = 1) =>
        new Promise((resolve, reject) => {
          const look = () => output.stderr.split(text).length > times && resolve();
          child.stderr.on('data', look);
          child.on('close', () => reject(new Error(`it ended without saying '${text}':\n${output.stderr}`)));
          look();
        }),
      ended: new Promise((resolve) => child.on('close', (status, signal) => resolve({ status, signal, ...output }))),
    };
  }
  /** Runs a line of bash, in which `texelcl` is the command. The status is that of the first in a pipe to fail. */
  function shell(line: string, input?: Uint8Array) {
    const script = `set -o pipefail; texelcl() { "$NODE" "$MAIN" "$@"; }; ${line}`;
    const env = { ...process.env, NODE: process.execPath, MAIN: join(built, 'main.js') };
    const { status, stdout, stderr } = spawnSync('bash', ['-c', script], { cwd: folder, env, input, timeout: 150_000 });
    return { status, stdout, stderr: stderr.toString() };
  }
  return { folder, built, start, shell, texelcl: (...args: string[]) => start(...args).ended };
}
