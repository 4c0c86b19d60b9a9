/** The root package's `prepare` script, which npm runs for `npm install git+...`. pnpm's workspace has no use for it. */

import { join } from 'node:path';
import { writeLibraryFiles } from '../../../packages/emscripten/src/build/library-files';
import { buildLibraryIfPossible } from '../../../packages/icd/src/build/compile';
import { bundleCli } from './bundle';
import { ROOT } from './workspace';

if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  await bundleCli(join(ROOT, 'dist'));
  buildLibraryIfPossible(join(ROOT, 'dist'));
  await writeLibraryFiles(join(ROOT, 'dist'));
}
