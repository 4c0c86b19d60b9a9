import { resolve } from 'node:path';
import { defineConfig } from 'tsup';
import { addCliAssets } from '../../tooling/packaging/src/bundle';
import { library } from '../../tooling/tsup.base';

export default defineConfig({
  ...library,
  entry: ['src/main.ts'],
  onSuccess: () => addCliAssets(resolve('dist')),
});
