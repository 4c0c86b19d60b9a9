import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openContext } from '@texelcl/test-support';
import { texelcl } from '@texelcl/vite-plugin';
import { build } from 'vite';
import { afterAll, expect, test } from 'vitest';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'vite plugin ')));
afterAll(() => rmSync(root, { recursive: true }));
mkdirSync(join(root, 'include'));
writeFileSync(join(root, 'include/base.h'), '\uFEFF#define BASE 100\r\n');
writeFileSync(join(root, 'main.js'), "export * from './k.cl'; export { default } from './k.cl';");

async function importKernel(source, options) {
  writeFileSync(join(root, 'k.cl'), source);
  const lib = { entry: 'main.js', formats: ['es'] };
  const [{ output }] = await build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [texelcl(options)],
    build: { lib, write: false },
  });
  return import(/* @vite-ignore */ `data:text/javascript;base64,${Buffer.from(output[0].code).toString('base64')}`);
}

test('an imported file builds and runs with its headers, whatever its text and names', async () => {
  const source =
    '#include <base.h>\n// `$' +
    '{x}` </script> \\u2028 "\nkernel void delete(global int *out, int2 by) { *out = BASE + EXTRA + by.y; }';
  const module = await importKernel(source, { buildOptions: '-I include -D EXTRA=20' });
  expect(module.delete).toMatchObject({
    name: 'delete',
    wgsl: expect.stringContaining('@compute'),
    reflection: { version: 1 },
  });
  expect(JSON.stringify(module.default)).not.toContain(root);
  expect(readFileSync(join(root, 'k.cl.d.ts'), 'utf8')).toContain('by: readonly [number, number] | number;');

  const context = await openContext('cpu');
  const program = await context.buildProgram(module.default.sources, module.default.options);
  const out = context.createBuffer({ size: 4 });
  context.queue.run(program.kernel(module.delete.name), module.delete.args({ out, by: [0, 3] }), { global: 1 });
  expect(await context.queue.readBuffer(out, { into: new Int32Array(1) })).toEqual(Int32Array.of(123));
  await context.dispose();
});

test('without WGSL, a kernel may use double', async () => {
  const module = await importKernel('kernel void k(global double *out) { *out = 0.1; }', { wgsl: false });
  expect(Object.keys(module.k)).toEqual(['name', 'args']);
});

test('a fault fails the build at its line', async () => {
  await expect(importKernel('kernel void k()\n{\n  oops = 1;\n}')).rejects.toThrow(/k\.cl:3:3: error.*'oops'/);
});
