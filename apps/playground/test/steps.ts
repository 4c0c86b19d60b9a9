/** Pipelines as the page shows them. `pipeline.test.ts` has the many cases. */
import { expect, it } from 'vitest';
import { ADD_ONE, PRIMARIES, SCALE_AND_LIFT, solid } from './kernels';
import { replaceSource, shownColour } from './site';
import { button, enter, eventually, field, messages, open, type Session, showPanel, sourceText } from './user';

export function stepTests(session: () => Session): void {
  it('follow a renamed kernel or output, keep their settings over an undo, and say what is missing', async () => {
    const { page } = session();
    await open(page, SCALE_AND_LIFT, await solid([200, 100, 0]));
    await enter(page, 'gain value', '0.5');
    await button(page, 'Add a step after this').click();
    await enter(page, 'bias value', '0.2');
    const renamed = SCALE_AND_LIFT.replace('scale', 'dim').replace(/dst(.*)dst/, 'half_way$1half_way');
    await replaceSource(page, renamed);
    expect(await shownColour(page)).toEqual([151, 101, 51]);

    await replaceSource(page, renamed.replace('lift', 'raise'));
    await eventually(() => field(page, 'Kernel').inputValue()).toBe('raise');
    await field(page, 'bias').fill('0.4');
    await field(page, 'OpenCL C source').press('Control+z');
    expect(await sourceText(page)).toContain('lift');
    expect(await shownColour(page)).toEqual([202, 152, 102]);
    await replaceSource(page, `// ${renamed}`);
    expect(await messages(page)).toMatch(/Step 1 runs '\w+', which is not in the source/);
  });

  it('are inserted, removed and rewired under Pipeline', async () => {
    const { page } = session();
    await open(page, PRIMARIES, await solid([0, 0, 0]));
    await showPanel(page, 'Pipeline');
    await button(page, 'Add a step after step 1').click();
    await field(page, 'Step 2 kernel').selectOption('blue');
    await button(page, 'Add a step after step 1').click();
    expect(await shownColour(page)).toEqual([255, 255, 255]);
    await button(page, 'Remove step 2').click();
    expect(await shownColour(page)).toEqual([255, 0, 255]);
    await field(page, 'Step 2 dst').selectOption(await field(page, 'Step 2 src').inputValue());
    expect(await messages(page)).toContain("Step 2 reads and writes 'dst' at once");
  });

  it('chain from buffer to buffer, and say which buffers they share', async () => {
    const { page } = session();
    await open(page, ADD_ONE);
    await enter(page, 'from values', '5, 6');
    await enter(page, 'to count', '2');
    await button(page, 'Add a step after this').click();
    await eventually(() => page.locator('[data-buffer=to]').innerText()).toBe('7, 8');
    expect(await page.locator('.sharing').innerText()).toBe('to is written by step 1; read by step 2');
  });
}
