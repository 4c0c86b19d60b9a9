/** The built site, served as `npm run playground` serves it, and a browser on it. Tests and scripts share it. */
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CACHE_DIRECTORY, CHROMIUM_FLAGS, chromium, REPOSITORY_ROOT } from '@texelcl/test-support';
import playwright, { type Browser, type BrowserContext, type BrowserContextOptions, type Page } from 'playwright-core';
import { preview } from 'vite';

const root = join(REPOSITORY_ROOT, 'apps/playground');

/** How long to wait for the page, on a machine that may be busy with other tests. */
export const PATIENCE_MS = 90_000;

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
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
    ...options,
  });
  return openTab(context, url);
}

/** The tabs of one context share their storage. */
export async function openTab(context: BrowserContext, url: string): Promise<Visit> {
  const page = await context.newPage();
  const errors: string[] = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  await page.goto(url);
  return { page, errors };
}

/** Playwright's page, or Puppeteer's. */
export interface ScriptedPage {
  evaluate(script: string): Promise<unknown>;
}

/** Waits until the page has nothing more to run or save, and gives how the last run ended. */
export async function settled(page: ScriptedPage): Promise<string> {
  // Some actions change the project only after a moment, so the state has to hold for longer than that.
  const script = `new Promise((resolve) => {
    let calm = 0;
    const timer = setInterval(() => {
      const state = document.querySelector('.run-bar')?.dataset.state;
      const isSaving = document.querySelector('.save-state[data-state=saving]');
      calm = state && state !== 'running' && !isSaving ? calm + 1 : 0;
      if (calm < 4) return;
      clearInterval(timer);
      resolve(state);
    }, 20);
  })`;
  return String(await page.evaluate(script));
}

/** The colour near the middle of the viewer, clear of the grid and the numbers on a small picture, once it has run. */
export async function shownColour(page: ScriptedPage): Promise<number[]> {
  const outcome = await settled(page);
  if (outcome !== 'finished')
    throw new Error(`${outcome}: ${await page.evaluate("document.querySelector('.messages ul').innerText")}`);
  const script = `((canvas) => [...canvas.getContext('2d').getImageData(canvas.width / 2 - 8, canvas.height / 2 + 8, 1, 1).data])(
    document.querySelector('canvas[aria-label=Result]'),
  )`;
  return ((await page.evaluate(script)) as number[]).slice(0, 3);
}

/** Goes where a link within the site leads. */
export async function follow(page: ScriptedPage, hash: string): Promise<void> {
  await page.evaluate(`new Promise((resolve) => {
    const before = location.hash;
    location.hash = ${JSON.stringify(hash)};
    if (location.hash === before) resolve();
    else addEventListener('hashchange', () => setTimeout(resolve, 50), { once: true });
  })`);
}

export type Files = Readonly<Record<string, Uint8Array | string>>;

export async function dropFiles(page: ScriptedPage, files: Files, how: 'drop' | 'paste' = 'drop'): Promise<void> {
  const encoded = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString('base64')]);
  await page.evaluate(`{
    const data = new DataTransfer();
    for (const [name, base64] of ${JSON.stringify(encoded)}) {
      data.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    }
    const event = new Event('${how}', { bubbles: true, cancelable: true });
    void document.body.dispatchEvent(Object.assign(event, { dataTransfer: data, clipboardData: data }));
  }`);
}

export async function replaceSource(page: Page, source: string): Promise<void> {
  // A hidden editor takes no focus, and says nothing of it.
  await page.getByLabel('OpenCL C source').waitFor();
  await page.getByLabel('OpenCL C source').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}
