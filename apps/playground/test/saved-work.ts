/** Projects as documents: tabs, pictures, links, damage, the list, and what the released version saved. */
import type { Browser } from 'playwright-core';
import { expect, it } from 'vitest';
import { COPY, filter, solid } from './kernels';
import { RELEASED, RELEASED_COLOURS, RELEASED_TITLES, STORE_RELEASED_WORK } from './released';
import { dropFiles, follow, openTab, replaceSource, settled, shownColour, visit } from './site';
import {
  button,
  enter,
  eventually,
  field,
  inputFile,
  linkTo,
  messages,
  open,
  openSaved,
  type Session,
  sourceText,
} from './user';

const RED = [255, 0, 0];
const BLUE = [0, 0, 255];

export function savedWorkTests(session: () => Session): void {
  it('keeps each tab’s project over a reload, whatever the other tab opens', async () => {
    const { page } = session();
    const { page: other } = await openTab(page.context(), new URL('#/gallery', page.url()).href);
    const first = await open(page, '// X');
    await follow(page, '#/gallery');
    await page.getByRole('link', { name: 'New kernel' }).click();
    await eventually(() => sourceText(page)).toContain('Paste your own kernel');
    await replaceSource(page, '// Y');
    await other.getByRole('heading', { name: 'Glowing edges' }).click();
    await Promise.all([page.reload(), other.reload()]);
    await eventually(() => sourceText(page)).toBe('// Y');
    expect(await field(other, 'Title').inputValue()).toBe('Glowing edges');
    await other.close();
    await openSaved(page, first);
    expect(await sourceText(page)).toBe('// X');
  });

  it('gives each project its own image.png, and asks before it forgets one', async () => {
    const { page } = session();
    const first = await open(page, COPY, await solid(RED));
    await open(page, COPY);
    await dropFiles(page, { 'image.png': await solid(BLUE) }, 'paste');
    await eventually(() => shownColour(page)).toEqual(BLUE);
    page.once('dialog', (question) => question.accept());
    await button(page, 'Forget this picture').click();
    await eventually(() => inputFile(page)).toBe('landscape.jpg');
    await openSaved(page, first);
    expect(await shownColour(page)).toEqual(RED);
  });

  it('keeps a project however many links are viewed, and lists none of them', async () => {
    const { page } = session();
    const title = await open(page, '// mine');
    const job = { version: 1, program: 'a.cl', steps: [{}] };
    for (let link = 0; link < 9; link++) {
      await follow(page, linkTo({ version: 1, title: `Link ${link}`, files: [{ name: 'a.cl', text: '' }], job }));
    }
    await eventually(() => field(page, 'Title').inputValue()).toBe('Link 8');
    await openSaved(page, title);
    expect(await sourceText(page)).toBe('// mine');
    await follow(page, '#/gallery');
    expect(await field(page, 'Your projects').innerText()).not.toContain('Link');
  });

  it('lists a damaged project as such, and goes on saving the others', async () => {
    const { page } = session();
    const title = await open(page, '// sound');
    await page.evaluate(`new Promise((resolve) => {
      indexedDB.open('texelcl').onsuccess = ({ target: { result } }) => {
        const record = { version: 2, id: 'broken', modified: 1, project: { title: 'Broken', files: 7 } };
        result.transaction('projects', 'readwrite').objectStore('projects').put(record).onsuccess = () => resolve();
      };
    })`);
    await replaceSource(page, '// still sound');
    await follow(page, '#/gallery');
    await page.getByText('Damaged: ').waitFor();
    await openSaved(page, title);
    expect(await sourceText(page)).toBe('// still sound');
  });

  it('keeps a title as it is typed, and lists it with a date and a picture to rename, duplicate and delete', async () => {
    const { page } = session();
    await open(page, filter('tint', 'c'), await solid(RED));
    await field(page, 'Title').fill('Размытие');
    await page.reload();
    expect(await shownColour(page)).toEqual(RED);
    await button(page, 'Export').click();
    await button(page, 'Download размытие.zip').waitFor();
    await page.keyboard.press('Escape');

    await follow(page, '#/gallery');
    const card = page.locator('.projects li').first();
    await card.locator('img').waitFor();
    expect(await card.innerText()).toMatch(new RegExp(`Размытие.*${new Date().getFullYear()}.*tint`, 's'));
    await button(page, 'Duplicate Размытие').click();
    await button(page, 'Rename Размытие (copy)').click();
    await enter(page, 'New title', 'Twin');
    await button(page, 'Delete Размытие').click();
    await button(page, 'Delete').click();
    await button(page, 'Размытие').waitFor({ state: 'detached' });
    await openSaved(page, 'Twin');
    expect(await shownColour(page)).toEqual(RED);
  });

  it('opens the work and the links of version 1', async () => {
    const home = new URL('.', session().page.url()).href;
    const earlier = await visit(session().page.context().browser() as Browser, `${home}icon.svg`);
    await earlier.page.evaluate(STORE_RELEASED_WORK);
    const { page, errors } = await openTab(earlier.page.context(), home);
    expect(await shownColour(page)).toEqual(RELEASED_COLOURS.raw);
    await follow(page, '#/gallery');
    await eventually(() => page.locator('.projects .name').allInnerTexts()).toEqual(RELEASED_TITLES);
    await openSaved(page, 'Doubled');
    expect(await shownColour(page)).toEqual(RELEASED_COLOURS.Doubled);

    await follow(page, RELEASED.links.histogram);
    await eventually(() => field(page, 'strength value').inputValue()).toBe('0.25');
    expect(await settled(page)).toBe('finished');
    await follow(page, RELEASED.links.doubled);
    await eventually(() => messages(page)).toContain("no file 'two.png'; drop it here");
    await dropFiles(page, { 'two.png': await solid([1, 2, 3]) });
    await eventually(() => shownColour(page)).toEqual([2, 4, 6]);
    expect(errors).toEqual([]);
    await page.context().close();
  });
}
