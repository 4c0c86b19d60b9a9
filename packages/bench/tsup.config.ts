import { cpSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { library } from '../../tooling/tsup.base';

export default defineConfig({
  ...library,
  // The cases run the examples' kernels and job files, and an installed copy has no repository to find them in.
  onSuccess: async () =>
    cpSync('../../examples', 'dist/examples', {
      recursive: true,
      filter: (path) => /(examples|\.cl|\.json)$/.test(path),
    }),
});
