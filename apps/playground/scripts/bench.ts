/**
 * The time from a key that changes a 50-line kernel to the frame that shows its result, on the CPU device at 512 x 512,
 * and the compressed script that the first screen loads. Exits with 1 if either is over its limit.
 */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSite, follow, launch, replaceSource, serveSite, settled, visit } from '../test/site';

const LIMIT_MS = 300;
const LIMIT_BYTES = 600_000;
const EDITS = 25;

const source = await readFile(new URL('bench.cl', import.meta.url), 'utf8');
const folder = await buildSite('bench');
const site = await serveSite(folder);
const browser = await launch({ webgpu: false });
try {
  const { page } = await visit(browser, 'about:blank');
  const scripts = new Set<string>();
  page.on('request', (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname));
  await page.goto(site.url);
  await settled(page);
  let bytes = 0;
  for (const path of scripts) bytes += gzipSync(await readFile(join(folder, path))).length;

  await follow(page, '#/example/starter');
  await page.getByLabel('dst size').fill('512x512');
  await replaceSource(page, source);
  if ((await settled(page)) !== 'finished') throw new Error(await page.locator('.messages').innerText());

  // The kernel ends in a number that is the blue of its centre. Each edit types over it, with one never used before.
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const blue = 100 + 5 * edit;
    await page.keyboard.press('ControlOrMeta+End');
    for (let left = 0; left < '; }\n'.length; left++) await page.keyboard.press('ArrowLeft');
    for (let digit = 0; digit < 3; digit++) await page.keyboard.press('Shift+ArrowLeft');
    await page.evaluate(`window.elapsed = new Promise((resolve) => {
      const canvas = document.querySelector('canvas[aria-label=Result]');
      addEventListener('beforeinput', ({ timeStamp }) => requestAnimationFrame(function look() {
        const { data } = canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
        if (data[2] === ${blue}) resolve(performance.now() - timeStamp);
        else requestAnimationFrame(look);
      }), { once: true, capture: true });
    }); undefined`);
    await page.keyboard.insertText(String(blue));
    times.push(await page.evaluate<number>('window.elapsed'));
    await settled(page);
  }
  times.sort((a, b) => a - b);
  const [best, median, worst] = [0, EDITS >> 1, EDITS - 1].map((index) => Math.round(times[index]));
  console.log(
    `device          ${await page.locator('.timing').innerText()} a run, ${await page.evaluate('navigator.hardwareConcurrency')} cores`,
  );
  console.log(
    `edit to result  ${median} ms, the median of ${EDITS} (best ${best}, worst ${worst}); the limit is ${LIMIT_MS}`,
  );
  console.log(`first screen    ${Math.round(bytes / 1000)} kB of gzipped script; the limit is ${LIMIT_BYTES / 1000}`);
  if (median >= LIMIT_MS || bytes >= LIMIT_BYTES) process.exitCode = 1;
} finally {
  await browser.close();
  await site.close();
}
