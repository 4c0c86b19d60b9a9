/** Folders of sources and of jobs, opened as projects and run. */
import 'fake-indexeddb/auto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buildJob, loadJob, parseJob } from '@texelcl/jobs';
import type { Context } from '@texelcl/runtime';
import { darktable, describeWith, openContext } from '@texelcl/test-support';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { exportJob } from '../src/engine/export-job';
import { insertStepAfter, renameObject, withRepeat } from '../src/pipeline/edit-steps';
import { decodeLink, encodeLink } from '../src/project/link';
import type { OpenedFile } from '../src/project/opened-file';
import { isFileName, type SourceFile } from '../src/project/project';
import { readContents } from '../src/project/read-contents';
import { lacksFile, placeOf, programsIn, projectOfSources, withSources } from '../src/project/sources';
import { HeadlessTab } from './headless-tab';
import { AT } from './kernels';
import type { Files } from './site';

let context: Context;
beforeAll(async () => {
  context = await openContext('cpu');
});
afterAll(() => context.dispose());

function folderOf(files: Files, folder = 'top/'): OpenedFile[] {
  return Object.entries(files).map(([path, contents]) => ({
    path: folder + path,
    blob: new Blob([contents as BlobPart]),
  }));
}

async function opened(files: readonly OpenedFile[]): Promise<HeadlessTab> {
  const tab = new HeadlessTab(context);
  const contents = await readContents(files);
  if (contents.kind === 'job') tab.workspace.create(contents.project, contents.attachments);
  else tab.workspace.create(projectOfSources(contents.sources, contents.folder) ?? expect.fail('there is no program'));
  await tab.build();
  return tab;
}

const fill = (level: string): string =>
  `kernel void fill(write_only image2d_t dst) { write_imagef(dst, ${AT}, ${level}); }\n`;

describe('a folder of sources', () => {
  const LEVEL = '#define LEVEL 0.2f\n';
  const user = (header: string): string => `#include ${header}\n${fill('LEVEL')}`;

  it.each<[string, Files]>([
    ['beside its kernel', { 'a.cl': user('"inc/util.h"'), 'inc/util.h': LEVEL }],
    ['in a folder that needs -I', { 'src/a.cl': user('<util.h>'), 'my include/util.h': LEVEL }],
    ['one folder up', { 'src/a.cl': user('"../util.h"'), 'util.h': LEVEL }],
    ['in a .cl file of helpers', { 'a.cl': fill('LEVEL'), 'helpers.cl': LEVEL }],
    [
      'as Windows saves it',
      {
        'A.CL': `\uFEFF${user('"util.h"').replaceAll('\n', '\r\n')}`,
        'util.h': Buffer.from(`\uFEFF${LEVEL}`, 'utf16le'),
      },
    ],
    [
      'among files of other tools',
      { 'a.cl': user('"util.h"'), 'util.h': LEVEL, '.git/0.cl': 'kernel', 'ci.json': '{"steps": []}' },
    ],
  ])('builds with its header %s', async (_, files) => {
    expect(await (await opened(folderOf(files))).colour()).toEqual([51, 51, 51]);
  });

  it('opens from a zip archive', async () => {
    const archive = zipSync({ 'a.cl': strToU8(user('"inc/util.h"')), 'inc/util.h': strToU8(LEVEL) });
    const tab = await opened(folderOf({ 'Kernels.zip': archive }, ''));
    expect([tab.workspace.project.value.title, await tab.colour()]).toEqual(['Kernels', [51, 51, 51]]);
  });

  it('gives a header a name that can be saved, whatever its #include says', () => {
    const project = projectOfSources([{ name: 'a.cl', text: '#include "x/../.hidden/util.h"' }]) ?? expect.fail();
    expect(isFileName(placeOf(project, 'util.h'))).toBe(true);
  });
});

describeWith(darktable, 'darktable’s kernels', (folder) => {
  const sourcesNamed = (names: readonly string[]): Promise<SourceFile[]> =>
    Promise.all(names.map(async (name) => ({ name, text: await readFile(join(folder, name), 'utf8') })));

  it('open as a program for each file', async () => {
    const names = (await readdir(folder)).filter((name) => /\.(cl|h)$/.test(name));
    const sources = await sourcesNamed(names);
    expect(programsIn(sources).sort()).toEqual(names.filter((name) => name.endsWith('.cl')).map((name) => [name]));
    const tab = await opened(folderOf(Object.fromEntries(sources.map(({ name, text }) => [name, text]))));
    expect([await tab.build(), tab.problems]).toEqual([true, []]);
  });

  it('let basic.cl be joined by the file that it asks for', async () => {
    const headers = (await readdir(folder)).filter((name) => name.endsWith('.h'));
    const project = projectOfSources(await sourcesNamed(['basic.cl', ...headers])) ?? expect.fail();
    const tab = new HeadlessTab(context);
    tab.workspace.create(project);
    expect([await tab.build(), lacksFile(project, 'diffuse.cl')]).toEqual([false, true]);
    tab.workspace.edit(withSources(project, await sourcesNamed(['diffuse.cl'])));
    expect(await tab.build()).toBe(true);
  });
});

describe('a job’s folder', () => {
  const SOURCE = `
    kernel void append(global const int *a, global int *b, int digit) { b[get_global_id(0)] = 10 * a[get_global_id(0)] + digit; }
    kernel void negate(global const int *a, global int *b) { b[get_global_id(0)] = -a[get_global_id(0)]; }`;
  const bytesOf = (...numbers: number[]): Uint8Array => new Uint8Array(Int32Array.from(numbers).buffer);
  const jobOf = (fields: object): string => JSON.stringify({ version: 1, program: 'k.cl', ...fields });
  const LOOPS = jobOf({
    constants: { rounds: 'a.length + 1' },
    buffers: { a: { file: 'a.raw' }, b: { size: 1 }, c: { size: 1 } },
    steps: [
      {
        repeat: 'rounds',
        counter: 'i',
        steps: [
          { kernel: 'append', args: ['a', 'b', 'i + 1'] },
          { kernel: 'append', args: ['b', 'c', 'b[0] % 10'] },
        ],
        swap: ['a', 'c'],
      },
    ],
  });
  const openLoops = (): Promise<HeadlessTab> =>
    opened(folderOf({ 'job.json': LOOPS, 'k.cl': SOURCE, 'a.raw': bytesOf(7) }));

  it('runs its loops, also after a reload, a renaming, another count and another step', async () => {
    const tab = await openLoops();
    expect([tab.problems, (await tab.run()).buffers.a]).toEqual([[], '71122']);
    await tab.workspace.saved();
    await tab.reload();
    tab.edit((job) => renameObject(renameObject(job, 'a', 'number'), 'b', 'between'));
    expect((await tab.run()).buffers.number).toBe('71122');
    tab.edit((job) => withRepeat(job, 0, 3));
    tab.edit((job, kernelsOf) => insertStepAfter(job, 1, kernelsOf));
    expect((await tab.run()).buffers.b).toBe('-7112233');
  });

  it('keeps its loops in a link and in an export', async () => {
    const tab = await openLoops();
    const project = tab.workspace.project.value;
    expect(decodeLink(encodeLink(project).replace('#/link/', ''))).toEqual(project);
    const files = unzipSync((await exportJob(tab.request(), undefined)).archive);
    const loaded = await loadJob(parseJob(strFromU8(files['job.json']), 'job.json'), {
      read: async (path) => files[path],
    });
    const prepared = await (await buildJob(loaded, context)).prepare();
    prepared.run();
    expect(await prepared.read('a')).toEqual(bytesOf(71122));
  });

  it('runs a list of buffers, with a file for each', async () => {
    const buffers = { level: { count: 3, file: 'level{index}.raw' } };
    const steps = [{ kernel: 'append', args: ['level[i]', 'level[i + 1]', 4], repeat: 2, counter: 'i' }];
    const inputs = { 'level0.raw': bytesOf(9), 'level1.raw': bytesOf(0), 'level2.raw': bytesOf(0) };
    const tab = await opened(folderOf({ 'job.json': jobOf({ buffers, steps }), 'k.cl': SOURCE, ...inputs }));
    expect([tab.problems, (await tab.run()).buffers['level[2]']]).toEqual([[], '944']);
  });

  it.each(['', '0001-add/'])(
    'replays a launch with mapped headers, linked units and a sub-buffer, from "%s"',
    async (place) => {
      const job = {
        version: 1,
        program: {
          sources: ['k.cl'],
          options: ['-I', '/usr/share/app'],
          headers: { '/usr/share/app/add.h': 'headers/0-add.h' },
          link: [{ sources: ['add.cl'] }],
        },
        buffers: { whole: { file: 'whole.raw' }, part: { over: 'whole', offset: 0, bytes: 4 } },
        steps: [{ kernel: 'bump', args: ['part', 'hex:05000000', null], global: 1 }],
      };
      const files = {
        'job.json': JSON.stringify(job),
        'k.cl':
          '#include <add.h>\nkernel void bump(global int *part, int by, global int *none) { *part = add(*part, by); }',
        'headers/0-add.h': 'int add(int a, int b);',
        'add.cl': 'int add(int a, int b) { return a + b; }',
        'whole.raw': bytesOf(30, 1),
      };
      const tab = await opened([...folderOf(files, `top/${place}`), ...folderOf({ 'notes.txt': '' })]);
      expect([tab.workspace.project.value.title, (await tab.run()).buffers.part]).toEqual([
        place ? '0001-add' : 'top',
        '35',
      ]);
    },
  );

  it.each([
    ['float', 'cdcccc3d', 0.1],
    ['float', '00000080', 'hex:00000080'],
    ['short3', 'ffff020003000000', [-1, 2, 3]],
    ['ulong', '0100000000000080', 'hex:0100000000000080'],
  ])('shows a %s that is given as the bytes %s as %j', async (type, bytes, shown) => {
    const job = jobOf({ steps: [{ args: [`hex:${bytes}`], global: 1 }] });
    const tab = await opened(folderOf({ 'job.json': job, 'k.cl': `kernel void k(${type} x) {}` }));
    expect(tab.job.steps[0].args).toEqual({ x: shown });
  });

  it('runs a minimal case, whose objects are described in its arguments', async () => {
    const image = { format: 'R/FLOAT', size: '2x1x2', file: 'image.raw' };
    const source = `kernel void minimal(read_only image3d_t image, global float4 *result) {
      *result = read_imagef(image, (int4)(0, 0, 1, 0));
    }`;
    const job = jobOf({ steps: [{ args: { image, result: { size: 1, output: 'result.raw' } }, global: 1 }] });
    const pixels = new Uint8Array(Float32Array.of(1, 2, 3, 4).buffer);
    const tab = await opened(folderOf({ 'job.json': job, 'k.cl': source, 'image.raw': pixels }));
    expect((await tab.run()).buffers).toEqual({ result: '3, 0, 0, 1' });
  });

  it('says what it needs that is not there', async () => {
    await expect(readContents(folderOf({ 'job.json': LOOPS }))).rejects.toThrow('job.json needs k.cl');
    const tab = await opened(folderOf({ 'job.json': LOOPS, 'k.cl': SOURCE }));
    await expect(tab.run()).rejects.toThrow("this project has no file 'a.raw'");
  });
});
