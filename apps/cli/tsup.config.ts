import { cpSync } from 'node:fs';
import { build, defineConfig } from 'tsup';
import { library } from '../../tooling/tsup.base';

export default defineConfig({
  ...library,
  entry: ['src/main.ts'],
  dts: false,
  async onSuccess() {
    // `texelcl bench` runs the examples, and an installed copy has no repository to find them in.
    cpSync('../../examples', 'dist/examples', { recursive: true, filter: (path) => !path.endsWith('out') });
    // The page of `texelcl cts --browser` holds all that it imports, less what only Node loads.
    await build({
      config: false,
      entry: { 'cts-page': 'src/cts/page.ts' },
      format: 'esm',
      target: 'es2022',
      splitting: false,
      noExternal: [/^(?!node:|webgpu$)/],
      external: ['webgpu'],
    });
  },
});
