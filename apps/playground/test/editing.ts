/** The editor and the arguments. */
import { parseSampler } from '@texelcl/formats';
import { encodeImage } from '@texelcl/image-io';
import { isLegalRead, PRECISION, readImage } from '@texelcl/sampler-reference';
import { expect, it } from 'vitest';
import { dropFiles, replaceSource, settled } from './site';
import {
  begin,
  button,
  choose,
  cursorLine,
  enter,
  eventually,
  expectNear,
  field,
  PICTURE,
  type Session,
  SHIFT,
  saved,
  savedFloats,
  sourceText,
} from './user';

export function editingTests(session: () => Session): void {
  it('makes controls from a pasted signature, and runs with what they say', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    await field(page, 'dst format').selectOption('RGBA/FLOAT');
    await choose(page, 'how filter', 'linear');
    await field(page, 'how addressing').selectOption('clamp');
    await field(page, 'by.x').fill('0.25');
    await enter(page, 'by.y value', '-0.75');
    const pixels = await savedFloats(page);
    expect(pixels).toHaveLength(4 * 12 * 8);
    for (let i = 0; i < 12 * 8; i++) {
      const read = { coord: [(i % 12) + 0.25, Math.floor(i / 12) - 0.75], sampler: parseSampler('clamp,linear') };
      expect(isLegalRead(PICTURE, read, pixels.subarray(4 * i, 4 * i + 4), PRECISION.hardware), `pixel ${i}`).toBe(
        true,
      );
    }
    expect(await field(page, 'Time per run').innerText()).toMatch(/^\d[\d.]* ms$/);
  });

  it('passes structs, enums, buffers and local memory, and shows what a buffer holds', async () => {
    const { page } = session();
    await begin(
      page,
      `typedef enum { ADD, NEGATE } Mode;
       typedef struct { int2 terms; Mode mode; } Sum;
       kernel void sums(read_only image2d_t src, Sum sum, constant int *table, global int *out, local int *scratch, int width) {
         const int i = get_global_id(0);
         scratch[i] = sum.terms.x + sum.terms.y * table[i] + width;
         out[i] = sum.mode == NEGATE ? -scratch[i] : scratch[i];
       }`,
    );
    await enter(page, 'out count', '3');
    await enter(page, 'table values', '1, 2 3');
    await enter(page, 'sum.terms.x value', '100');
    await enter(page, 'sum.terms.y value', '1000');
    await field(page, 'sum.mode').selectOption({ label: 'NEGATE' });
    await eventually(() => page.locator('[data-buffer=out]').innerText()).toBe('-1112, -2112, -3112');
  });

  it('marks an error where it is typed, keeps the last picture, and loses no setting', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    await enter(page, 'by.x value', '3');
    await replaceSource(page, SHIFT.replace('read_imagef', 'read_imgef'));
    expect(await settled(page)).toBe('errors');
    expect(await page.locator('.cm-lintRange-error').allInnerTexts()).toEqual(['read_imgef']);
    expect(await field(page, 'Result').isVisible()).toBe(true);
    await button(page, 'starter.cl:4').click();
    expect(await cursorLine(page)).toBe('4');
    await replaceSource(page, SHIFT.replaceAll('by', 'b'));
    await settled(page);
    await replaceSource(page, SHIFT);
    await settled(page);
    expect(await field(page, 'by.x value').inputValue()).toBe('3');
  });

  it('highlights OpenCL C and completes a built-in, with its signatures', async () => {
    const { page } = session();
    await replaceSource(page, `${SHIFT}\n`);
    expect(await page.locator('.code-type').allInnerTexts()).toContain('image2d_t');
    await page.keyboard.type('get_image_wi');
    await eventually(() => page.locator('.cm-completionInfo').innerText()).toMatch(/int get_image_width\(.*image2d_t/);
    await page.getByRole('option', { name: 'get_image_width' }).click();
    expect(await sourceText(page)).toBe(`${SHIFT}\nget_image_width`);
  });

  it('includes a file that is added, and shows the WGSL', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    await button(page, 'Add a file').click();
    await enter(page, 'File name', 'tint.h');
    await replaceSource(page, '#define TINT (float4)(0.25f, 0.5f, 0.75f, 1.0f)');
    await page.getByRole('tab', { name: 'starter.cl' }).click();
    await replaceSource(
      page,
      '#include "tint.h"\nkernel void tint(read_only image2d_t src, write_only image2d_t dst) {\n  write_imagef(dst, (int2)(get_global_id(0), get_global_id(1)), TINT);\n}',
    );
    expectNear((await saved(page)).subarray(-4), [63.75, 127.5, 191.25, 255], 0.6);
    await button(page, 'WGSL').click();
    await eventually(() => field(page, 'Generated WGSL').innerText()).toMatch(/texture_storage_2d<rgba8unorm/);
    await button(page, 'WGSL').click();
  });

  it('chains a second step to the first', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    await enter(page, 'by.y value', '0');
    await button(page, 'Add a step after this').click();
    await enter(page, 'by.x value', '2');
    expectNear(
      (await saved(page)).subarray(0, 4),
      readImage(PICTURE, { coord: [3, 1] }).map((value) => 255 * value),
      0.01,
    );
  });

  it('takes a pasted picture, and dropped source as Windows saves it', async () => {
    const { page } = session();
    const text = `\uFEFF${SHIFT.replaceAll('\n', '\r\n')}`;
    await dropFiles(page, { 'My Kernel.CL': text });
    await eventually(() => sourceText(page)).toBe(SHIFT);
    await settled(page);
    await dropFiles(page, { 'Pasted.PNG': await encodeImage(PICTURE, 'pasted.png') }, 'paste');
    await eventually(() => field(page, 'src source').inputValue()).toBe('Pasted.PNG');
    await enter(page, 'by.x value', '0');
    await enter(page, 'by.y value', '0');
    expect(await saved(page)).toEqual(PICTURE.data);
  });

  it('links printf output and the checker’s reports to their lines', async () => {
    const { page, device } = session();
    await begin(
      page,
      `kernel void talk(read_only image2d_t src, write_only image2d_t dst) {
         const int2 p = (int2)(get_global_id(0), get_global_id(1));
         if (p.x == 5 && p.y == 2) printf("<b>%d</b>\\n", p.x * p.y);
         write_imagef(dst, p, read_imagef(src, p + 1));
       }`,
    );
    expect(await page.locator('.message samp').allInnerTexts()).toEqual(['<b>10</b>']);
    await button(page, 'starter.cl:3').click();
    expect(await cursorLine(page)).toBe('3');
    await button(page, 'Check').click();
    await eventually(() => page.locator('.messages ul').innerText()).toMatch(/image-read-outside, 19 times/);
    await button(page, 'starter.cl:4').click();
    expect(await cursorLine(page)).toBe('4');
    await button(page, 'Check').click();
    expect(await page.getByRole('radio', { name: device }).isChecked()).toBe(true);
  });

  it('stops a kernel that never ends on the CPU, by Stop or by an edit', async () => {
    const { page, device } = session();
    await begin(page, SHIFT);
    await choose(page, 'Device', 'CPU');
    const endless =
      'kernel void spin(read_only image2d_t src, volatile global int *flag) { while (!flag[0]) flag[1]++; }';
    await replaceSource(page, endless);
    await button(page, 'Stop').click();
    expect(await settled(page)).toBe('stopped');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await button(page, 'Stop').waitFor();
    await replaceSource(page, SHIFT);
    expect(await settled(page)).toBe('finished');
    await choose(page, 'Device', device);
  });
}
