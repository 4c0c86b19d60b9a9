/** The gallery, saving and links in Firefox, which Puppeteer drives. */
import type { Browser, Page } from 'puppeteer-core';
import { expect, it } from 'vitest';
import { GALLERY } from '../src/project/gallery';
import { COPY, filter, solid } from './kernels';
import { RELEASED, RELEASED_COLOURS, STORE_RELEASED_WORK } from './released';
import { dropFiles, follow, PATIENCE_MS, settled, shownColour } from './site';
import { eventually } from './user';

/** The viewer, scaled down to a few pixels. */
const SMALL_PICTURE = `(() => {
  const small = new OffscreenCanvas(24, 16).getContext('2d');
  small.drawImage(document.querySelector('canvas[aria-label=Result]'), 0, 0, 24, 16);
  return [...small.getImageData(0, 0, 24, 16).data];
})()`;

export function firefoxTests(site: () => { browser: Browser; url: string }): void {
  const visit = async (address: string): Promise<Page> => {
    const page = await site().browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setViewport({ width: 1200, height: 800 });
    await page.goto(site().url + address);
    return page;
  };

  it('opens the work and the links of version 1', async () => {
    const page = await visit('icon.svg');
    await page.evaluate(STORE_RELEASED_WORK);
    await page.goto(site().url);
    expect(await shownColour(page)).toEqual(RELEASED_COLOURS.raw);
    await openSaved(page, 'Doubled');
    expect(await shownColour(page)).toEqual(RELEASED_COLOURS.Doubled);
    await follow(page, RELEASED.links.twoSteps);
    await eventually(() => fieldText(page, 'Title')).toBe('flat');
    expect(await shownColour(page)).toEqual(RELEASED_COLOURS.flat);
    await page.close();
  });

  it('keeps each tab’s source and picture over a reload, and shares them by a link', async () => {
    const [first, second] = [await visit('#/gallery'), await visit('#/gallery')];
    const projects = [
      { page: first, title: 'copy', source: COPY, colour: [10, 20, 30] },
      { page: second, title: 'swap', source: filter('swap', 'c.zyxw'), colour: [30, 20, 10] },
    ];
    for (const { page, title, source, colour } of projects) {
      await page.bringToFront();
      await dropFiles(page, { [`${title}.cl`]: source, 'image.png': await solid([10, 20, 30]) });
      await eventually(() => shownColour(page)).toEqual(colour);
    }
    for (const { page, title, colour } of projects) {
      await page.bringToFront();
      await page.type('.cm-content', '/**/');
      await page.reload();
      expect(await shownColour(page)).toEqual(colour);
      expect(await fieldText(page, 'Title')).toBe(title);
      expect(await textOf(page, '.cm-content')).toContain('/**/');
    }
    await click(second, 'button[aria-label=Share]');
    await eventually(() => fieldText(second, 'Link')).toContain('#/link/1/');
    const { hash } = new URL(await fieldText(second, 'Link'));
    await first.bringToFront();
    await follow(first, hash);
    await eventually(() => textOf(first, '.cm-content')).toContain('c.zyxw');
    await openSaved(first, 'copy');
    expect(await shownColour(first)).toEqual([10, 20, 30]);
    await Promise.all([first.close(), second.close()]);
  });

  it('runs the gallery on the CPU and on WebGPU, with the same pictures', { timeout: 600_000 }, async () => {
    const page = await visit('#/gallery');
    // With reduced motion, a live example waits on its first frame.
    await page.evaluate('void (window.matchMedia = (query) => ({ matches: query.includes("reduced-motion") }))');
    const hasGl = await page.evaluate('new OffscreenCanvas(1, 1).getContext("webgl2") !== null');
    for (const { id, project } of GALLERY) {
      await follow(page, `#/example/${id}`);
      await eventually(() => fieldText(page, 'Title')).toBe(project.title);
      if (id === 'scene' && !hasGl) {
        await settled(page);
        expect(await textOf(page, '.messages ul')).toContain('the scene needs WebGL2');
        continue;
      }
      const pictures = new Map<boolean, number[]>();
      for (let device = 0; device < 2; device++) {
        if (device > 0) await click(page, '[aria-label=Device] input:not(:checked)');
        expect([id, await settled(page), await textOf(page, '.messages ul [aria-label=Error] ~ .text')]).toEqual([
          id,
          'finished',
          '',
        ]);
        const isCpu = (await textOf(page, '.device-name')).includes('WebAssembly');
        pictures.set(isCpu, (await page.evaluate(SMALL_PICTURE)) as number[]);
      }
      const [onCpu = [], onGpu = []] = [pictures.get(true), pictures.get(false)];
      const meanDifference = onCpu.reduce((sum, code, at) => sum + Math.abs(code - onGpu[at]), 0) / onCpu.length;
      expect(new Set(onCpu).size, id).toBeGreaterThan(20);
      expect(meanDifference, id).toBeLessThan(1);
    }
    await page.close();
  });
}

async function click(page: Page, selector: string): Promise<void> {
  await page.waitForSelector(selector);
  await page.$eval(selector, (element) => (element as HTMLElement).click());
}

async function textOf(page: Page, selector: string): Promise<string> {
  return String(await page.evaluate(`document.querySelector(${JSON.stringify(selector)})?.textContent ?? ''`));
}

async function fieldText(page: Page, label: string): Promise<string> {
  return String(await page.evaluate(`document.querySelector('input[aria-label=${label}]')?.value`));
}

async function openSaved(page: Page, title: string): Promise<void> {
  await follow(page, '#/gallery');
  await click(page, `.projects .name[title="${title}"]`);
  await eventually(() => fieldText(page, 'Title')).toBe(title);
}
