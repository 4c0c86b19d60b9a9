/** Firefox, whose WebGPU is wgpu and naga. Playwright drives only its own build of it, so Puppeteer drives this one. */

import type { Browser, Page } from 'puppeteer-core';
import { type PageOptions, servePage } from './browser';
import { lavapipe, type Need, program } from './needs';

/** Firefox, on PATH or where TEXELCL_FIREFOX says. For WebGPU a suite also needs `lavapipe`. */
export const firefox: Need = {
  what: 'Firefox',
  command: 'micromamba create -p DIR -c conda-forge firefox; export TEXELCL_FIREFOX=DIR/bin/firefox',
  find: () => process.env.TEXELCL_FIREFOX ?? program('firefox').find(),
};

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
export async function launchFirefox(): Promise<Browser> {
  const puppeteer = await import('puppeteer-core');
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: firefox.find(),
    extraPrefsFirefox: PREFERENCES,
    env: { ...process.env, VK_ICD_FILENAMES: lavapipe.find() },
    // The test's own timeout is the only one.
    timeout: 0,
    protocolTimeout: 0,
  });
}

/** As `openPage`, in a new Firefox. */
export async function openFirefoxPage(options: PageOptions): Promise<FirefoxPage> {
  const server = await servePage(options);
  const browser = await launchFirefox();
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
