/** Firefox, whose WebGPU is wgpu and naga. Playwright drives only its own build of it, so Puppeteer drives this one. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Browser, Page } from 'puppeteer-core';
import { type PageOptions, servePage } from './browser';
import { lavapipe, type Need, program } from './needs';

/** Firefox, on PATH or where TEXELCL_FIREFOX says. For WebGPU a suite also needs `lavapipe`. */
export const firefox: Need = {
  what: 'Firefox',
  command: 'micromamba create -p DIR -c conda-forge firefox; export TEXELCL_FIREFOX=DIR/bin/firefox',
  find: () => process.env.TEXELCL_FIREFOX ?? program('firefox').find(),
};

/** Firefox has WebGL2 only on an X server, even when it is headless. */
export const xvfb: Need = program('Xvfb', 'xvfb libgl1 libglx-mesa0 libgl1-mesa-dri libpci3');

export interface FirefoxOptions {
  /** WebGL2, in place of WebGPU: Firefox then finds no adapter. It needs `xvfb`. */
  readonly webgl?: boolean;
}

const PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  'dom.webgpu.allow-in-parent': true,
  // No traffic of the browser's own. Pages are on 127.0.0.1, so no name is ever looked up.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'toolkit.telemetry.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  // Each spare content process costs a second to start.
  'dom.ipc.processPrelaunch.enabled': false,
};

export interface FirefoxPage {
  readonly page: Page;
  /** Calls an export of the entry module in the page. Arguments and result must be plain data: no typed arrays. */
  call<Result = unknown>(name: string, ...args: unknown[]): Promise<Result>;
  close(): Promise<void>;
}

/** Starts a headless Firefox with a new profile, and WebGPU on lavapipe. */
export async function launchFirefox({ webgl }: FirefoxOptions = {}): Promise<Browser> {
  const puppeteer = await import('puppeteer-core');
  const screen = webgl ? await startXvfb() : undefined;
  const launching = puppeteer.launch({
    browser: 'firefox',
    executablePath: firefox.find(),
    extraPrefsFirefox: PREFERENCES,
    env: { ...process.env, VK_ICD_FILENAMES: lavapipe.find(), ...(screen && { DISPLAY: screen.display }) },
    // The test's own timeout is the only one.
    timeout: 0,
    protocolTimeout: 0,
  });
  if (screen) launching.then((browser) => browser.process()?.once('exit', screen.stop), screen.stop);
  return launching;
}

async function startXvfb(): Promise<{ display: string; stop(): void }> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(server.stdout, 'data');
  return { display: `:${Number.parseInt(number, 10)}`, stop: () => server.kill() };
}

/** As `openPage`, in a new Firefox. */
export async function openFirefoxPage(options: PageOptions & FirefoxOptions): Promise<FirefoxPage> {
  const server = await servePage(options);
  const browser = await launchFirefox(options);
  const close = async (): Promise<void> => {
    await browser.close();
    server.close();
  };
  try {
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error('in the page:', error));
    await page.goto(server.url, { timeout: 0 });
    // The call is text because the test runner would rewrite `import()` in a function.
    const module = await page.evaluateHandle('import("/entry.js")');
    const call = <Result>(name: string, ...args: unknown[]): Promise<Result> =>
      module.evaluate(
        (exports, request) =>
          (exports as Record<string, (...args: unknown[]) => unknown>)[request.name](...request.args),
        { name, args },
      ) as Promise<Result>;
    return { page, call, close };
  } catch (error) {
    await close();
    throw error;
  }
}
