/** A random session's tab, as a page in Chromium. */
import type { Page } from 'playwright-core';
import { solid } from './kernels';
import type { Shown, Tab } from './random-session';
import { dropFiles, follow, replaceSource, settled, shownColour } from './site';
import { button, enter, eventually, field, linkTo, open, showPanel, sourceText } from './user';

/** Reads each step's controls under Pipeline and Arguments. It is one script, since a step takes two clicks. */
const READ_JOB = `(async () => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const click = async (element) => {
    element.click();
    await new Promise((resolve) => setTimeout(resolve));
  };
  const showPipeline = () => click(all('[role=tab]').find((tab) => tab.textContent.startsWith('Pipeline')));
  await showPipeline();
  const steps = [];
  for (const index of all('.step-number').keys()) {
    const [input, kernel, output] = all('select', all('.pipeline ol > li')[index]).map(({ value }) => value);
    await click(all('.step-number')[index]);
    steps.push({ kernel, input, output, amount: Number(all('.scalars input.number')[0].value) });
    await showPipeline();
  }
  const sources = all('.pipeline ul > li').map((row) => [all('input', row)[0].value, /\\S+\\.png/.exec(row.textContent)?.[0]]);
  return { steps, files: Object.fromEntries(sources.filter(([, file]) => file)) };
})()`;

export function browserTab(page: Page): Tab {
  const acting =
    <Args extends unknown[]>(act: (...args: Args) => Promise<unknown>) =>
    async (...args: Args): Promise<void> => {
      await act(...args);
      await follow(page, '#/editor');
      await settled(page);
    };
  const stepRow = (step: number) => page.locator('.pipeline ol > li').nth(step);
  const cards = page.locator('.projects li');
  const inList = async (): Promise<number> => {
    await follow(page, '#/gallery');
    await page.locator('[aria-label="Your projects"][aria-busy=false]').waitFor({ state: 'attached' });
    return cards.count();
  };
  const files = async (): Promise<string[]> => Object.values((await page.evaluate<Shown>(READ_JOB)).files);
  return {
    source: () => sourceText(page),
    shown: () => page.evaluate<Shown>(READ_JOB),
    colour: () => shownColour(page),
    create: acting(async (source, colour) => {
      await showPanel(page, 'Arguments');
      await open(page, source, await solid(colour));
    }),
    type: acting((source) => replaceSource(page, source)),
    async paste(colour) {
      const before = await files();
      await dropFiles(page, { 'image.png': await solid(colour) }, 'paste');
      await eventually(files).not.toEqual(before);
      return (await files()).find((file) => !before.includes(file)) ?? '';
    },
    setAmount: acting(async (step, amount) => {
      await stepRow(step).locator('.step-number').click();
      await page.locator('.scalars input[type=range]').fill(String(amount));
    }),
    addStep: acting((after) => button(page, `Add a step after step ${after + 1}`).click()),
    removeStep: acting((step) => button(page, `Remove step ${step + 1}`).click()),
    setKernel: acting((step, kernel) => field(page, `Step ${step + 1} kernel`).selectOption(kernel)),
    rewire: acting((step, port, image) =>
      stepRow(step)
        .locator('.port select')
        .nth(port === 'input' ? 0 : 1)
        .selectOption(image),
    ),
    renameImage: acting((from, to) => enter(page, `Name of ${from}`, to)),
    reload: acting(async (lastWords) => {
      if (lastWords !== undefined) await replaceSource(page, lastWords);
      await page.reload();
    }),
    viewLink: acting(async () => {
      const job = { version: 1, program: 'a.cl', steps: [{}] };
      await follow(page, linkTo({ version: 1, title: 'A link', files: [{ name: 'a.cl', text: '' }], job }));
      await eventually(() => field(page, 'Title').inputValue()).toBe('A link');
    }),
    async countSaved() {
      const count = await inList();
      await follow(page, '#/editor');
      return count;
    },
    openSaved: acting(async (index) => {
      await inList();
      await cards.nth(index).locator('.name').click();
      await field(page, 'Title').waitFor();
    }),
    duplicateSaved: acting(async (index) => {
      const count = await inList();
      await cards
        .nth(index)
        .getByRole('button', { name: /^Duplicate/ })
        .click();
      await eventually(() => cards.count()).toBe(count + 1);
    }),
    deleteSaved: acting(async (index) => {
      const count = await inList();
      await cards
        .nth(index)
        .getByRole('button', { name: /^Delete/ })
        .click();
      await button(page, 'Delete').click();
      await eventually(() => cards.count()).toBe(count - 1);
    }),
  };
}
