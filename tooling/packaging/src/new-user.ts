/** An empty project outside the checkout, in which checks do what a new user would. */

import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from './workspace';

/** Runs a program, and throws with its output if it fails. What npm and pnpm tell their scripts is not passed on. */
export function run(folder: string, program: string, ...args: string[]): string {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(lifecycle|package|config_(user_agent|loglevel|local_prefix))/.test(name),
    ),
  );
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder,
    env,
    encoding: 'utf8',
    timeout: 600_000,
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? ''}\n${stdout}${stderr}`);
  return stdout;
}

/** Reports a check and its time. A failure sets the exit code, and later checks still run. */
export async function check(title: string, work: () => unknown): Promise<void> {
  const start = performance.now();
  try {
    await work();
    console.log(`ok   ${title} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
  } catch (error) {
    console.log(`FAIL ${title}\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}

export async function inEmptyProject(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'texelcl new user '));
  try {
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function install(folder: string, ...packages: string[]): void {
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);
}

/** The installed command shows an OpenCL program its device. */
export function listDeviceThroughDriver(folder: string): void {
  const listed = run(folder, join(folder, 'node_modules/.bin/texelcl'), 'exec', '--', 'clinfo', '--list');
  if (!listed.includes('Device #0: texelcl')) throw new Error(`clinfo listed:\n${listed}`);
}

/** The installed command blurs a photograph, which must keep its mean and lose its extremes, and finds its own benchmarks. */
export function runMainJob(folder: string): void {
  for (const name of ['blur.cl', 'landscape.jpg']) cpSync(join(ROOT, 'examples', name), join(folder, name));
  const texelcl = (...args: string[]): string => run(folder, join(folder, 'node_modules/.bin/texelcl'), ...args);
  texelcl('run', 'blur.cl', '--arg', 'src=landscape.jpg', '--arg', 'radius=3', '--out', 'dst=blurred.exr');
  const [before, after] = ['landscape.jpg', 'blurred.exr'].map(
    (name) => JSON.parse(texelcl('info', name, '--json')).channels[0],
  );
  if (!(Math.abs(after.mean - before.mean) < 0.002 && after.min > before.min)) {
    throw new Error(`the blur turned ${JSON.stringify(before)} into ${JSON.stringify(after)}`);
  }
  texelcl('bench', 'median', '--size', '64');
}
