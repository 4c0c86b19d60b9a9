/** What Save, Export, Share and a trace say of a result. */
import { decodeImage } from '@texelcl/image-io';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { expect, it } from 'vitest';
import { AT, COPY, filter, solid } from './kernels';
import { follow, replaceSource, settled, shownColour } from './site';
import {
  button,
  downloaded,
  enter,
  eventually,
  field,
  numbersIn,
  open,
  positionOf,
  RGBA8,
  type Session,
  saved,
  sharedLink,
  showPanel,
} from './user';

/** Level 0 is written by the work-item at each position, and level 1 by the one at the far corner of its four. */
const LEVELS = `kernel void levels(write_only image3d_t volume) {
  const int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  write_imagef(volume, p, 0.2f);
  if (p.x & p.y & p.z & 1) write_imagef(volume, p / 2, 1, 0.4f);
}`;

async function openLevels(page: Page): Promise<void> {
  await open(page, LEVELS);
  await enter(page, 'volume size', '12x8x4');
  await field(page, 'volume mipmaps').check();
  await settled(page);
}

async function lossesAs(page: Page, fileType: string): Promise<string> {
  await settled(page);
  await button(page, 'Save').click();
  await field(page, 'Type of file').selectOption(fileType);
  const said = await page.locator('.losses[aria-busy=false]').innerText();
  await page.keyboard.press('Escape');
  return said;
}

async function clickPixel(page: Page, texel: number[], size: number[]): Promise<void> {
  await settled(page);
  await field(page, 'Result').click({ position: await positionOf(page, texel, size) });
}

const traceHeading = (page: Page): Promise<string> => page.locator('.accesses > p').innerText();

export function resultTests(session: () => Session): void {
  it('say what a type of file loses, and save the level on show', async () => {
    const { page } = session();
    await open(page, filter('bright', '(float4)(3.0f)'), await solid([0, 0, 0]));
    await field(page, 'dst format').selectOption('RGBA/FLOAT');
    expect(await lossesAs(page, 'png')).toContain('PNG cannot hold this image');
    expect(await lossesAs(page, 'exr')).toContain('saved as they are');
    expect((await decodeImage(await saved(page, 'png8'), 'dst.png')).descriptor.format).toEqual(RGBA8);
    await replaceSource(page, filter('bright', '(int4)(-90)').replace('write_imagef', 'write_imagei'));
    await field(page, 'dst format').selectOption('RGBA/SIGNED_INT8');
    expect(await lossesAs(page, 'png')).toContain('PNG cannot hold this image');

    await openLevels(page);
    await field(page, 'Mip level').fill('1');
    const { descriptor, data } = await decodeImage(await saved(page, 'png'), 'volume.png');
    expect([descriptor.width, descriptor.height, data[0]]).toEqual([6, 4, 102]);
  });

  it('are exported with the picture on show, and while the source has an error', async () => {
    const { page } = session();
    const exported = async (): Promise<Record<string, Uint8Array>> => {
      await settled(page);
      await button(page, 'Export').click();
      const archive = await downloaded(page, page.getByRole('button', { name: /^Download .*zip/ }));
      await page.keyboard.press('Escape');
      return unzipSync(archive);
    };
    const source = `${COPY}kernel void corner(read_only image2d_t src, global float *out) { *out = read_imagef(src, (int2)0).x; }`;
    const title = await open(page, source, await solid([0, 0, 0]));
    await button(page, 'Add a step after this').click();
    const { images, buffers } = JSON.parse(strFromU8((await exported())['job.json']));
    expect([images.dst.output, buffers.out.output]).toEqual(['out/dst.png', 'out/out.raw']);
    await replaceSource(page, `${source} typo`);
    expect(strFromU8((await exported())[`${title}.cl`])).toBe(`${source} typo`);
  });

  it('are traced with digits enough to add up', async () => {
    const { page } = session();
    const source = `kernel void fill(write_only image2d_t dst) {
      write_imagef(dst, ${AT}, (float4)(0.00123f * (1 + get_global_id(0)), 12345.678f, 1.00004f, 1.0f));
    }
    kernel void blend(read_only image2d_t src, write_only image2d_t dst) {
      const sampler_t linear = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP_TO_EDGE;
      write_imagef(dst, ${AT}, read_imagef(src, linear, (float2)(0.83f, 0.9f)));
    }`;
    await open(page, source);
    await enter(page, 'dst size', '12x8');
    await field(page, 'dst format').selectOption('RGBA/FLOAT');
    await button(page, 'Add a step after this').click();
    await clickPixel(page, [2, 2], [12, 8]);
    await field(page, 'Texels and weights').waitFor();
    const rows = (await field(page, 'Texels and weights').locator('tbody tr').allInnerTexts()).map(numbersIn);
    const [result] = numbersIn(await field(page, 'Explanation').locator('dd').first().innerText());
    expect(rows[0].slice(2, 5)).toEqual([0.00123, 12345.678, 1.00004]);
    expect(rows.reduce((sum, [, , red, , , , percent]) => sum + (red * percent) / 100, 0)).toBeCloseTo(result, 8);
    expect(result).toBeCloseTo(0.00123 * 1.33, 8);
  });

  it('are traced at the level and slice on show, and read out on the side that is pointed at', async () => {
    const { page } = session();
    await openLevels(page);
    await clickPixel(page, [4, 2], [12, 8]);
    await eventually(() => traceHeading(page)).toContain('Work-item (4, 2, 0)');
    await field(page, 'Slice').fill('1');
    await eventually(() => traceHeading(page)).toContain('Work-item (4, 2, 1)');
    await field(page, 'Mip level').fill('1');
    await eventually(() => traceHeading(page)).toMatch(/Work-item \(5, 3, 3\).* \(2, 1\) of slice 1 at level 1/);

    await open(page, filter('invert', '1 - c'), await solid([255, 0, 0]));
    await button(page, 'Before / after').click();
    await field(page, 'Before and after').waitFor();
    for (const [x, readout] of [
      [0, /^src 0, 0\s+1\s+0\s+0\s+1$/],
      [3, /^dst 3, 0\s+0\s+1\s+1\s+0$/],
    ] as const) {
      await field(page, 'Result').hover({ position: await positionOf(page, [x, 0], [4, 2]) });
      await eventually(() => field(page, 'Texel').innerText()).toMatch(readout);
    }
  });

  it('are traced to the work-item that wrote the pixel, which stays picked when an argument changes', async () => {
    const { page } = session();
    await open(
      page,
      `kernel void blocks(write_only image2d_t dst, float level) {
         for (int i = 0; i < 4; i++) write_imagef(dst, 2 * ${AT} + (int2)(i & 1, i >> 1), level);
       }`,
    );
    await enter(page, 'dst size', '12x8');
    await enter(page, 'Global size', '6x4');
    await clickPixel(page, [9, 6], [12, 8]);
    await eventually(() => traceHeading(page)).toContain('Work-item (4, 3) of blocks writes (9, 6)');
    await showPanel(page, 'Arguments');
    await enter(page, 'level value', '0.25');
    await settled(page);
    await showPanel(page, 'Pixel');
    await eventually(() => field(page, 'Explanation').innerText()).toContain('(0.25, 0.25, 0.25, 0.25)');
    expect(await traceHeading(page)).toContain('writes (9, 6)');
  });

  it('of a live project are shared at the paused frame, and a trace pauses that project alone', async () => {
    const { page } = session();
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    const live = filter('clock', '(float4)(fmin(time, 1.0f))', ', float time');
    await open(page, filter('clock', 'c'), await solid([0, 0, 0]));
    await replaceSource(page, live);
    await page.waitForFunction(
      `(canvas => canvas.getContext('2d').getImageData(canvas.width / 2 + 8, canvas.height / 2 + 8, 1, 1).data[0] > 20)(document.querySelector('canvas'))`,
    );
    await field(page, 'Result').click();
    const paused = await shownColour(page);
    const link = await sharedLink(page);

    await follow(page, '#/example/kaleidoscope');
    await button(page, 'Pause').waitFor();
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await follow(page, link);
    await eventually(() => field(page, 'src source').inputValue()).toBe('image.png');
    await field(page, 'src source').selectOption('pattern');
    expect(await shownColour(page)).toEqual(paused);
  });

  it('of the WebGL scene are saved as pictures the right way up', async () => {
    const { page } = session();
    await open(page, COPY);
    await field(page, 'src source').selectOption('scene.color');
    const bottomUp = await saved(page);
    const { data } = await decodeImage(await saved(page, 'png'), 'dst.png');
    const rowBytes = 4 * 640;
    expect([...data.subarray(0, rowBytes)]).toEqual([...bottomUp.subarray(-rowBytes)]);
    expect([...data.subarray(0, rowBytes)]).not.toEqual([...bottomUp.subarray(0, rowBytes)]);
  });
}
