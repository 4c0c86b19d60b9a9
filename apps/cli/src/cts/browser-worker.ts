/** A worker that is a page in headless Chromium, with software WebGPU and WebGL2. */
import { fileURLToPath } from 'node:url';
import type { RecordedCall } from '@texelcl/reproducer';
import { chromium } from 'playwright-core';
import which from 'which';
import { Failure, UsageError } from '../errors';
import { readInput } from '../files';
import type * as PageModule from './page';
import type { Worker, WorkerSettings } from './worker';

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];
const GRAPHICS_FLAGS =
  '--enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --use-angle=swiftshader --enable-unsafe-swiftshader --enable-features=Vulkan --use-vulkan=swiftshader';
const QUIET_FLAGS =
  '--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync';

/** A secure origin, as WebGPU needs. Every request is answered here, so none reaches a socket. */
const ORIGIN = 'http://127.0.0.1';
/** Isolation gives the CPU back end its threads. */
const HEADERS = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export async function startBrowserWorker(settings: WorkerSettings, onOutput: (text: string) => void): Promise<Worker> {
  const names = process.env.TEXELCL_CHROMIUM ? [process.env.TEXELCL_CHROMIUM] : BROWSERS;
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath)
    throw new UsageError(`there is no ${names.join(' or ')}; install Chromium, or set TEXELCL_CHROMIUM to its path`);
  const script = Buffer.from(await readInput(fileURLToPath(new URL('cts-page.js', import.meta.url))));

  const browser = await chromium.launch({
    executablePath,
    args: `${GRAPHICS_FLAGS} ${QUIET_FLAGS}`.split(' '),
    handleSIGINT: false,
  });
  try {
    const page = await browser.newPage();
    page.on('console', (message) => onOutput(`${message.text()}\n`));
    page.on('pageerror', (error) => onOutput(`${error.message}\n`));
    await page.route('**/*', (route) => {
      const isScript = route.request().url().endsWith('.js');
      return route.fulfill({
        headers: HEADERS,
        contentType: isScript ? 'text/javascript' : 'text/html',
        body: isScript ? script : '<!doctype html>',
      });
    });
    let onCall: ((call: RecordedCall) => void) | undefined;
    await page.exposeFunction('tellCall', (call: RecordedCall) => onCall?.(call));
    await page.goto(ORIGIN);
    const module = await page.evaluateHandle<typeof PageModule>('import("/cts-page.js")');
    return {
      device: await module.evaluate((exports, given) => exports.open(given), settings),
      ask(request, onProgress) {
        onCall = onProgress;
        return module.evaluate((exports, given) => exports.run(given), request);
      },
      stop: () => browser.close(),
    };
  } catch (cause) {
    await browser.close();
    throw new Failure(`the device could not be opened in the browser: ${(cause as Error).message.split('\n')[0]}`, {
      cause,
    });
  }
}
