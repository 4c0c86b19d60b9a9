/** The viewer, and what a click on a pixel shows. */
import { decodeImage } from '@texelcl/image-io';
import { readImage } from '@texelcl/sampler-reference';
import { expect, it } from 'vitest';
import { replaceSource, settled } from './site';
import {
  begin,
  button,
  choose,
  colorAt,
  cursorLine,
  enter,
  eventually,
  expectNear,
  field,
  numbersIn,
  PICTURE,
  positionOf,
  type Session,
  SHIFT,
  saved,
} from './user';

const codesAt = (x: number, y: number): number[] =>
  readImage(PICTURE, { coord: [x, y] }).map((value) => Math.round(255 * value));
const opaque = ([red, green, blue]: readonly number[]): number[] => [red, green, blue, 255];

export function viewingTests(session: () => Session): void {
  it('shows texels and their values, by channel and exposure, before and after', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    const position = await positionOf(page, [2, 3]);
    const codes = codesAt(3, 4);
    expect(await colorAt(page, position)).toEqual(opaque(codes));
    await field(page, 'Result').hover({ position });
    expectNear(numbersIn(await field(page, 'Texel').innerText()), [2, 3, ...codes.map((code) => code / 255)], 1e-4);

    await choose(page, 'Channels', 'A');
    await eventually(() => colorAt(page, position)).toEqual(opaque([codes[3], codes[3], codes[3]]));
    await choose(page, 'Channels', 'RGB');
    await field(page, 'Exposure').fill('1');
    await eventually(() => colorAt(page, position)).toEqual(opaque(codes.map((code) => Math.min(255, 2 * code))));
    await field(page, 'Exposure').fill('0');

    await button(page, 'Before / after').click();
    await eventually(() => colorAt(page, position)).toEqual(opaque(codesAt(2, 3)));
    await field(page, 'Before and after').press('Home');
    await eventually(() => colorAt(page, position)).toEqual(opaque(codes));
    const { data } = await decodeImage(await saved(page, 'png'), 'dst.png');
    expect([...data.subarray(0, 4)]).toEqual(codesAt(1, 1));
  });

  it('zooms about the pointer and pans with it', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    const position = await positionOf(page, [4, 3]);
    const texel = async (): Promise<number[]> => numbersIn(await field(page, 'Texel').innerText()).slice(0, 2);
    await field(page, 'Result').hover({ position });
    await page.mouse.wheel(0, -250);
    await page.mouse.wheel(0, -250);
    await eventually(() => field(page, 'Zoom').innerText()).toBe('12800%');
    await page.mouse.down();
    await field(page, 'Result').hover({ position: { x: position.x + 128, y: position.y } });
    await page.mouse.up();
    await field(page, 'Result').hover({ position });
    await eventually(texel).toEqual([3, 3]);
    await button(page, 'Fit').click();
    await field(page, 'Result').hover({ position });
    await eventually(texel).toEqual([4, 3]);
  });

  it('chooses a mip level, a slice and a layer, and marks NaN', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    await replaceSource(
      page,
      `kernel void planes(write_only image3d_t volume, write_only image2d_array_t layers) {
         const int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
         write_imagef(volume, p, (float4)(p.z / 5.0f));
         write_imagef(volume, p / 2, 1, (float4)(1.0f, 0.0f, 0.0f, 1.0f));
         write_imagef(layers, p, p.z == 2 && p.y < 6 ? NAN : 0.0f);
       }`,
    );
    await enter(page, 'volume size', '12x8x4');
    await field(page, 'volume mipmaps').check();
    await enter(page, 'layers size', '12 × 8 × 4');
    await field(page, 'layers format').selectOption('R/FLOAT');
    expect(await settled(page)).toBe('finished');
    const position = await positionOf(page, [4, 2]);
    await field(page, 'Slice').fill('3');
    await eventually(() => colorAt(page, position)).toEqual([153, 153, 153, 255]);
    await field(page, 'Mip level').fill('1');
    await eventually(() => field(page, 'Texel').innerText()).toMatch(/^6 × 4/);
    expect(await colorAt(page, { x: position.x, y: position.y - 10 })).not.toEqual([153, 153, 153, 255]);
    await field(page, 'Image shown').selectOption('layers');
    await field(page, 'Layer').fill('2');
    await page.getByText('NaN in 72 pixels').waitFor();
    await eventually(() => colorAt(page, position)).toEqual([255, 0, 255, 255]);
  });

  it('explains a clicked pixel: the line, the texels and their weights', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    await choose(page, 'how filter', 'linear');
    await enter(page, 'by.x value', '0.75');
    await settled(page);
    await field(page, 'Result').click({ position: await positionOf(page, [5, 2]) });
    await field(page, 'Texels read').waitFor();
    // The read is at (5.75, 3), which is a quarter of the way from texel 5 to 6, and half way from row 2 to 3.
    const rows = await field(page, 'Texels and weights').locator('tbody tr').allInnerTexts();
    const taps = [
      [5, 2, 37.5],
      [6, 2, 12.5],
      [5, 3, 37.5],
      [6, 3, 12.5],
    ];
    expectNear(
      rows.flatMap(numbersIn),
      taps.flatMap(([x, y, weight]) => [x, y, ...readImage(PICTURE, { coord: [x, y] }), weight]),
      1e-3,
    );
    expect(await field(page, 'Explanation').innerText()).toContain('read_imagef(src, how');
    expect(await cursorLine(page)).toBe('4');
    const drawn = await field(page, 'Texels read').evaluate((canvas: HTMLCanvasElement) => [
      ...(canvas.getContext('2d')?.getImageData(canvas.width / 2 - 28, canvas.height / 2 - 40, 1, 1).data ?? []),
    ]);
    expect(drawn).toEqual(opaque(codesAt(5, 2)));
  });

  it('works by keyboard alone, from the editor to a traced pixel', async () => {
    const { page } = session();
    await begin(page, SHIFT);
    const focused = (): Promise<string | null | undefined> =>
      page.evaluate(() => document.activeElement?.getAttribute('aria-label'));
    await page.keyboard.press('Escape');
    for (let presses = 0; presses < 20 && (await focused()) !== 'Result'; presses++) await page.keyboard.press('Tab');
    expect(await focused()).toBe('Result');
    for (const key of ['ArrowLeft', 'ArrowUp', '+', 'Enter']) await page.keyboard.press(key);
    await eventually(() => field(page, 'Reads and writes').innerText()).toMatch(
      /read src \(6, 4\)[\s\S]*write dst \(5, 3\)/,
    );
  });
}
