/** Typing in the editor, and what is said below it. */
import { expect, it } from 'vitest';
import { replaceSource, settled } from './site';
import { button, enter, eventually, messages, open, type Session, sourceText } from './user';

export function messageTests(session: () => Session): void {
  it('takes Enter as a new line after a directive or a whole word, and as a completion after part of one', async () => {
    const { page } = session();
    await open(page, '');
    const typeLine = async (text: string): Promise<string> => {
      await replaceSource(page, text.slice(0, -2));
      await page.keyboard.type(text.slice(-2));
      if (!text.startsWith('#')) await page.getByRole('listbox').waitFor();
      // The list takes 100 ms to appear, and then ignores Enter for 75.
      await page.waitForTimeout(300);
      await page.keyboard.press('Enter');
      return (await sourceText(page)).replace(/ +$/, '');
    };
    expect(await typeLine('get_image_wi')).toBe('get_image_width');
    for (const line of ['#pragma once', '#define FAST', '#ifdef FOO', '#else', 'else']) {
      expect(await typeLine(line)).toBe(`${line}\n`);
    }
  });

  it('gives no verdict while the checker is at work', async () => {
    const { page } = session();
    await open(
      page,
      `kernel void slow(read_only image2d_t src, global float *out) {
         for (int i = 0; i < 2000; i++) out[get_global_id(0)] += read_imagef(src, (int2)(i, 0)).x;
       }`,
    );
    await page.evaluate(`{
      const panel = document.querySelector('.messages [role=tabpanel]');
      window.said = [];
      new MutationObserver(() => said.push(panel.textContent)).observe(panel, { subtree: true, childList: true, characterData: true });
    }`);
    await button(page, 'Check').click();
    expect(await messages(page)).toContain('image-read-outside');
    const said = await page.evaluate<string>('said.join()');
    await button(page, 'Check').click();
    expect(said).toContain('Checking');
    expect(said).not.toContain('No undefined behaviour');
  });

  it('counts calls of printf, and joins those without a newline', async () => {
    const { page } = session();
    await open(page, 'kernel void talk(global int *out, int calls) { for (int i = 0; i < calls; i++) printf("."); }');
    await enter(page, 'Global size', '1');
    const badge = (): Promise<string> => page.getByRole('tab', { name: 'Output' }).locator('.badge').innerText();
    await enter(page, 'calls value', '500');
    await settled(page);
    expect(await badge()).toBe('500');
    expect(await page.locator('.message samp').allInnerTexts()).toEqual(['.'.repeat(500)]);
    await enter(page, 'calls value', '700');
    await eventually(badge).toBe('700');
    expect(await messages(page)).toContain('the first 500 of 700 calls');
  });
}
