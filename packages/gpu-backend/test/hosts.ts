/** Calls the exports of a module where another implementation of WebGPU is. */
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { firefox, lavapipe, type Need, openFirefoxPage, program, REPOSITORY_ROOT, webgpu } from '@texelcl/test-support';
import { build } from 'esbuild';

export interface Host {
  /** Arguments and result are JSON data. */
  call<Result>(name: string, ...args: unknown[]): Promise<Result>;
  close(): Promise<void>;
}

export const deno: Need = {
  what: 'Deno',
  command: 'micromamba create -p DIR -c conda-forge deno; export TEXELCL_DENO=DIR/bin/deno',
  find: () => process.env.TEXELCL_DENO ?? program('deno').find(),
};

export const HOSTS: Readonly<Record<string, { needs: readonly Need[]; open(entry: string): Promise<Host> }>> = {
  Dawn: { needs: [webgpu], open: openDawn },
  Deno: { needs: [deno, lavapipe], open: openDeno },
  Firefox: { needs: [firefox, lavapipe], open: (entry) => openFirefoxPage({ entry }) },
};

let dawnInstance: GPU | undefined;

/** Dawn crashes if this object is collected while a device is in use. */
export async function dawn(): Promise<GPU> {
  dawnInstance ??= (await import('webgpu')).create([]);
  return dawnInstance;
}

/** In this process, whose `navigator` it replaces until it is closed. */
async function openDawn(entry: string): Promise<Host> {
  const before = Object.getOwnPropertyDescriptor(globalThis, 'navigator');
  const value = { gpu: await dawn() };
  Object.defineProperty(globalThis, 'navigator', { value, configurable: true });
  const scenarios = await import(entry);
  return {
    call: (name, ...args) => scenarios[name](...args),
    async close() {
      Object.defineProperty(globalThis, 'navigator', before ?? { value: undefined });
    },
  };
}

/** Each call is a process. */
async function openDeno(entry: string): Promise<Host> {
  const folder = await mkdtemp(join(tmpdir(), 'texelcl-deno-'));
  const outfile = join(folder, 'main.mjs');
  const contents = `
    import * as scenarios from ${JSON.stringify(entry)};
    const [name, ...args] = await new Response(Deno.stdin.readable).json();
    console.log(JSON.stringify(await scenarios[name](...args)));
    Deno.exit();`;
  const tsconfig = join(REPOSITORY_ROOT, 'tsconfig.json');
  await build({ stdin: { contents, resolveDir: folder }, tsconfig, bundle: true, format: 'esm', outfile });
  const env = { ...process.env, VK_ICD_FILENAMES: lavapipe.find(), DENO_DIR: folder, DENO_NO_UPDATE_CHECK: '1' };
  return {
    async call(...request) {
      const flags = ['run', '--unstable-webgpu', '--no-config', '--no-prompt', outfile];
      const running = promisify(execFile)(deno.find() as string, flags, { env });
      running.child.stdin?.end(JSON.stringify(request));
      return JSON.parse((await running).stdout);
    },
    close: () => rm(folder, { recursive: true }),
  };
}
