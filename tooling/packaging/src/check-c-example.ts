/** The C example, built with the installed packages, gives one picture natively, in Node and in a page. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { emscriptenEnvironment, openPage } from '@texelcl/test-support';
import { check, run } from './new-user';
import { ROOT } from './workspace';

const ARGUMENTS = ['96', '1'];
/** In codes of 255. Devices differ in the last bits of their math functions, which can add or drop a ray's last step. */
const TOLERANCE = 2;

export async function checkCExample(project: string): Promise<void> {
  const folder = join(project, 'c-volume');
  cpSync(join(ROOT, 'examples/c-volume'), folder, { recursive: true });
  // Emscripten writes CommonJS.
  writeFileSync(join(folder, 'package.json'), '{}');
  const texelcl = join(project, 'node_modules/.bin/texelcl');
  const buildForWeb = (build: string, ...flags: string[]): void => {
    const option = run(folder, texelcl, 'emcc-flags', '--cmake', ...flags).trim();
    const path = `PATH=${emscriptenEnvironment().PATH}`;
    run(folder, 'env', path, 'emcmake', 'cmake', '-B', build, option);
    run(folder, 'env', path, 'cmake', '--build', build);
  };

  let expected: number[] = [];
  const expectSame = (picture: string): void => {
    const got = numbersOf(picture);
    const worst = got.reduce((most, code, at) => Math.max(most, Math.abs(code - expected[at])), 0);
    if (got.length !== expected.length || !(worst <= TOLERANCE))
      throw new Error(
        `${got.length} numbers, where PoCL's picture has ${expected.length}, differ from it by up to ${worst}`,
      );
  };
  await check('the C example runs natively on PoCL', () => {
    run(folder, 'cmake', '-B', 'native');
    run(folder, 'cmake', '--build', 'native');
    expected = numbersOf(run(folder, 'env', 'OCL_ICD_VENDORS=pocl.icd', 'native/volume', ...ARGUMENTS));
    if (new Set(expected).size < 150) throw new Error('its picture is nearly blank');
  });
  await check('it gives that picture on our driver', () =>
    expectSame(run(folder, texelcl, 'exec', '--device', 'cpu', '--', 'native/volume', ...ARGUMENTS)),
  );
  await check('it gives that picture in Node, by Asyncify', () => {
    buildForWeb('node', '--asyncify');
    expectSame(run(folder, process.execPath, 'node/volume.js', ...ARGUMENTS));
  });
  await check('it gives that picture in Chromium by JSPI, on WebGPU and on the CPU', async () => {
    buildForWeb('web');
    for (const picture of await picturesInChromium(join(folder, 'web'))) expectSame(picture);
  });
}

function numbersOf(picture: string): number[] {
  return picture.replace('P3', '').trim().split(/\s+/).map(Number);
}

async function picturesInChromium(build: string): Promise<string[]> {
  const names = ['index.html', 'volume.js', 'volume.wasm'];
  const { page, close } = await openPage({
    files: Object.fromEntries(names.map((name) => [`/${name}`, readFileSync(join(build, name))])),
  });
  try {
    const pictures: string[] = [];
    for (const [device, name] of [
      ['webgpu', 'on texelcl on '],
      ['cpu', 'on texelcl CPU'],
    ]) {
      // The program's standard output is the console.
      const lines: string[] = [];
      const printed = page.waitForEvent('console', {
        predicate: (message) => message.type() === 'log' && lines.push(message.text()) > Number(ARGUMENTS[0]),
        timeout: 300_000,
      });
      const query = new URLSearchParams([['device', device], ...ARGUMENTS.map((each) => ['arg', each])]);
      await Promise.all([printed, page.goto(new URL(`/index.html?${query}`, page.url()).href)]);
      const messages = await page.textContent('#messages');
      if (!messages?.startsWith(name)) throw new Error(`on ${device} the page says: ${messages}`);
      pictures.push(lines.join('\n'));
    }
    return pictures;
  } finally {
    await close();
  }
}
