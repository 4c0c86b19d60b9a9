import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll } from 'vitest';
import { buildDriver } from '../../../tooling/packaging/src/driver';
import { LIBRARY_FILE } from '../src/names';

export const PROGRAMS = fileURLToPath(new URL('programs', import.meta.url));
export const BINARY_SAMPLE = fileURLToPath(new URL('data/version-1.bin', import.meta.url));

/** The programs whose `main` is a list of tests. */
export const SUITES = ['calls', 'events', 'memory', 'builds'];

export function testsIn(suite: string): string[] {
  return Array.from(readFileSync(join(PROGRAMS, `${suite}.c`), 'utf8').matchAll(/RUN\((\w+)\)/g), ([, name]) => name);
}

/** Builds the driver, and each C program at its first run. `compiler` applies to both. */
export function usePrograms(compiler?: { cc: string; flags: string[] }) {
  let driver: string;
  let folder: string;
  const built = new Set<string>();
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'texelcl-'));
    driver = await buildDriver(compiler);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  return (name: string, args: string[], environment = {}) => {
    const executable = join(folder, name);
    if (!built.has(name)) {
      const flags = ['-Wall', '-Wextra', '-Werror', '-pthread', ...(compiler?.flags ?? [])];
      execFileSync(compiler?.cc ?? 'cc', [...flags, join(PROGRAMS, `${name}.c`), '-o', executable, '-lOpenCL']);
      built.add(name);
    }
    const cwd = mkdtempSync(join(folder, 'run-'));
    const ours = { OCL_ICD_VENDORS: join(driver, LIBRARY_FILE), TEXELCL_NODE: process.execPath, TEXELCL_DEVICE: 'cpu' };
    const env = { ...process.env, ...ours, TMPDIR: cwd, ...environment };
    // `setsid` gives it a process group to signal that does not hold the test runner.
    return { ...spawnSync('setsid', [executable, ...args], { cwd, env, encoding: 'utf8', timeout: 150_000 }), cwd };
  };
}
