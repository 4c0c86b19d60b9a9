import { join } from 'node:path';
import { convertPixels, formatInfo, parseFormat } from '@texelcl/formats';
import {
  chromium,
  describeWith,
  expectMatch,
  firefox,
  lavapipe,
  longRun,
  openFirefoxPage,
  openPage,
  seededRandom,
} from '@texelcl/test-support';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Host } from './hosts';
import { fromJson, toJson } from './typed-json';

const [width, height] = [7, 5];

/** Opaque, because a 2D canvas premultiplies and so rounds the colours of any other pixel. */
function picture(seed: number) {
  return {
    width,
    height,
    pixels: seededRandom(seed)
      .bytes(4 * width * height)
      .map((byte, at) => (at % 4 === 3 ? 255 : byte)),
  };
}

/** The format under which a canvas's bytes have the image's values. */
function canvasFormat(name: string) {
  const { srgb, kind } = formatInfo(parseFormat(name));
  return parseFormat(srgb ? 'sRGBA/UNORM_INT8' : kind === 'f' ? 'RGBA/UNORM_INT8' : 'RGBA/UNSIGNED_INT8');
}

function expectWithinOneCode(got: Uint8Array, expected: Uint8Array) {
  expect(Math.max(...expected.map((byte, at) => Math.abs(byte - got[at])))).toBeLessThanOrEqual(1);
}

async function openInFirefox(): Promise<Host> {
  const { call, close } = await openFirefoxPage({
    entry: join(import.meta.dirname, 'web-page-by-json.ts'),
    isolated: true,
  });
  return { call: async (name, ...args) => fromJson(await call('call', name, toJson(args))), close };
}

describeWith(chromium, 'web sources in Chromium', () =>
  testSources(() => openPage({ entry: join(import.meta.dirname, 'web-page.ts'), isolated: true })),
);
describeWith([firefox, lavapipe, longRun], 'web sources in Firefox', () =>
  // Firefox itself rounds a translucent video frame's colours, when it draws one on a 2D canvas.
  testSources(openInFirefox, { translucentFrames: false }),
);

function testSources(open: () => Promise<Host>, { translucentFrames = true } = {}) {
  let tab: Host;
  beforeAll(async () => {
    tab = await open();
  });
  afterAll(() => tab?.close());

  describe.each(['webgpu', 'cpu'])('on %s', (device) => {
    beforeAll(() => tab.call('open', device));

    it.each(['canvas', 'bitmap', 'frame', 'image'])('fill an image from a %s, top row first', async (kind) => {
      expectMatch(await tab.call('bytesFrom', kind, picture(1), 'RGBA/UNORM_INT8'), picture(1).pixels);
    });

    it('fill an image from a video', async () => {
      // A video is subsampled and stored as luma and chroma, so the picture is white above black.
      const pixels = Uint8Array.from({ length: 4 * 16 * 16 }, (_, at) => (at % 4 === 3 || at < 4 * 16 * 8 ? 255 : 0));
      expectWithinOneCode(
        await tab.call('bytesFrom', 'video', { width: 16, height: 16, pixels }, 'RGBA/UNORM_INT8'),
        pixels,
      );
    });

    it.each([
      'sBGRA/UNORM_INT8',
      'R/UNORM_INT8',
      'RGBA/UNSIGNED_INT8',
      'RGBA/HALF_FLOAT',
      'RGBA/FLOAT',
      'RG/UNORM_INT16',
    ])('convert a source to %s', async (name) => {
      const format = parseFormat(name);
      const got = await tab.call<Uint8Array>('bytesFrom', 'canvas', picture(2), name);
      const expected = convertPixels(picture(2).pixels, canvasFormat(name), format);
      expectMatch(convertPixels(got, format, canvasFormat(name)), convertPixels(expected, format, canvasFormat(name)));
    });

    it('do not premultiply a source', async () => {
      const veiled = { width: 1, height: 1, pixels: Uint8Array.of(255, 0, 255, 51) };
      for (const kind of translucentFrames ? ['canvas', 'frame'] : ['canvas'])
        expectMatch(await tab.call('bytesFrom', kind, veiled, 'RGBA/UNORM_INT8'), veiled.pixels);
    });

    it('keep sources in order with launches', async () => {
      const pictures = [3, 4, 5, 6].map(picture);
      const expected = Array.from(pictures[0].pixels, (_, at) =>
        pictures.reduce((sum, { pixels }) => sum + pixels[at], 0),
      );
      expectMatch(await tab.call('sumOfFrames', pictures), expected);
    });

    it.each(['canvas', '2d canvas', 'bitmap', 'frame'])('show an image on a %s', async (target) => {
      const { pixels } = picture(7);
      if (target !== 'frame' || translucentFrames) pixels.set([255, 0, 255, 51]);
      expectMatch(await tab.call('shownOn', target, { width, height, pixels }, 'RGBA/UNORM_INT8'), pixels);
    });

    it.each([
      'sRGB/UNORM_INT8',
      'LUMINANCE/SNORM_INT16',
      'RGB/UNORM_SHORT_565',
      'RGBA/SIGNED_INT16',
      'RGBA/HALF_FLOAT',
      'RGBA/FLOAT',
    ])('draw %s on a canvas', async (name) => {
      const format = parseFormat(name);
      const pixels = convertPixels(picture(8).pixels, canvasFormat(name), format);
      expectWithinOneCode(
        await tab.call('shownOn', 'canvas', { width, height, pixels }, name),
        convertPixels(pixels, format, canvasFormat(name)),
      );
    });

    it('show an integer image that has no alpha as opaque', async () => {
      const one = { width: 1, height: 1, pixels: Uint8Array.of(9) };
      expectMatch(await tab.call('shownOn', 'bitmap', one, 'R/UNSIGNED_INT8'), [9, 0, 0, 255]);
    });

    it('refuse a source of another size, an empty one, and missing planes', async () => {
      expect(await tab.call('messagesOfMisuse')).toEqual([
        'CL_INVALID_VALUE: the source is 2x2, and the image 3x2',
        'CL_INVALID_VALUE: the source has no pixels: it is empty, closed or not loaded yet',
        'CL_INVALID_VALUE: the planes of this NV12 frame are 3x2 R/UNORM_INT8, 2x1 RG/UNORM_INT8, not 3x2 R/UNORM_INT8',
      ]);
    });

    it.each(['NV12', 'I420'])('take %s frames in and out plane by plane, untouched', async (format) => {
      const bytes = seededRandom(9).bytes(6 * 4 * 1.5);
      const { planes, copy } = await tab.call<{ planes: Uint8Array[]; copy: Uint8Array }>(
        'throughPlanes',
        format,
        6,
        4,
        bytes,
      );
      expect(planes.map((plane) => plane.length)).toEqual(format === 'NV12' ? [24, 12] : [24, 6, 6]);
      expectMatch(Buffer.concat(planes), bytes);
      expectMatch(copy, bytes);
    });
  });
}
