/**
 * Times a 1920 x 1080 texture's trip from GL to a back end and back, in headless Chromium on Linux.
 * Usage: tsx packages/gl-interop/bench/round-trip.ts [FRAMES], where FRAMES (1000) is the length of the memory runs.
 */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openPage } from '@texelcl/test-support';
import type { Way } from './page';

const ROUNDS = 21;
const WARM_UP_FRAMES = 50;
const frames = Number(process.argv[2] ?? 1000);

const tab = await openPage({ entry: fileURLToPath(new URL('page.ts', import.meta.url)), isolated: true });

/** Of all the browser's processes: pixels pass through the page's, the GPU's and the memory between them. */
async function residentMegabytes(): Promise<number> {
  const session = await tab.page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  const kilobytes = processInfo.map(({ id }) =>
    Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1] ?? 0),
  );
  return Math.round(kilobytes.reduce((sum, each) => sum + each, 0) / 1024);
}

async function memoryOverFrames(): Promise<string> {
  await tab.call('share', WARM_UP_FRAMES);
  const readings = [await residentMegabytes()];
  for (let half = 0; half < 2; half++) {
    await tab.call('share', frames / 2);
    readings.push(await residentMegabytes());
  }
  return readings.join(', ');
}

try {
  console.log(
    `| Back end | Format | Shared, ms | By hand, ms | Shared / by hand | GL alone, ms | MiB at frame 0, ${frames / 2}, ${frames} |`,
  );
  console.log('| --- | --- | ---: | ---: | ---: | ---: | --- |');
  for (const device of ['webgpu', 'cpu']) {
    for (const format of ['RGBA8', 'RGBA32F']) {
      await tab.call('open', device, format);
      const ms = await tab.call<Record<Way, number>>('time', ROUNDS);
      const figures = [
        ms.shared.toFixed(1),
        ms['by hand'].toFixed(1),
        (ms.shared / ms['by hand']).toFixed(2),
        ms['GL alone'].toFixed(1),
      ];
      console.log(
        `| ${[device, format, ...figures, frames > 0 && format === 'RGBA8' ? await memoryOverFrames() : ''].join(' | ')} |`,
      );
      await tab.call('finish');
    }
  }
} finally {
  await tab.close();
}
