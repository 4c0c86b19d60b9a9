/** That the sampler lab and the conformance page show only what belongs to the present question. */
import { IMAGE_SUITES, selectCases } from '@texelcl/cts-runner';
import type { Locator, Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { follow, replaceSource, settled } from './site';
import { button, choose, enter, eventually, field, numbersIn, open, type Session } from './user';

/** A quick run would leave out some of the first query's cases. */
const QUERY = 'samplerless:*:format=RGBA/FLOAT fill:region:format=RGBA/FLOAT, type=2d';

const verdict = (page: Page): Promise<string> =>
  page.locator('[aria-label=Answers][aria-busy=false] .verdict').innerText();

async function boxOf(locator: Locator): Promise<{ left: number; right: number; top: number; bottom: number }> {
  return locator.evaluate((element) => element.getBoundingClientRect().toJSON());
}

export function labTests(session: () => Session): void {
  it('read a depth image', async () => {
    const { page } = session();
    await follow(page, '#/sampler');
    await field(page, 'Format').selectOption('DEPTH/FLOAT');
    expect(await verdict(page)).toMatch(/exact value|within what OpenCL allows/);
    const [reference, device] = numbersIn(await field(page, 'Reference and device').locator('tbody').innerText());
    expect(await field(page, 'Reference and device').locator('tbody th').allInnerTexts()).toEqual(['D']);
    expect(device).toBeCloseTo(reference, 5);
  });

  it('withdraw a verdict with its numbers, and answer while the editor’s kernel runs on', async () => {
    const { page } = session();
    await open(page, '');
    await replaceSource(page, 'kernel void spin(volatile global int *flag) { while (!flag[0]) flag[1]++; }');
    await button(page, 'Stop').waitFor();
    await follow(page, '#/sampler');
    await verdict(page);
    const atOnce = await field(page, 'x').evaluate(async (slider: HTMLInputElement) => {
      slider.value = '0.3';
      slider.dispatchEvent(new Event('input'));
      await Promise.resolve();
      return document.querySelector('.verdict')?.textContent;
    });
    expect(atOnce).toContain('Asking the device');
    expect(await verdict(page)).toContain('The device');
    await button(page, 'Stop').click();
    expect(await settled(page)).toBe('stopped');
  });

  it('take numbers as OpenCL C has them, and draw the point among the texels read', async () => {
    const { page } = session();
    await follow(page, '#/sampler');
    await field(page, 'Format').selectOption('RGBA/FLOAT');
    await choose(page, 'Level of detail', 'none');
    for (const [typed, shown] of [
      ['nan', 'NaN'],
      ['7', '7'],
    ]) {
      await enter(page, 'x value', typed);
      expect(await field(page, 'x value').inputValue()).toBe(shown);
    }
    expect(await page.locator('.board .point').isVisible()).toBe(true);
    await enter(page, 'x value', 'half');
    expect(await page.getByRole('alert').innerText()).toContain('“half” is not a number');
    await enter(page, 'x value', '0.5f');
    expect(await field(page, 'x value').inputValue()).toBe('0.5');

    await choose(page, 'Sampler coordinates', 'texels');
    await choose(page, 'Level of detail', 'LOD');
    await enter(page, 'lod value', '1');
    for (const axis of ['x', 'y']) await enter(page, `${axis} value`, '2.3');
    const board = page.locator('.board').first();
    const point = await boxOf(board.locator('.point'));
    const taps = await Promise.all((await board.locator('.tap').all()).map(boxOf));
    expect(point.left).toBeGreaterThan(taps[0].left);
    expect(point.bottom).toBeLessThan(taps[3].bottom);
    for (const weight of await Promise.all((await board.locator('.weight').all()).map(boxOf))) {
      expect(weight.bottom - weight.top).toBeGreaterThan(12);
      expect(weight.bottom < point.top || weight.top > point.bottom).toBe(true);
    }
  });

  it('run every case of a query on Enter, and keep the report if the next is mistyped', async () => {
    const { page } = session();
    await follow(page, '#/conformance');
    await page.getByRole('checkbox', { name: 'gl' }).waitFor();
    await field(page, 'Queries').fill('');
    await page.locator('.suites input').evaluateAll(async (boxes: HTMLInputElement[]) => {
      for (const box of boxes) await Promise.resolve(box.click());
    });
    expect(await page.getByRole('checkbox', { checked: true }).count()).toBe(0);
    const cases = [...selectCases(IMAGE_SUITES, { queries: QUERY.replace(', ', ',').split(' ') }).cases].length;
    const tally = (): Promise<string> => page.locator('.cts-results[aria-busy=false] strong').innerText();
    await enter(page, 'Queries', QUERY);
    await eventually(tally).toBe(`${cases} of ${cases} cases`);
    await page.locator('.matrix button').first().click();
    await page.locator('.cts-case').waitFor();

    await enter(page, 'Queries', 'fil:*');
    expect(await page.getByRole('alert').innerText()).toContain('fil');
    expect(await tally()).toBe(`${cases} of ${cases} cases`);
    await field(page, 'Queries').fill(QUERY);
    await button(page, 'Run the suites').dblclick();
    await page.locator('.cts-case').waitFor({ state: 'detached' });
    await eventually(tally).toBe(`${cases} of ${cases} cases`);
  });
}
