import { fileURLToPath } from 'node:url';
import { type BrowserPage, chromium, describeWith, openPage } from '@texelcl/test-support';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const RGBA8 = { order: 'RGBA', type: 'UNORM_INT8' };
const PIXELS = [255, 0, 0, 255, 0, 128, 0, 255, 1, 2, 3, 255, 200, 100, 50, 255];
const YUV = [0, 16, 99, 235, 255, 1, 2, 3, 10, 240, 128, 20];

describeWith(chromium, 'web sources', () => {
  let tab: BrowserPage;
  beforeAll(async () => {
    tab = await openPage({ entry: fileURLToPath(new URL('web-page.ts', import.meta.url)) });
  });
  afterAll(() => tab?.close());

  describe.each(['cpu', 'webgpu'])('on %s', (device) => {
    it.each(['canvas', 'ImageBitmap', 'VideoFrame'])('fill an image from a %s', async (kind) => {
      expect(await tab.call('upload', device, kind, PIXELS)).toEqual(PIXELS);
    });

    // A video of a canvas is in limited-range YUV with halved chroma, which keeps only greys, and those within 2.
    it('fill an image from a video', async () => {
      const greys = [0, 90, 170, 255].flatMap((grey) => [grey, grey, grey, 255]);
      const bytes = await tab.call<number[]>('upload', device, 'video', greys);
      expect(Math.max(...greys.map((value, i) => Math.abs(value - bytes[i])))).toBeLessThanOrEqual(2);
    });

    it('keep the codes in an sRGB image, in its own channel order', async () => {
      const bytes = await tab.call<number[]>('upload', device, 'canvas', PIXELS, {
        order: 'sBGRA',
        type: 'UNORM_INT8',
      });
      expect(bytes.slice(12)).toEqual([50, 100, 200, 255]);
    });

    it.each(['canvas', 'ImageBitmap', 'VideoFrame'])('show an image as a %s', async (kind) => {
      expect(await tab.call('show', device, kind, PIXELS, RGBA8)).toEqual(PIXELS);
    });

    it('show an integer image that has no alpha as opaque', async () => {
      const shown = await tab.call<number[]>('show', device, 'ImageBitmap', [9, 0, 0, 0], {
        order: 'R',
        type: 'UNSIGNED_INT8',
      });
      expect(shown.slice(0, 4)).toEqual([9, 0, 0, 255]);
    });

    it.each([
      ['NV12', [['RG', 2, 1, 10, 240, 128, 20]]],
      [
        'I420',
        [
          ['R', 2, 1, 10, 240],
          ['R', 2, 1, 128, 20],
        ],
      ],
    ])('take an %s frame in and out plane by plane, untouched', async (format, chroma) => {
      const planes = [['R', 4, 2, ...YUV.slice(0, 8)], ...chroma];
      expect(await tab.call('throughPlanes', device, format, YUV)).toEqual({ planes, back: YUV });
    });

    it('refuse a source of another size, an empty one, and missing planes', async () => {
      expect(await tab.call('misuse', device)).toEqual([
        'CL_INVALID_VALUE: the source is 2x2, and the image 3x2',
        'CL_INVALID_VALUE: the source has no pixels: it is empty, closed or not loaded yet',
        'CL_INVALID_VALUE: the planes of this NV12 frame are 3x2 R/UNORM_INT8, 2x1 RG/UNORM_INT8, not 3x2 R/UNORM_INT8',
      ]);
    });
  });
});
