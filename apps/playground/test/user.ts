/** What a visitor does, and what they can see. */
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { imageDescriptor, parseFormat } from '@texelcl/formats';
import { encodeImage } from '@texelcl/image-io';
import { type HostImage, seededImage } from '@texelcl/sampler-reference';
import { CACHE_DIRECTORY } from '@texelcl/test-support';
import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { dropFiles, type Files, follow, PATIENCE_MS, replaceSource, settled, type Visit } from './site';

export interface Session extends Visit {
  readonly device: 'WebGPU' | 'CPU';
}

export const RGBA8 = parseFormat('RGBA/UNORM_INT8');
export const PICTURE: HostImage = seededImage(imageDescriptor({ format: RGBA8, width: 12, height: 8 }), 7);

export const SHIFT = `kernel void shift(read_only image2d_t src, write_only image2d_t dst, sampler_t how, float2 by)
{
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(dst, p, read_imagef(src, how, convert_float2(p) + by));
}`;

export const field = (page: Page, label: string): Locator => page.getByLabel(label, { exact: true });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });

/** For `expect`, on what the page shows a moment later. */
export const eventually = <Value>(read: () => Promise<Value>) =>
  expect.poll(read, { timeout: PATIENCE_MS, interval: 80 });

export async function enter(page: Page, label: string, text: string): Promise<void> {
  await field(page, label).fill(text);
  await field(page, label).press('Enter');
}

export async function choose(page: Page, group: string, name: string): Promise<void> {
  await page.getByRole('radiogroup', { name: group, exact: true }).getByRole('radio', { name, exact: true }).check();
}

/** Drops a folder as the system does, which a script in the page cannot. */
export async function dropFolder(page: Page, name: string, files: Files): Promise<void> {
  const folder = join(CACHE_DIRECTORY, 'playground', 'dropped', name);
  await rm(folder, { recursive: true, force: true });
  for (const [path, contents] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), contents);
  }
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', { type, x: 300, y: 25, data });
  }
  await browser.detach();
  await eventually(() => field(page, 'Title').inputValue()).toBe(name);
}

let projects = 0;

/** Opens a new project by dropping its source and a picture, and gives its title. */
export async function open(page: Page, source: string, picture?: Uint8Array, name = 'image.png'): Promise<string> {
  const title = `project${++projects}`;
  await dropFiles(page, { [`${title}.cl`]: source, ...(picture && { [name]: picture }) });
  await eventually(() => field(page, 'Title').inputValue()).toBe(title);
  if (picture) await eventually(() => inputFile(page)).toBe(name);
  await settled(page);
  return title;
}

/** The file of the first input on show under Arguments. */
export function inputFile(page: Page): Promise<string> {
  return page.locator('select[aria-label$=" source"]').first().inputValue();
}

/** Starts a new kernel on the small picture. */
export async function begin(page: Page, source: string): Promise<void> {
  await follow(page, '#/example/starter');
  await field(page, 'src source').waitFor();
  await dropFiles(page, { 'noise.png': await encodeImage(PICTURE, 'noise.png') });
  await eventually(() => field(page, 'src source').inputValue()).toBe('noise.png');
  await replaceSource(page, source);
  expect(await settled(page)).toBe('finished');
}

export function showPanel(page: Page, name: 'Code' | 'Arguments' | 'Pipeline' | 'Pixel'): Promise<void> {
  return field(page, 'Panel').getByRole('tab', { name }).click();
}

/** Opens a project from the list in the gallery. */
export async function openSaved(page: Page, title: string): Promise<void> {
  await follow(page, '#/gallery');
  await button(page, title).click();
  await eventually(() => field(page, 'Title').inputValue()).toBe(title);
}

/** The part of a shared address from `#` on. */
export async function sharedLink(page: Page): Promise<string> {
  await button(page, 'Share').click();
  await eventually(() => field(page, 'Link').inputValue()).toMatch(/#\/link\/1\/[\w-]+$/);
  const { hash } = new URL(await field(page, 'Link').inputValue());
  await page.keyboard.press('Escape');
  return hash;
}

export function linkTo(value: unknown): string {
  return `#/link/1/${deflateSync(JSON.stringify(value)).toString('base64url')}`;
}

/** What is listed below the editor, once the page has settled. */
export async function messages(page: Page): Promise<string> {
  await settled(page);
  return page.locator('.messages [role=tabpanel]').innerText();
}

export async function downloaded(page: Page, trigger: Locator): Promise<Uint8Array> {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return new Uint8Array(await readFile(await download.path()));
}

/** The shown image, by way of Save. */
export async function saved(page: Page, extension = 'raw'): Promise<Uint8Array> {
  expect(await settled(page)).toBe('finished');
  await button(page, 'Save').click();
  await field(page, 'Type of file').selectOption(extension);
  return downloaded(page, button(page, 'Download'));
}

export async function savedFloats(page: Page): Promise<Float32Array> {
  return new Float32Array((await saved(page)).buffer);
}

/** Where a texel's centre lies on the viewer, while the whole image fits it. */
export async function positionOf(
  page: Page,
  [x, y]: readonly number[],
  [width, height] = [12, 8],
): Promise<{ x: number; y: number }> {
  const box = await field(page, 'Result').boundingBox();
  if (!box) throw new Error('the viewer is hidden');
  const scale = Number.parseInt(await field(page, 'Zoom').innerText(), 10) / 100;
  return { x: box.width / 2 + (x + 0.5 - width / 2) * scale, y: box.height / 2 + (y + 0.5 - height / 2) * scale };
}

export function colorAt(page: Page, { x, y }: { x: number; y: number }): Promise<number[]> {
  return field(page, 'Result').evaluate(
    (canvas: HTMLCanvasElement, [x, y]) => [...(canvas.getContext('2d')?.getImageData(x, y, 1, 1).data ?? [])],
    [x, y],
  );
}

export function sourceText(page: Page): Promise<string> {
  return field(page, 'OpenCL C source')
    .locator('.cm-line')
    .allTextContents()
    .then((lines) => lines.join('\n'));
}

export function cursorLine(page: Page): Promise<string> {
  return page.locator('.cm-activeLineGutter').innerText();
}

/** The text of the message that appears, which is then dismissed. */
export async function takeAlert(page: Page): Promise<string> {
  const alert = page.getByRole('alert');
  const text = await alert.innerText();
  await alert.getByRole('button', { name: 'Dismiss' }).click();
  return text;
}

export function numbersIn(text: string): number[] {
  return text.match(/-?\d+(\.\d+)?(e[-+]\d+)?/g)?.map(Number) ?? [];
}

export function expectNear(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance: number): void {
  expect(actual.length).toBe(expected.length);
  const wrong = Array.from(expected).findIndex((value, index) => !(Math.abs(actual[index] - value) <= tolerance));
  expect(wrong, `element ${wrong} is ${actual[wrong]}, not ${expected[wrong]}`).toBe(-1);
}
