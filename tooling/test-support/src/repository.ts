import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY_ROOT: string = fileURLToPath(new URL('../../..', import.meta.url));

/** Ignored by git. */
export const CACHE_DIRECTORY: string = join(REPOSITORY_ROOT, '.cache');
