/** The sampler lab, the conformance page and the live examples. */
import { parseReport } from '@texelcl/cts-runner';
import { parseFormat, parseSampler } from '@texelcl/formats';
import { type ImageRead, readImage } from '@texelcl/sampler-reference';
import { expect, it } from 'vitest';
import { labImage } from '../src/pages/lab-image';
import { follow, replaceSource, settled } from './site';
import {
  button,
  choose,
  downloaded,
  enter,
  eventually,
  expectNear,
  field,
  numbersIn,
  type Session,
  saved,
} from './user';

export function pageTests(session: () => Session): void {
  it('sets the device’s answer beside the reference’s in the sampler lab', async () => {
    const { page, device } = session();
    await page.getByRole('link', { name: 'Sampler lab' }).click();
    const expectRead = async (format: string, read: ImageRead): Promise<void> => {
      await page.locator('[aria-label=Answers][aria-busy=false]').waitFor();
      const column = async (index: number): Promise<number[]> =>
        (await field(page, 'Reference and device').locator(`tbody td:nth-child(${index})`).allInnerTexts()).map(Number);
      const expected = readImage(labImage(parseFormat(format)), read);
      expectNear(await column(2), expected, 1e-5);
      // A GPU's filter weights have eight bits.
      expectNear(await column(3), expected, 2 ** -7);
      expect(await page.locator('.verdict').innerText()).toMatch(/exact value|within what OpenCL allows/);
    };
    await page.locator('.board').waitFor();
    expect(await page.getByRole('radio', { name: device }).isChecked()).toBe(true);
    const box = await page.locator('.board').boundingBox();
    await page
      .locator('.board')
      .dragTo(page.locator('.board'), { targetPosition: { x: 20, y: (box?.height ?? 0) / 3 } });
    await page.locator('.board').press('ArrowDown');
    const coord = await Promise.all(
      ['x', 'y'].map(async (axis) => Number(await field(page, `${axis} value`).inputValue())),
    );
    expectNear(coord, [-0.2, 0.265], 0.02);
    await enter(page, 'y value', '0.27');
    coord[1] = 0.27;
    await expectRead('RGBA/UNORM_INT8', { coord, sampler: parseSampler('normalized,repeat,linear') });

    await field(page, 'Format').selectOption('sRGBA/UNORM_INT8');
    await field(page, 'Sampler addressing').selectOption('mirrored_repeat');
    const sampler = parseSampler('normalized,mirrored_repeat,linear,mip_linear');
    await choose(page, 'Level of detail', 'LOD');
    await field(page, 'lod').fill('1.25');
    await expectRead('sRGBA/UNORM_INT8', { coord, sampler, lod: 1.25 });
    expect(await page.locator('figcaption').allInnerTexts()).toEqual([
      expect.stringContaining('level 1, 75%'),
      expect.stringContaining('level 2, 25%'),
    ]);
    await choose(page, 'Level of detail', 'gradients');
    await enter(page, 'du/dx value', '0.4');
    await expectRead('sRGBA/UNORM_INT8', {
      coord,
      sampler,
      gradients: [
        [0.4, 0.05],
        [-0.03, 0.15],
      ],
    });
    await field(page, 'Format').selectOption('RGBA/UNSIGNED_INT8');
    await eventually(() => page.locator('.verdict').innerText()).toContain('undefined');
  });

  it('runs conformance suites, GL among them, into a matrix and a report', async () => {
    const { page, device } = session();
    await page.getByRole('link', { name: 'Conformance' }).click();
    await page.getByRole('checkbox', { name: 'gl' }).waitFor();
    await enter(
      page,
      'Queries',
      'fill:*:format=RGBA/FLOAT samplerless:*:format=RGBA/UNORM_INT8 gl:renderbuffer_read:internal=RGBA8',
    );
    const report = parseReport(new TextDecoder().decode(await downloaded(page, button(page, 'Save JSON'))), 'report');
    expect(report.device.backend).toBe(device.toLowerCase());
    expect(report.unmatched).toEqual([]);
    expect(report.results.filter(({ status }) => status !== 'pass' && status !== 'skip')).toEqual([]);
    expect(numbersIn(await page.locator('.cts-results strong').innerText())).toEqual([
      report.selected,
      report.selected,
    ]);
    await button(page, 'any, gl: pass').click();
    expect(await page.locator('.cts-case').innerText()).toContain('gl:');
    expect(new TextDecoder().decode(await downloaded(page, button(page, 'Save HTML')))).toContain('RGBA/FLOAT');

    await field(page, 'Queries').fill('');
    await button(page, 'Run the suites').click();
    await eventually(() => field(page, 'Progress').evaluate((bar: HTMLProgressElement) => bar.value)).toBeGreaterThan(
      0,
    );
    await button(page, 'Stop').click();
    await eventually(() => page.locator('.cts-results strong').innerText()).toContain('stopped');
  });

  it('filters generated video plane by plane, plays it, and takes the camera', async () => {
    const { page } = session();
    await follow(page, '#/example/video');
    expect(await settled(page)).toBe('finished');
    await replaceSource(
      page,
      `kernel void copy(read_only image2d_t luma, read_only image2d_t chroma, write_only image2d_t dst) {
         const int2 p = (int2)(get_global_id(0), get_global_id(1));
         write_imagef(dst, p, (float4)(read_imagef(luma, p).x, read_imagef(chroma, p / 2).xy, 1.0f));
       }`,
    );
    const mean = (pixels: Uint8Array, channel: number): number =>
      pixels.reduce((sum, code, i) => sum + (i % 4 === channel ? code : 0), 0) / (pixels.length / 4);
    const first = await saved(page);
    // The sample is a pink sunset, so its V is above neutral. Chromium's test camera is green, so its V is below.
    expect(mean(first, 2)).toBeGreaterThan(132);
    const shown = (): Promise<string> =>
      field(page, 'Result').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL('image/jpeg', 0.1));
    const playOn = async (): Promise<void> => {
      for (let frames = 0; frames < 2; frames++) await eventually(shown).not.toBe(await shown());
      await page.getByRole('button', { name: /^(Pause|Stop)$/ }).dispatchEvent('click');
      if ((await settled(page)) === 'stopped') await field(page, 'OpenCL C source').press('Control+Enter');
    };
    await button(page, 'Play').click();
    await playOn();
    expect(Buffer.compare(await saved(page), first)).not.toBe(0);
    await button(page, 'Use the camera').first().click();
    await page.getByRole('button', { name: 'Use the camera', pressed: true }).first().waitFor();
    await playOn();
    expect(mean(await saved(page), 2)).toBeLessThan(110);
  });

  it('reads the WebGL scene’s colour and depth', async () => {
    const { page } = session();
    await follow(page, '#/example/scene');
    const result = await saved(page);
    await field(page, 'Image shown').selectOption('color');
    const color = await saved(page);
    const [left, right] = [100, 500].map((x) =>
      [result, color].map((pixels) => [...pixels.subarray(4 * (640 * 90 + x)).subarray(0, 80)]),
    );
    // Left of its split the kernel copies the frame.
    expect(left[0]).toEqual(left[1]);
    expect(right[0]).not.toEqual(right[1]);
    await field(page, 'Image shown').selectOption('depth');
    const depths = new Float32Array((await saved(page)).buffer);
    expect(depths[320]).toBeGreaterThan(0);
    expect(depths[320]).toBeLessThan(depths[640 * 359 + 320]);
  });
}
