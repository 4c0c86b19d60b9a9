/** The built site at length: a random session and every format of the lab in Chromium, and the gallery and saving in Firefox. */
import { chromium, describeWith, firefox, launchFirefox, lavapipe, longRun } from '@texelcl/test-support';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { browserTab } from './browser-tab';
import { firefoxTests } from './firefox';
import { randomSession } from './random-session';
import { buildSite, launch, openTab, type Site, serveSite, visit } from './site';
import { choose } from './user';

const MINUTES = 60_000;

describeWith(longRun, 'the playground at length', () => {
  let site: Site;
  beforeAll(async () => {
    site = await serveSite(await buildSite('long-runs'));
  });
  afterAll(() => site?.close());

  describeWith(chromium, 'in Chromium', () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await launch({ webgpu: true });
    });
    afterAll(() => browser?.close());

    it('loses no edit and shows the picture of its job, in a random session of two tabs', {
      timeout: 15 * MINUTES,
    }, async () => {
      const first = await visit(browser, `${site.url}#/example/starter`);
      const second = await openTab(first.page.context(), `${site.url}#/example/starter`);
      await randomSession([browserTab(first.page), browserTab(second.page)], 1, 30);
      expect([...first.errors, ...second.errors]).toEqual([]);
      await first.page.context().close();
    });

    it.each(['CPU', 'WebGPU'])(
      'reads every format that the sampler lab lists, on %s',
      { timeout: 10 * MINUTES },
      async (device) => {
        const { page, errors } = await visit(browser, `${site.url}#/sampler`);
        await choose(page, 'Device', device);
        // Every format may be read like this, integers too.
        await choose(page, 'Sampler filter', 'nearest');
        await page.getByLabel('Sampler addressing').selectOption('clamp_to_edge');
        await choose(page, 'Sampler coordinates', 'texels');
        const verdicts = await page.evaluate<[format: string, verdict: string][]>(`(async () => {
        const select = document.querySelector('select[aria-label=Format]');
        const verdicts = [];
        for (const { value } of [...select.options]) {
          Object.assign(select, { value }).dispatchEvent(new Event('change'));
          do await new Promise((resolve) => setTimeout(resolve, 10));
          while (document.querySelector('[aria-label=Answers][aria-busy=true]'));
          verdicts.push([value, document.querySelector('.verdict')?.innerText]);
        }
        return verdicts;
      })()`);
        expect(verdicts.length).toBeGreaterThan(100);
        expect(verdicts.filter(([, verdict]) => !/exact value|within what OpenCL allows/.test(verdict))).toEqual([]);
        expect(errors).toEqual([]);
        await page.context().close();
      },
    );
  });

  describeWith([firefox, lavapipe], 'in Firefox', () => {
    let browser: Awaited<ReturnType<typeof launchFirefox>>;
    beforeAll(async () => {
      browser = await launchFirefox();
    });
    afterAll(() => browser?.close());
    firefoxTests(() => ({ browser, url: site.url }));
  });
});
