import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describeWith, REPOSITORY_ROOT, webgpu } from '@texelcl/test-support';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'texelcl-processes-'));
const script = join(folder, 'code', 'pipeline.mjs');

beforeAll(async () => {
  await build({
    entryPoints: [join(import.meta.dirname, 'pipeline.ts')],
    tsconfig: join(REPOSITORY_ROOT, 'tsconfig.json'),
    bundle: true,
    format: 'esm',
    outfile: script,
  });
  symlinkSync(join(REPOSITORY_ROOT, 'packages/gpu-backend/node_modules'), join(folder, 'node_modules'), 'junction');
});
afterAll(() => rmSync(folder, { recursive: true }));

/** A header and an empty cache, with a function that runs the job on them. */
function newJob(device: string) {
  const home = mkdtempSync(join(folder, 'job-'));
  mkdirSync(join(home, 'include'));
  const setUnit = (unit: number) => writeFileSync(join(home, 'include', 'unit.h'), `#define UNIT ${unit}`);
  const env = { ...process.env, TEXELCL_CACHE: join(home, 'cache'), TEXELCL_DEBUG: '1' };
  const run = async () => {
    const args = [script, device, join(home, 'include')];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
    const count = (pattern: RegExp) => stderr.match(pattern)?.length ?? 0;
    return { sum: Number(stdout), compiled: count(/compiled: /g), found: count(/from the cache: a variant/g) };
  };
  setUnit(1);
  return { run, setUnit };
}

async function expectSecondRunToCompileNothing(device: string) {
  const { run } = newJob(device);
  // The program, and for each kernel its analysis and its variant.
  expect(await run()).toEqual({ sum: 1023, compiled: 21, found: 0 });
  expect(await run()).toEqual({ sum: 1023, compiled: 0, found: 10 });
}

describeWith(webgpu, 'a second process on WebGPU', () => {
  it('compiles nothing', () => expectSecondRunToCompileNothing('webgpu'));
});

describe('a second process on the CPU', () => {
  it('compiles nothing', () => expectSecondRunToCompileNothing('cpu'));

  it('shares a new cache with the first, and sees a header that has changed', async () => {
    const { run, setUnit } = newJob('cpu');
    expect((await Promise.all([run(), run()])).map(({ sum }) => sum)).toEqual([1023, 1023]);
    expect(await run()).toMatchObject({ sum: 1023, compiled: 0 });
    setUnit(3);
    expect(await run()).toMatchObject({ sum: 3069, found: 0 });
  });
});
