/** The built site, served as `npm run playground` serves it, and a browser on it. Tests and scripts share it. */
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CACHE_DIRECTORY, CHROMIUM_FLAGS, chromium, REPOSITORY_ROOT } from '@texelcl/test-support';
import playwright, { type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { preview } from 'vite';

const root = join(REPOSITORY_ROOT, 'apps/playground');

export interface Site {
  readonly url: string;
  close(): Promise<void>;
}

export interface Visit {
  readonly page: Page;
  /** Errors on the console, and those that nothing caught. */
  readonly errors: string[];
}

/** Gives the folder. `name` keeps the builds of tests and scripts apart. */
export async function buildSite(name: string): Promise<string> {
  const folder = join(CACHE_DIRECTORY, 'playground', name);
  const vite = join(root, 'node_modules/vite/bin/vite.js');
  const env = { ...process.env, NODE_ENV: 'production' };
  await promisify(execFile)(process.execPath, [vite, 'build', '--outDir', folder, '--emptyOutDir'], { cwd: root, env });
  return folder;
}

/** Without `isolated`, it is served as by a host that sets no headers. */
export async function serveSite(folder: string, { isolated = true } = {}): Promise<Site> {
  const server = await preview({
    root,
    logLevel: 'silent',
    configFile: isolated ? undefined : false,
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}

/** Its camera shows Chromium's test picture. */
export function launch({ webgpu }: { webgpu: boolean }): Promise<Browser> {
  const flags = webgpu ? CHROMIUM_FLAGS : CHROMIUM_FLAGS.filter((flag) => !/webgpu|vulkan/i.test(flag));
  // The page is composed without the software GPU, which would take most of the time.
  const args = [
    ...flags,
    '--disable-gpu-compositing',
    '--disable-accelerated-2d-canvas',
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
  ];
  return playwright.chromium.launch({ executablePath: chromium.find(), args });
}

/** With reduced motion, a live example waits on its first frame. */
export async function visit(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Visit> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce', ...options });
  const errors: string[] = [];
  page.setDefaultTimeout(90_000);
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  await page.goto(url);
  return { page, errors };
}

/** Waits until the page has nothing more to run, and gives how the last run ended. */
export async function settled(page: Page): Promise<string> {
  // An edit starts its run after a moment, so the state has to hold for longer than that.
  const script = `new Promise((resolve) => {
    let calm = 0;
    const timer = setInterval(() => {
      const state = document.querySelector('.run-bar')?.dataset.state;
      calm = state && state !== 'running' ? calm + 1 : 0;
      if (calm < 5) return;
      clearInterval(timer);
      resolve(state);
    }, 25);
  })`;
  return page.evaluate(script);
}

/** Goes where a link within the site leads. */
export async function follow(page: Page, hash: string): Promise<void> {
  await page.evaluate(`new Promise((resolve) => {
    addEventListener('hashchange', () => setTimeout(resolve, 50), { once: true });
    location.hash = ${JSON.stringify(hash)};
  })`);
}

export async function replaceSource(page: Page, source: string): Promise<void> {
  await page.getByLabel('OpenCL C source').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}
