/** Runs the gallery's examples in the playground, or those named, and saves each result as its card's picture. */
import { join } from 'node:path';
import { REPOSITORY_ROOT } from '@texelcl/test-support';
import sharp from 'sharp';
import { buildSite, follow, launch, serveSite, settled, visit } from '../test/site';

const site = await serveSite(await buildSite('thumbnails'));
const browser = await launch({ webgpu: false });
try {
  const { page } = await visit(browser, `${site.url}#/gallery`, { viewport: { width: 1800, height: 1200 } });
  await page.locator('.gallery').waitFor();
  const links = await Promise.all((await page.locator('.gallery a').all()).map((link) => link.getAttribute('href')));
  const named = process.argv.slice(2);
  for (const id of named.length > 0 ? named : links.map((link) => String(link).replace('#/example/', ''))) {
    await follow(page, `#/example/${id}`);
    const outcome = await settled(page);
    console.log(id, outcome, await page.locator(outcome === 'finished' ? '.timing' : '.messages ul').innerText());
    if (outcome !== 'finished') {
      process.exitCode = 1;
      continue;
    }
    const url = await page
      .getByLabel('Result', { exact: true })
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const picture = await sharp(Buffer.from(url.split(',')[1], 'base64'))
      .trim({ background: '#0000', threshold: 1 })
      .toBuffer();
    const file = join(REPOSITORY_ROOT, 'examples/gallery/thumbnails', `${id}.webp`);
    await sharp(picture)
      .resize(564, 354)
      .extract({ left: 2, top: 2, width: 560, height: 350 })
      .removeAlpha()
      .webp({ quality: 78, smartSubsample: true })
      .toFile(file);
  }
} finally {
  await browser.close();
  await site.close();
}
