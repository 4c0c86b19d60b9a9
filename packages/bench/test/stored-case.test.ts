import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { storedCase } from '@texelcl/bench';
import { expect, it, onTestFinished } from 'vitest';

/** A case whose `load` gives the bytes that its job would get for `src.raw`. */
async function caseWith(files) {
  const folder = await mkdtemp(join(tmpdir(), 'texelcl-bench-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  const load = async ({ read }) => Buffer.from(await read(join(folder, 'src.raw'))).toString();
  return { folder, stored: await storedCase(join(folder, 'job.json'), 'mine', { read: readFile }, load) };
}

it('is named after its folder, and needs no settings', async () => {
  const { folder, stored } = await caseWith({ 'src.raw': 'whole' });
  expect([stored.name, await stored.load()]).toEqual([basename(folder), 'whole']);
});

it('opens version 1 of its settings, also as Windows saves it, and repeats the start of an input', async () => {
  const settings =
    '\ufeff{\r\n"version": 1, "repeat": { "src.raw": 8 }, "compare": ["dst"], "bound": { "integers": 1 }\r\n}';
  const { stored } = await caseWith({ 'bench.json': settings, 'src.raw.start': 'abc' });
  expect([await stored.load(), stored.compare, stored.bound()]).toEqual(['abcabcab', ['dst'], { integers: 1 }]);
});

it('names the file and the key of a misspelt setting', async () => {
  const settings = '{ "version": 1, "bound": { "integer": 1 } }';
  await expect(caseWith({ 'bench.json': settings })).rejects.toThrow(/bench\.json.*integer/s);
});
