import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseFormat } from '@texelcl/formats';
import { convertImage, decodeImage, descriptorOfSize, encodeImage } from '@texelcl/image-io';
import { buildJob, loadJob } from '@texelcl/jobs';
import {
  type BrowserPage,
  chromium,
  darktable,
  describeWith,
  openContext,
  openPage,
  pocl,
  REPOSITORY_ROOT,
  seededRandom,
} from '@texelcl/test-support';
import { afterAll, beforeAll, expect, test } from 'vitest';

const largestGap = (a, b) =>
  a.reduce((worst, value, i) => Math.max(worst, Math.abs(value - b[i])), a.length === b.length ? 0 : Infinity);

describeWith([chromium, darktable, pocl], 'in Chromium', (_, kernels) => {
  const files = {
    ...Object.fromEntries(readdirSync(kernels).map((name) => [`/${name}`, readFileSync(join(kernels, name))])),
    '/photo.jpg': readFileSync(join(REPOSITORY_ROOT, 'examples/landscape.jpg')),
  };
  const job = {
    version: 1,
    program: { sources: ['basic.cl'], options: '-w -DUNKNOWN=1' },
    steps: [{ kernel: 'exposure', args: ['photo.jpg', {}, 'in.width', 'in.height', 0.01, 1.5] }],
  };
  let tab: BrowserPage;
  let expected: Uint8Array;

  beforeAll(async () => {
    tab = await openPage({ entry: fileURLToPath(new URL('browser-page.ts', import.meta.url)), files });
    const driver = await openContext('pocl');
    const read = async (path) => files[`/${path}`] ?? Promise.reject(new Error(`no file ${path}`));
    const prepared = await (await buildJob(await loadJob(job, { read }), driver)).prepare();
    prepared.run();
    expected = await prepared.read('out');
    await driver.dispose();
  });
  afterAll(() => tab?.close());

  test.each(['webgpu', 'cpu'])("darktable's exposure turns a JPEG into PoCL's PNG on %s", async (device) => {
    const { data } = await decodeImage(await tab.call('runJob', JSON.stringify(job), device), 'out.png');
    expect(largestGap(data, expected)).toBeLessThanOrEqual(1);
  });

  test.each(['png', 'tif', 'exr', 'ktx2', 'npy'])('a .%s file keeps 16 bits and straight alpha', async (extension) => {
    const format = parseFormat('RGBA/UNORM_INT16');
    const image = { descriptor: descriptorOfSize(format, [9, 5]), data: seededRandom(1).bytes(9 * 5 * 8) };
    const name = `a.${extension}`;
    const again = await tab.call('convert', new Uint8Array(await encodeImage(image, name)), name, name);
    expect([...convertImage(await decodeImage(again, name), format).data]).toEqual([...image.data]);
  });

  test('a JPEG is written, and a truncated one refused', async () => {
    const grey = {
      descriptor: descriptorOfSize(parseFormat('R/UNORM_INT8'), [8, 8]),
      data: new Uint8Array(64).fill(77),
    };
    const jpeg = await tab.call('convert', new Uint8Array(await encodeImage(grey, 'a.png')), 'a.png', 'a.jpg');
    expect([...(await decodeImage(jpeg, 'a.jpg')).data.subarray(0, 4)]).toEqual([77, 77, 77, 255]);
    await expect(tab.call('convert', jpeg.slice(0, -4), 'a.jpg', 'a.raw')).rejects.toThrow('a.jpg: truncated');
  });
});
