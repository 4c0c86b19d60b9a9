import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { REPOSITORY_ROOT } from '@texelcl/test-support';
import { expect, it } from 'vitest';
import { importFaults } from '../src/import-rules';

const sources = ['packages', 'apps'].flatMap((group) =>
  readdirSync(join(REPOSITORY_ROOT, group))
    .map((name) => `${group}/${name}/src`)
    .filter((folder) => existsSync(join(REPOSITORY_ROOT, folder)))
    .flatMap((folder) =>
      readdirSync(join(REPOSITORY_ROOT, folder), { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.ts'))
        .map((file) => `${folder}/${file.replaceAll(sep, '/')}`),
    ),
);

it('imports run only as the package table says', () => {
  expect(sources.length).toBeGreaterThan(50);
  expect(sources.flatMap((path) => importFaults(path, readFileSync(join(REPOSITORY_ROOT, path), 'utf8')))).toEqual([]);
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
