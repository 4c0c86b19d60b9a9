/**
 * The built site in Chromium, twice: with WebGPU on an isolated page, and with neither. The tests of each share one
 * page, because opening one costs more than most of them.
 */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium, describeWith } from '@texelcl/test-support';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { argumentTests } from './arguments';
import { editingTests } from './editing';
import { COPY, filter, solid } from './kernels';
import { labTests } from './lab';
import { messageTests } from './messages';
import { openingTests } from './opening';
import { pageTests } from './pages';
import { resultTests } from './results';
import { savedWorkTests } from './saved-work';
import { runExported, sharingTests } from './sharing';
import { buildSite, follow, launch, replaceSource, type Site, serveSite, settled, shownColour, visit } from './site';
import { smallScreenTests } from './small-screens';
import { stepTests } from './steps';
import {
  begin,
  button,
  choose,
  colorAt,
  enter,
  eventually,
  field,
  messages,
  open,
  type Session,
  SHIFT,
  saved,
  sourceText,
  takeAlert,
} from './user';
import { viewingTests } from './viewing';

describeWith(chromium, 'the playground', () => {
  let folder: string;
  beforeAll(async () => {
    folder = await buildSite('tests');
  });

  describe.each([true, false])('with WebGPU: %s', (webgpu) => {
    let site: Site;
    let browser: Browser;
    let session: Session;
    const scripts = new Set<string>();
    beforeAll(async () => {
      site = await serveSite(folder, { isolated: webgpu });
      browser = await launch({ webgpu });
      session = { ...(await visit(browser, 'about:blank')), device: webgpu ? 'WebGPU' : 'CPU' };
      session.page.on(
        'request',
        (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname),
      );
      await session.page.goto(site.url);
      await settled(session.page);
      // A software adapter is offered, but is not the default.
      await choose(session.page, 'Device', session.device);
    });
    afterEach(() => expect(session.errors.splice(0)).toEqual([]));
    afterAll(async () => {
      await browser?.close();
      await site?.close();
    });

    it('shows a working example at once, from under 600 kB of script', async () => {
      const { page } = session;
      expect(await settled(page)).toBe('finished');
      expect((await colorAt(page, { x: 400, y: 200 }))[3]).toBe(255);
      expect(await page.locator('.device-name').innerText()).toMatch(webgpu ? /^(?!WebAssembly)./ : /No WebGPU/);
      expect(await page.evaluate('crossOriginIsolated')).toBe(webgpu);
      expect([...scripts].join()).toContain('worker');
      const sizes = await Promise.all(
        [...scripts].map(async (path) => gzipSync(await readFile(join(folder, path))).length),
      );
      expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(600_000);
    });

    editingTests(() => session);
    viewingTests(() => session);

    pageTests(() => session);

    if (webgpu) {
      it('says that the device was lost, keeps the source, and opens a new one', async () => {
        const { page } = session;
        // The first worker that a page starts is the editor's engine.
        const [engine] = await Promise.all([page.waitForEvent('worker'), page.reload()]);
        await choose(page, 'Device', 'WebGPU');
        await begin(page, SHIFT);
        const before = await saved(page);
        await engine.evaluate(`{
          const { createCommandEncoder } = GPUDevice.prototype;
          GPUDevice.prototype.createCommandEncoder = function (descriptor) {
            GPUDevice.prototype.createCommandEncoder = createCommandEncoder;
            this.destroy();
            return this.createCommandEncoder(descriptor);
          };
          undefined;
        }`);
        await button(page, 'Run').click();
        expect(await takeAlert(page)).toContain('The WebGPU device was lost');
        expect(await sourceText(page)).toBe(SHIFT);
        await eventually(() => page.locator('.device-name').innerText()).toContain('WebAssembly');
        await choose(page, 'Device', 'WebGPU');
        await eventually(() => page.locator('.device-name').innerText()).not.toContain('WebAssembly');
        expect(await saved(page)).toEqual(before);
      });

      it('gives way to the next edit, and to the CPU, while a kernel never ends', async () => {
        const { page } = session;
        const endless = filter('spin', 'c').replace('write_imagef', 'while (c.w > 0) c.x += 0.001f; write_imagef');
        await open(page, COPY, await solid([10, 20, 30]));
        await replaceSource(page, endless);
        await replaceSource(page, `${endless} typo`);
        expect(await settled(page)).toBe('errors');
        await replaceSource(page, endless);
        expect(await messages(page)).toMatch(/the loop at project\d+\.cl:1:\d+ was stopped/);
        await button(page, 'Run').click();
        await replaceSource(page, COPY);
        expect(await shownColour(page)).toEqual([10, 20, 30]);
        expect(await page.locator('.device-name').innerText()).not.toContain('WebAssembly');
        await choose(page, 'Device', 'CPU');
        await eventually(() => page.locator('.device-name').innerText()).toContain('WebAssembly');
      });
      return;
    }

    // What follows does not depend on the device.
    sharingTests(() => session);
    describe('saved work', () => savedWorkTests(() => session));
    describe('steps', () => stepTests(() => session));
    describe('opening files', () => openingTests(() => session));
    describe('arguments', () => argumentTests(() => session));
    describe('typing and messages', () => messageTests(() => session));
    describe('results', () => resultTests(() => session));
    describe('the lab and the conformance page', () => labTests(() => session));
    describe('small screens and the keyboard', () => smallScreenTests(() => session));

    it('exports a job file and a program that give the page’s pixels', async () => {
      const { page } = session;
      await begin(
        page,
        `typedef struct { float gain; long bias; } Look;
         kernel void all(read_only image2d_t src, read_only image3d_t cube, write_only image2d_t dst,
                         sampler_t how, Look look, constant float *table, float time) {
           const int2 p = (int2)(get_global_id(0), get_global_id(1));
           const float4 sum = read_imagef(src, how, convert_float2(p) * 0.7f) + read_imagef(cube, (int4)(p, 9, 0));
           write_imagef(dst, p, sum * look.gain * table[p.x & 1] + 0.01f * look.bias + time);
         }`,
      );
      await choose(page, 'how filter', 'linear');
      await enter(page, 'look.gain value', '0.4');
      await enter(page, 'table values', '0.9, 1.1');
      const pixels = await saved(page);
      expect(await runExported(page)).toEqual([pixels, pixels]);
    });

    it('runs every example of the gallery, each with its picture', async () => {
      const { page } = session;
      await follow(page, '#/gallery');
      const titles = await page.locator('.gallery h2').allInnerTexts();
      expect(titles.length).toBeGreaterThanOrEqual(10);
      expect(await page.locator('.gallery img[src$=".webp"]').count()).toBe(titles.length);
      for (const title of titles) {
        await page.getByRole('heading', { name: title, exact: true }).click();
        await eventually(() => field(page, 'Title').inputValue()).toBe(title);
        expect(await settled(page), title).toBe('finished');
        expect(await page.getByRole('tab', { name: /^Problems/ }).innerText(), title).toBe('Problems');
        await page.getByRole('link', { name: 'Gallery' }).click();
      }
    });

    it('runs an example that is opened twice in a row', async () => {
      for (let time = 0; time < 2; time++) {
        await follow(session.page, '#/example/starter');
        expect(await settled(session.page)).toBe('finished');
      }
    });

    it('follows the system’s theme until told otherwise, and fits 390 pixels on every page', async () => {
      const { page } = session;
      const brightness = async (): Promise<number> =>
        Number(/\d+/.exec(await page.evaluate('getComputedStyle(document.body).backgroundColor'))?.[0]);
      expect(await brightness()).toBeGreaterThan(200);
      await page.emulateMedia({ colorScheme: 'dark' });
      await eventually(brightness).toBeLessThan(50);
      await button(page, 'Use the light theme').click();
      await eventually(brightness).toBeGreaterThan(200);
      await page.setViewportSize({ width: 390, height: 844 });
      for (const name of ['Editor', 'Gallery', 'Sampler lab', 'Conformance']) {
        await page.getByRole('link', { name, exact: true }).click();
        await (name === 'Editor' ? field(page, 'Result') : page.getByRole('heading', { name, exact: true })).waitFor();
        expect(await page.evaluate('document.documentElement.scrollWidth'), name).toBe(390);
      }
    });
  });
});
