/** A phone, and the keyboard's focus. */
import type { Locator } from 'playwright-core';
import { afterAll, expect, it } from 'vitest';
import { follow, settled } from './site';
import { button, enter, eventually, field, type Session } from './user';

/** Whether all of it is in the window, and nothing cuts it off. */
function isInView(locator: Locator): Promise<boolean> {
  return locator.evaluate(
    (element) =>
      new Promise<boolean>((resolve) =>
        new IntersectionObserver(([{ intersectionRatio }]) => resolve(intersectionRatio > 0.99)).observe(element),
      ),
  );
}

export function smallScreenTests(session: () => Session): void {
  afterAll(() => session().page.setViewportSize({ width: 1440, height: 900 }));

  it('open an example from the keyboard with the focus on it, and name it in the tab', async () => {
    const { page } = session();
    await follow(page, '#/gallery');
    await eventually(() => page.title()).toBe('Gallery · texelcl');
    await page.getByRole('link', { name: 'Glowing edges' }).press('Enter');
    await eventually(() => page.title()).toBe('Glowing edges · texelcl');
    await eventually(() => page.evaluate('document.activeElement.ariaLabel')).toBe('Editor');
  });

  it('show the picture and the code together, and cut nothing off', async () => {
    const { page } = session();
    await page.setViewportSize({ width: 390, height: 844 });
    await follow(page, '#/gallery');
    await page.getByRole('heading', { name: 'Colour grade' }).click();
    await settled(page);
    expect(await isInView(field(page, 'Result'))).toBe(true);
    expect(await isInView(page.locator('.cm-editor'))).toBe(true);
    expect((await page.locator('.cm-editor').boundingBox())?.height).toBeGreaterThan(200);

    await button(page, 'Export').click();
    expect((await page.getByText('The archive also has').boundingBox())?.width).toBeGreaterThan(250);
    await page.keyboard.press('Escape');
    await page.setViewportSize({ width: 320, height: 568 });
    expect(await isInView(page.getByRole('tab', { name: 'Pixel' }))).toBe(true);

    await follow(page, '#/conformance');
    const suites = ['fill', 'info', 'map', 'transfer', 'kernel_query'];
    await enter(page, 'Queries', suites.map((suite) => `${suite}:*:format=RGBA/FLOAT,type=2d`).join(' '));
    await page.locator('.cts-results[aria-busy=false] thead th').nth(4).waitFor();
    const rowName = page.locator('.matrix tbody th').first();
    await rowName.scrollIntoViewIfNeeded();
    await page.locator('.matrix').evaluate((matrix) => matrix.scrollTo(1000, 0));
    expect(await page.locator('.matrix').evaluate((matrix) => matrix.scrollLeft)).toBeGreaterThan(0);
    expect(await isInView(rowName)).toBe(true);
  });
}
