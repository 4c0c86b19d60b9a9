import { cpSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { library } from '../../tooling/tsup.base';

export default defineConfig({
  ...library,
  entry: ['src/main.ts'],
  dts: false,
  // `texelcl bench` runs the examples, and an installed copy has no repository to find them in.
  onSuccess: async () =>
    cpSync('../../examples', 'dist/examples', { recursive: true, filter: (path) => !path.endsWith('out') }),
});
