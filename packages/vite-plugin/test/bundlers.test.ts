import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { openContext } from '@texelcl/test-support';
import { texelcl, texelclEsbuild, texelclRollup, texelclWebpack } from '@texelcl/vite-plugin';
import { afterAll, describe, expect, test } from 'vitest';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'bundlers ')));
afterAll(() => rmSync(root, { recursive: true }));

const FILES = {
  'k.cl':
    '#include "base.h"\n#if N > 50\n#include "large.h"\n#endif\nkernel void k(global int *out) { *out = BASE + N + EXTRA; }',
  'base.h': Buffer.from('\uFEFF#define BASE 1000\r\n', 'utf16le'),
  'large.h': '#undef BASE\n#define BASE 5000',
  'good.js': `export { default as one, k } from './k.cl?define=N=1'; export { default as sum } from './k.cl?define=N=(3+4)';
    export { default as open } from './k.cl?sources';`,
  'bad.js': "export * from './k.cl';",
};
for (const [name, contents] of Object.entries(FILES)) writeFileSync(join(root, name), contents);

const OPTIONS = { buildOptions: ['-D', 'EXTRA=(100 + 100)'] };

/** Each gives the code of one module. */
const BUNDLERS = {
  async vite(entry) {
    const build = { lib: { entry, formats: ['es'] }, write: false };
    const [{ output }] = await (await import('vite')).build({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [texelcl(OPTIONS)],
      build,
    });
    return output[0].code;
  },
  async esbuild(entry) {
    const settings = {
      absWorkingDir: root,
      entryPoints: [entry],
      bundle: true,
      format: 'esm',
      write: false,
      logLevel: 'silent',
    };
    return (await (await import('esbuild')).build({ ...settings, plugins: [texelclEsbuild(OPTIONS)] })).outputFiles[0]
      .text;
  },
  async rollup(entry) {
    const bundle = await (await import('rollup')).rollup({
      input: join(root, entry),
      plugins: [texelclRollup(OPTIONS)],
    });
    return (await bundle.generate({})).output[0].code;
  },
  async webpack(entry) {
    const output = { path: join(root, 'dist'), filename: 'main.js', library: { type: 'module' } };
    const settings = { mode: 'none', context: root, entry: `./${entry}`, output, experiments: { outputModule: true } };
    const stats = await promisify((await import('webpack')).default)({
      ...settings,
      plugins: [texelclWebpack(OPTIONS)],
    });
    if (stats.hasErrors()) throw stats.compilation.errors[0];
    return readFileSync(join(root, 'dist/main.js'), 'utf8');
  },
};

describe.each(Object.keys(BUNDLERS))('with %s', (name) => {
  test('each import has its own defines, and bare sources take theirs at run time', async () => {
    const code = await BUNDLERS[name]('good.js');
    const { one, sum, open, k } = await import(
      /* @vite-ignore */ `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`
    );
    const context = await openContext('cpu');
    const resultOf = async ({ sources, options }, more = '') => {
      const program = await context.buildProgram(sources, {
        ...options,
        options: `${options.options} ${more}`,
        include: () => undefined,
      });
      const out = context.createBuffer({ size: 4 });
      context.queue.run(program.kernel(), [out], { global: 1 });
      return (await context.queue.readBuffer(out, { into: new Int32Array(1) }))[0];
    };
    expect([await resultOf(one), await resultOf(sum), await resultOf(open, '-DN=60')]).toEqual([1201, 1207, 5260]);
    expect(k.wgsl).toContain('@compute');
    await context.dispose();
  });

  test('a fault fails the build at its line', async () => {
    await expect(BUNDLERS[name]('bad.js')).rejects.toThrow(/k\.cl:5:\d+: error.*'N'/);
  });
});

test('an import with a query has types too', async () => {
  await BUNDLERS.esbuild('good.js');
  const texts = readdirSync(root)
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) => readFileSync(join(root, name), 'utf8'));
  expect(texts.find((text) => text.startsWith('declare module "*/k.cl?define=N=1"'))).toContain(
    'export { kernel0 as k };',
  );
});
