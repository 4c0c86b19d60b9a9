/** What the controls of arguments keep, refuse and offer. */
import { imageDescriptor, parseFormat } from '@texelcl/formats';
import { encodeImage } from '@texelcl/image-io';
import { expect, it } from 'vitest';
import { ADD_ONE, COPY, FOREIGN, filter, solid } from './kernels';
import { follow, replaceSource, settled, shownColour } from './site';
import { button, enter, eventually, field, inputFile, messages, open, type Session, takeAlert } from './user';

export function argumentTests(session: () => Session): void {
  it('keep a buffer’s values when its count is typed', async () => {
    const { page } = session();
    await open(page, ADD_ONE);
    await enter(page, 'from values', '5, 6');
    await enter(page, 'from count', '3');
    await enter(page, 'to count', '3');
    await eventually(() => page.locator('[data-buffer=to]').innerText()).toBe('6, 7, 1');
  });

  it('show a side of an image as text that can be read, and report a mistyped one', async () => {
    const { page } = session();
    await open(page, filter('sized', 'c', ', int width'), await solid([0, 0, 0]));
    expect(await field(page, 'width').count()).toBe(0);
    expect(await field(page, 'width value').evaluate((input) => input.scrollWidth <= input.clientWidth)).toBe(true);
    await enter(page, 'width value', 'sorc.width');
    expect(await messages(page)).toContain("'sorc'");
    await enter(page, 'width value', '');
    expect(await field(page, 'width value').inputValue()).toBe('src.width');
  });

  it('do not pass from the sample to a pasted kernel', async () => {
    const { page } = session();
    await follow(page, '#/example/starter');
    await eventually(() => field(page, 'gain value').inputValue()).toBe('1.2');
    await replaceSource(page, FOREIGN);
    await settled(page);
    expect(await field(page, 'gain value').inputValue()).toBe('1');
  });

  it('give a grey picture an output in colour, and offer it no depth map', async () => {
    const { page } = session();
    const descriptor = imageDescriptor({ format: parseFormat('R/UNORM_INT8'), width: 8, height: 8 });
    const grey = await encodeImage({ descriptor, data: new Uint8Array(64).fill(128) }, 'grey.jpg');
    await open(page, filter('tint', 'c * (float4)(1.0f, 0.5f, 0.0f, 1.0f)'), grey, 'grey.jpg');
    expect(await shownColour(page)).toEqual([128, 64, 0]);
    const offered = await field(page, 'src source').locator('option').allInnerTexts();
    expect(offered.filter((text) => text.startsWith('WebGL'))).toEqual(['WebGL scene: colour']);
  });

  it('keep their input if the camera is refused', async () => {
    const { page } = session();
    await open(page, COPY, await solid([1, 2, 3]));
    await page.evaluate(`void (navigator.mediaDevices.getUserMedia = async () => {
      delete navigator.mediaDevices.getUserMedia;
      throw new DOMException('Permission denied', 'NotAllowedError');
    })`);
    await button(page, 'Use the camera').click();
    expect(await takeAlert(page)).toContain('Permission denied');
    expect(await inputFile(page)).toBe('image.png');
  });
}
