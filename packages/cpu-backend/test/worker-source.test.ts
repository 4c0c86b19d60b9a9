import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

const FOLDER = join(import.meta.dirname, '../src/worker');

it('ships the workers’ code as the bundle of its TypeScript', async () => {
  const { outputFiles } = await build({
    entryPoints: [join(FOLDER, 'main.ts')],
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
  });
  const module = `// Generated from main.ts, which says how.

// biome-ignore format: generated
export const WORKER_SOURCE: string = ${JSON.stringify(outputFiles[0].text)};
`;
  await expect(module).toMatchFileSnapshot(join(FOLDER, 'source.ts'));
});
