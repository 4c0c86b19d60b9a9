/** Links, saved work, export, and bad input. */
import { execFile } from 'node:child_process';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { decodeImage, encodeImage } from '@texelcl/image-io';
import { buildJob, loadJob, parseJob } from '@texelcl/jobs';
import { CACHE_DIRECTORY, openContext, REPOSITORY_ROOT } from '@texelcl/test-support';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { dropFiles, follow, replaceSource, settled } from './site';
import {
  begin,
  button,
  choose,
  downloaded,
  enter,
  eventually,
  field,
  linkTo,
  PICTURE,
  type Session,
  SHIFT,
  saved,
  sharedLink,
  sourceText,
  takeAlert,
} from './user';

export function sharingTests(session: () => Session): void {
  it('holds the source and the settings in a link, and keeps the work that a link replaces', async () => {
    const { page } = session();
    await begin(page, `${SHIFT} // ü`);
    await enter(page, 'by.x value', '2.5');
    const hash = await sharedLink(page);
    await enter(page, 'Title', 'Mine');
    await replaceSource(page, '// later');
    await follow(page, hash);
    await eventually(() => sourceText(page)).toBe(`${SHIFT} // ü`);
    expect(await field(page, 'by.x value').inputValue()).toBe('2.5');
    await page.getByRole('link', { name: 'Gallery' }).click();
    await button(page, 'Mine').click();
    await eventually(() => sourceText(page)).toBe('// later');
    expect(await settled(page)).toBe('empty');
  });

  it('keeps source, settings and picture over a reload', async () => {
    const { page, device } = session();
    await begin(page, SHIFT);
    await enter(page, 'by.x value', '0');
    await enter(page, 'by.y value', '0');
    await page.reload();
    expect(await saved(page)).toEqual(PICTURE.data);
    expect(await sourceText(page)).toBe(SHIFT);
    await choose(page, 'Device', device);
  });

  it('says what is wrong with a link, and keeps the source', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    const project = { version: 1, title: 'x', files: [{ name: 'a.cl', text: '' }], job: { version: 1, steps: [{}] } };
    const cases: [string, RegExp][] = [
      [linkTo(project).slice(0, -20), /damaged or was cut short/],
      ['#/link/1/%%%', /damaged/],
      ['#/link/2/abc', /version 2/],
      [linkTo({ ...project, files: [{ name: '../a.cl', text: '' }] }), /files.0.name: not a valid file name/],
      [linkTo({ ...project, job: { version: 1, steps: 3 } }), /steps/],
      [linkTo({ ...project, title: ' '.repeat(2 ** 22) }), /at most 2 MiB/],
      ['#/example/none', /no example 'none'/],
    ];
    for (const [hash, cause] of cases) {
      await follow(page, hash);
      expect(await takeAlert(page)).toMatch(cause);
    }
    expect(await sourceText(page)).toBe(SHIFT);
  });

  it('refuses a corrupt or huge picture, and shows names and titles as text', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    const png = Buffer.from(await encodeImage(PICTURE, 'a.png'));
    const markup = '<img src=x onerror=alert(1)>';
    await dropFiles(page, { [`${markup}.png`]: png.subarray(0, 120) });
    expect(await takeAlert(page)).toMatch(/_img src=x onerror=alert\(1\)_\.png: .*(corrupt|truncated|cut short)/);
    png.writeUInt32BE(30_000, 16);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    await dropFiles(page, { 'wide.png': png });
    expect(await takeAlert(page)).toMatch(/wide\.png: it is 30000 × 8, and the playground takes up to 8192/);
    expect(await sourceText(page)).toBe(SHIFT);
    expect(await field(page, 'src source').inputValue()).toBe('noise.png');

    const job = { version: 1, program: 'a.cl', steps: [{}] };
    await follow(page, linkTo({ version: 1, title: markup, files: [{ name: 'a.cl', text: `#error ${markup}` }], job }));
    await eventually(() => page.locator('.messages ul').innerText()).toContain(markup);
    expect(await field(page, 'Title').inputValue()).toBe(markup);
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });
}

/** Exports what is open, runs both files in Node, and gives the pixels that each makes of `dst`. */
export async function runExported(page: Page): Promise<Uint8Array[]> {
  await button(page, 'Export').click();
  const files = unzipSync(await downloaded(page, page.getByRole('button', { name: /^Download .*zip/ })));
  await page.keyboard.press('Escape');
  const folder = join(CACHE_DIRECTORY, 'playground', 'exported');
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, name), bytes);

  const job = parseJob(strFromU8(files['job.json']), 'job.json');
  const context = await openContext('cpu');
  const prepared = await (
    await buildJob(await loadJob(job, { read: (path) => readFile(path) }, folder), context)
  ).prepare();
  prepared.run();
  const fromJob = await prepared.read('dst');
  await context.dispose();

  const tsx = join(REPOSITORY_ROOT, 'node_modules/tsx/dist/cli.mjs');
  await promisify(execFile)(process.execPath, [tsx, '--tsconfig', join(REPOSITORY_ROOT, 'tsconfig.json'), 'run.mts'], {
    cwd: folder,
  });
  const output = job.images?.dst.output ?? '';
  const { data } = await decodeImage(await readFile(join(folder, output)), output, {
    format: PICTURE.descriptor.format,
  });
  return [fromJob, new Uint8Array(data)];
}
