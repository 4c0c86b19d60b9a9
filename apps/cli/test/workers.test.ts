import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startChild } from '../src/workers/child-process';
import { Restartable } from '../src/workers/restartable';

const CHILD = `
import { serveParent } from '../src/workers/child-process';
await serveParent(async (request, tell) => {
  if (request === 'crash') {
    tell('é'.repeat(1e6));
    process.kill(process.pid, 'SIGKILL');
  }
  while (request === 'hang');
  return process.pid;
});`;

const folder = mkdtempSync(join(tmpdir(), 'texelcl-'));
const [, program] = process.argv;
beforeAll(() => {
  process.argv[1] = join(folder, 'child.mjs');
  const stdin = { contents: CHILD, resolveDir: import.meta.dirname };
  buildSync({ stdin, bundle: true, platform: 'node', format: 'esm', outfile: process.argv[1] });
});
afterAll(() => {
  process.argv[1] = program;
  rmSync(folder, { recursive: true });
});

test('a child serves until it crashes or hangs, is heard to the last, and is then replaced', async () => {
  const worker = new Restartable(() => startChild({ args: [] }));
  const patient = { timeoutSeconds: 150 };
  const pid = async () => (await worker.ask('pid', patient)).reply;
  const first = await pid();
  expect(await pid()).toBe(first);

  const told = [];
  const crash = await worker.ask('crash', { ...patient, onProgress: (text) => told.push(text.length) });
  expect([crash, told]).toEqual([{ kind: 'crash', message: 'the process ended with SIGKILL' }, [1e6]]);

  const second = await pid();
  expect(await worker.ask('hang', { timeoutSeconds: 0.05 })).toEqual({
    kind: 'timeout',
    message: 'no result after 0.05 s',
  });
  expect(() => process.kill(second, 0)).toThrow('ESRCH');
  expect(new Set([first, second, await pid()]).size).toBe(3);
  await worker.stop();
});
