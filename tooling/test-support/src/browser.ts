import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { type Need, program } from './needs';
import { REPOSITORY_ROOT } from './repository';

/** Chromium, on PATH or where TEXELCL_CHROMIUM says. None is ever downloaded. */
export const chromium: Need = {
  ...program('chromium'),
  find: () => process.env.TEXELCL_CHROMIUM ?? program('chromium').find(),
};

/** Software WebGPU and WebGL2, and no traffic of the browser's own. */
export const CHROMIUM_FLAGS = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  // Without these four, a WebGPU canvas fails in a headless browser.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export interface PageOptions {
  /** The path of a module, bundled for the page from source. A `.cl` import is its text. */
  readonly entry?: string | undefined;
  /** Whether the page is cross-origin isolated, which shared memory needs. */
  readonly isolated?: boolean;
  /** More to serve, by URL path such as `/photo.png`. One at `/` replaces the blank page. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
}

export interface BrowserPage {
  readonly page: Page;
  /** Calls an export of the entry module in the page. Arguments and result are copied, typed arrays included. */
  call<Result = unknown>(name: string, ...args: unknown[]): Promise<Result>;
  close(): Promise<void>;
}

export interface PageServer {
  readonly url: string;
  close(): void;
}

const CONTENT_TYPES: Record<string, string> = {
  '': 'text/html',
  html: 'text/html',
  js: 'text/javascript',
  css: 'text/css',
  wasm: 'application/wasm',
  svg: 'image/svg+xml',
};

/** Serves a blank page, the bundled `entry` at `/entry.js`, and `files`, on 127.0.0.1. */
export async function servePage({ entry, isolated = false, files }: PageOptions): Promise<PageServer> {
  const served: Record<string, string | Uint8Array> = {
    '/': '<!doctype html><body></body>',
    '/entry.js': entry ? await bundle(entry) : '',
    ...files,
  };
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '/', 'http://127.0.0.1').pathname;
    const type = CONTENT_TYPES[/\.(\w+)$/.exec(path)?.[1] ?? ''] ?? 'application/octet-stream';
    response.writeHead(path in served ? 200 : 404, { 'Content-Type': type, ...(isolated && ISOLATION_HEADERS) });
    response.end(served[path]);
  });
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => server.close() };
}

/** Opens a page on 127.0.0.1 in a new headless Chromium with software WebGPU and WebGL2. */
export async function openPage(options: PageOptions): Promise<BrowserPage> {
  const server = await servePage(options);
  const playwright = await import('playwright-core');
  const browser = await playwright.chromium.launch({ executablePath: chromium.find(), args: CHROMIUM_FLAGS });
  const close = async (): Promise<void> => {
    await browser.close();
    server.close();
  };
  try {
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error('in the page:', error));
    await page.goto(server.url);
    // The call is text because the test runner would rewrite `import()` in a function.
    const module = await page.evaluateHandle<Record<string, (...args: unknown[]) => unknown>>('import("/entry.js")');
    const call = <Result>(name: string, ...args: unknown[]): Promise<Result> =>
      module.evaluate((exports, request) => exports[request.name](...request.args), { name, args }) as Promise<Result>;
    return { page, call, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function bundle(entry: string): Promise<string> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [entry],
    tsconfig: join(REPOSITORY_ROOT, 'tsconfig.json'),
    bundle: true,
    format: 'esm',
    write: false,
    // Only code that runs in Node imports these, and it does so lazily.
    external: ['node:*', 'webgpu', 'koffi'],
    loader: { '.cl': 'text' },
  });
  return outputFiles[0].text;
}
