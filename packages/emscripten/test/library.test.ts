import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { emccFlags } from '@texelcl/emscripten';
import { decodeImage } from '@texelcl/image-io';
import {
  CACHE_DIRECTORY,
  cCompiler,
  chromium,
  describeWith,
  emscripten,
  emscriptenEnvironment,
  longRun,
  openPage,
  webgpu,
} from '@texelcl/test-support';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { writeLibraryFiles } from '../src/build/library-files';

const CALLS = fileURLToPath(new URL('calls.c', import.meta.url));

/** The codes are the specification's: CL_BUILD_PROGRAM_FAILURE, CL_INVALID_VALUE, CL_INVALID_COMMAND_QUEUE and CL_INVALID_OPERATION. */
const printed = (type) => `platforms: 0 1
${type}
no header: -11
built: 1
build: 0
a high flag: 1 -30
a long map: 1 -30
a stray pointer: -30
a wrong handle: -36
its own pointer: 1 0
mapped again: 110 26 27 28
after growth: 30 40 50 60
a large map: 30 40 50 60
grown: 1 0
callback: 0 0
a wait in a callback: -59
after callbacks: 21 22 23 24
polled: 0
kernel says 1099511627776, and the host ends the line
from JavaScript: 7
unsuspended: 80 12 13 14
no such canvas: -30
done
`;

// In the repository, so that a program in Node finds the `webgpu` package.
mkdirSync(CACHE_DIRECTORY, { recursive: true });
const work = mkdtempSync(join(CACHE_DIRECTORY, 'emscripten-'));
const folder = join(work, 'emscripten');
const read = (name) => readFileSync(join(work, name));
beforeAll(() => writeLibraryFiles(work));
afterAll(() => rmSync(work, { recursive: true }));

it('adds under 400 kB to a page, gzipped, with both back ends', () => {
  expect(gzipSync(Buffer.concat([read('emscripten/texelcl.js'), read('emscripten/library.js')])).length).toBeLessThan(
    400_000,
  );
});

/** conda-forge's Emscripten warns of its Binaryen's version. */
const NO_WARNING = { status: 0, stderr: expect.not.stringMatching(/warning: (?!unexpected binaryen)/) };

function emcc(source, name, flags) {
  const args = [source, '-Iheaders', '-lOpenCL', '-Wno-deprecated-declarations', '-o', name, ...flags];
  return spawnSync('emcc', args, { cwd: work, env: emscriptenEnvironment(), encoding: 'utf8' });
}

function node(name, env = {}) {
  return spawnSync(process.execPath, [name], {
    cwd: work,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: 120_000,
  });
}

/** Runs a program in a page, until it prints `done` or throws. `device` is JavaScript. */
async function inPage(name, device) {
  const html = `<canvas id=view style=display:block></canvas><script type=module>
    const lines = { out: '', err: '' };
    window.ended = new Promise(async (end) => {
      onunhandledrejection = ({ reason }) => setTimeout(end, 0, lines);
      window.Module = {
        texelcl: { device: ${device} },
        print: (line) => { lines.out += line + '\\n'; if (line === 'done') end(lines); },
        printErr: (line) => { lines.err += line + '\\n'; },
      };
      document.body.append(Object.assign(document.createElement('script'), { src: '${name}.cjs.js' }));
    });</script>`;
  const files = { '/': html, [`/${name}.cjs.js`]: read(`${name}.cjs`), [`/${name}.wasm`]: read(`${name}.wasm`) };
  const { page, close } = await openPage({ files });
  onTestFinished(close);
  return { page, ...(await page.evaluate('ended')) };
}

describeWith([emscripten, cCompiler, webgpu, chromium, longRun], 'a C program', () => {
  beforeAll(() => {
    cpSync('/usr/include/CL', join(work, 'headers/CL'), { recursive: true });
    expect(emcc(CALLS, 'asyncify.cjs', emccFlags({ folder, asyncify: true }))).toMatchObject(NO_WARNING);
    expect(emcc(CALLS, 'jspi.cjs', emccFlags({ folder }))).toMatchObject(NO_WARNING);
  }, 600_000);

  it.each([
    ['cpu', 'cpu'],
    ['WebGPU', 'gpu'],
  ])('runs in Node by Asyncify on %s, and ends', (device, type) => {
    expect(node('asyncify.cjs', { TEXELCL_DEVICE: device })).toMatchObject({ status: 0, stdout: printed(type) });
  });

  it.each([
    ['jspi', "'cpu'", 'cpu'],
    ['jspi', 'await (await navigator.gpu.requestAdapter()).requestDevice()', 'gpu'],
  ])('runs in a page by %s on %s, and draws', async (name, device, type) => {
    const { page, out, err } = await inPage(name, device);
    expect(out).toBe(printed(type));
    expect(err).toContain('texelcl: clWaitForEvents cannot wait in a callback');
    const { data: shown } = await decodeImage(await page.locator('#view').screenshot(), 'view.png');
    expect([...shown]).toEqual([255, 0, 0, 255, 0, 128, 255, 255]);
  });

  it('finds no platform, and is told why, if the device does not exist', () => {
    expect(node('asyncify.cjs', { TEXELCL_DEVICE: 'abacus' })).toMatchObject({
      status: 3,
      stdout: 'platforms: -1001 0\n',
      stderr: expect.stringContaining("there is no device 'abacus'"),
    });
  });

  it('is told what to change where JSPI is lacking', () => {
    writeFileSync(join(work, 'old.cjs'), "delete WebAssembly.Suspending; require('./jspi.cjs');");
    expect(node('old.cjs')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Error: texelcl: this program waits by JSPI'),
    });
  });

  it('is told what to change if it waits where JSPI cannot', async () => {
    const source = `#define CL_TARGET_OPENCL_VERSION 120
      #include <CL/cl.h>
      #include <emscripten.h>
      EMSCRIPTEN_KEEPALIVE void frame(void) {
        cl_event never = clCreateUserEvent(clCreateContextFromType(0, CL_DEVICE_TYPE_ALL, 0, 0, 0), 0);
        clWaitForEvents(1, &never);
      }
      int main(void) { EM_ASM(Promise.resolve().then(() => _frame())); }`;
    writeFileSync(join(work, 'frame.c'), source);
    expect(emcc('frame.c', 'frame.cjs', emccFlags({ folder }))).toMatchObject({ status: 0 });
    expect((await inPage('frame', "'cpu'")).err).toMatch(/clWaitForEvents has to wait, but under JSPI .* --asyncify/);
  });

  it('is told what to change if it is linked with no way to wait', () => {
    const flags = emccFlags({ folder }).filter((flag) => flag !== '-sJSPI');
    expect(emcc(CALLS, 'none.cjs', flags)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('need -sJSPI or -sASYNCIFY'),
    });
  });
});
