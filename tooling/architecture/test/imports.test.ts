import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { REPOSITORY_ROOT } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { cyclesIn, importGraph } from '../src/cycles';
import { importFaults } from '../src/import-rules';

const paths = ['packages', 'apps', 'tooling'].flatMap((group) =>
  readdirSync(join(REPOSITORY_ROOT, group))
    .map((name) => `${group}/${name}/src`)
    .filter((folder) => existsSync(join(REPOSITORY_ROOT, folder)))
    .flatMap((folder) =>
      readdirSync(join(REPOSITORY_ROOT, folder), { recursive: true, encoding: 'utf8' })
        .filter((file) => /\.tsx?$/.test(file))
        .map((file) => `${folder}/${file.replaceAll(sep, '/')}`),
    ),
);
const sources = new Map(paths.map((path) => [path, readFileSync(join(REPOSITORY_ROOT, path), 'utf8')]));

it('imports run only as the package table says', () => {
  const published = [...sources].filter(([path]) => !path.startsWith('tooling/'));
  expect(published.length).toBeGreaterThan(50);
  expect(published.flatMap(([path, text]) => importFaults(path, text))).toEqual([]);
});

it('no file imports itself through others', () => {
  expect(cyclesIn(importGraph(sources))).toEqual([]);
});

it('finds a cycle through a type, a folder and a lazy import', () => {
  const files = {
    'src/a.ts': "import type { B } from './b';",
    'src/b/index.ts': "export * from '../c';",
    'src/c.tsx': "await import('./a'); import './d';",
    'src/d.ts': '',
  };
  expect(cyclesIn(importGraph(new Map(Object.entries(files))))).toEqual([
    'src/a.ts > src/b/index.ts > src/c.tsx > src/a.ts',
  ]);
});

it.each([
  [
    'packages/cpu-backend/src/a.ts',
    "import { read } from '@texelcl/sampler-reference';",
    'is not in the package table',
  ],
  ['packages/formats/src/a.ts', "await import('@texelcl/runtime');", 'is not in the package table'],
  ['packages/runtime/src/a.ts', "import { compileProgram } from '@texelcl/compiler';", 'may import only types'],
  ['packages/jobs/src/a.ts', "export * from '@texelcl/runtime/src/queue';", "goes past the package's entry point"],
  ['apps/cli/src/a.ts', "import '../../../packages/jobs/src/job';", 'reaches outside its package'],
  ['packages/compiler/src/a.ts', "import { readFileSync } from 'node:fs';", 'would not load in a browser'],
])('refuses in %s: %s', (path, text, fault) => {
  expect(importFaults(path, text)).toEqual([expect.stringContaining(fault)]);
});
