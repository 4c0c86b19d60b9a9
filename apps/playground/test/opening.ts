/** Sources, folders, jobs and pictures that are dropped. `contents.test.ts` has the many cases. */
import { imageDescriptor } from '@texelcl/formats';
import { encodeImage } from '@texelcl/image-io';
import { expect, it } from 'vitest';
import { AT, COPY, filter, INVERT_BYTES, solid } from './kernels';
import { dropFiles, replaceSource, settled, shownColour } from './site';
import { button, dropFolder, enter, eventually, field, messages, open, positionOf, RGBA8, type Session } from './user';

const flat = (name: string, level: string): string =>
  `kernel void ${name}(write_only image2d_t dst) { write_imagef(dst, ${AT}, ${level}); }\n`;

export function openingTests(session: () => Session): void {
  it('takes build options before the first build, and after a bad one and a reload', async () => {
    const { page } = session();
    await open(page, flat('level', 'RADIUS / 10.0f'));
    expect(await messages(page)).toContain('RADIUS');
    await enter(page, 'Build options', '-foo');
    await page.reload();
    expect(await messages(page)).toContain('-foo');
    await enter(page, 'Build options', '-D RADIUS=2');
    expect(await shownColour(page)).toEqual([51, 51, 51]);
  });

  it('lets the files that a project includes join it later', async () => {
    const { page } = session();
    const title = await open(page, `#include "other.cl"\n#include "inc/util.h"\n${flat('level', 'LEVEL')}`);
    expect(await messages(page)).toMatch(/other\.cl.*drop that file on this page/);
    await dropFiles(page, { 'other.cl': flat('other', '0.2f') });
    await eventually(() => messages(page)).toMatch(/^[^\n]*inc\/util\.h/);
    await dropFiles(page, { 'util.h': '#define LEVEL 0.2f' });
    await eventually(() => settled(page)).toBe('finished');
    expect(await shownColour(page)).toEqual([51, 51, 51]);
    expect(await field(page, 'Title').inputValue()).toBe(title);
  });

  it('opens a folder with subfolders, whose programs stay apart', async () => {
    const { page } = session();
    const program = (factor: number): string => `#include "inc/util.h"\n${flat('same_name', `${factor} * LEVEL`)}`;
    await dropFolder(page, 'kernels', {
      'a.cl': program(1),
      'more/b.cl': program(2),
      'inc/util.h': '#define LEVEL 0.2f',
    });
    expect(await shownColour(page)).toEqual([51, 51, 51]);
    await field(page, 'Program').selectOption('more/b.cl');
    await eventually(() => shownColour(page)).toEqual([102, 102, 102]);
  });

  it('opens a job’s folder with its raw input', async () => {
    const { page } = session();
    const job = {
      version: 1,
      program: { sources: ['program.cl'], options: '-D GAIN=2' },
      images: { src: { file: 'src.raw', format: 'RGBA/UNORM_INT8', size: '2x2' } },
      steps: [{ args: ['src', { output: 'dst.raw' }], global: [2, 2] }],
    };
    await dropFolder(page, '0001-twice', {
      'job.json': JSON.stringify(job),
      'program.cl': filter('twice', 'GAIN * c'),
      'src.raw': Uint8Array.from({ length: 16 }, (_, at) => [10, 20, 30, 255][at % 4]),
    });
    expect(await shownColour(page)).toEqual([20, 40, 60]);
  });

  it('uses a photo that was dropped while the source had a typo', async () => {
    const { page } = session();
    await open(page, `${COPY} typo`);
    await dropFiles(page, { 'photo.png': await solid([9, 8, 7]) });
    await page.getByText('photo.png will be used once the source builds').waitFor();
    await button(page, 'Dismiss').click();
    await replaceSource(page, COPY);
    expect(await shownColour(page)).toEqual([9, 8, 7]);
  });

  it('gives a photo to a buffer of uchar4, and shows and traces the one that is written', async () => {
    const { page } = session();
    await open(page, INVERT_BYTES, await solid([200, 100, 0]));
    expect(await shownColour(page)).toEqual([55, 155, 255]);
    await field(page, 'Result').click({ position: await positionOf(page, [2, 1], [4, 2]) });
    await eventually(() => field(page, 'Reads and writes').innerText()).toMatch(/load in \[6\].*store out \[6\]/s);
  });

  it('gives a volume to the kernel’s 3D image', async () => {
    const { page } = session();
    const descriptor = imageDescriptor({ type: '3d', format: RGBA8, width: 2, height: 2, depth: 2 });
    const volume = await encodeImage({ descriptor, data: new Uint8Array(32).fill(77, 16) }, 'volume.ktx2');
    await open(
      page,
      `kernel void slice(read_only image3d_t cube, write_only image2d_t dst) {
         write_imagef(dst, ${AT}, read_imagef(cube, (int4)(0, 0, 1, 0)));
       }`,
    );
    await dropFiles(page, { 'volume.ktx2': volume });
    await eventually(() => shownColour(page)).toEqual([77, 77, 77]);
  });
}
