import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));

export default defineConfig({
  resolve: {
    // Tests import packages by name and get their source, so that they need no build.
    alias: [
      { find: '@texelcl/test-support', replacement: `${root}tooling/test-support/src/index.ts` },
      { find: /^@texelcl\/([\w-]+)\/internal$/, replacement: `${root}packages/$1/src/internal.ts` },
      { find: /^@texelcl\/([\w-]+)$/, replacement: `${root}packages/$1/src/index.ts` },
    ],
  },
  test: {
    include: ['{packages,apps,tooling}/*/test/**/*.test.ts'],
    // Native drivers are process-wide, and some do not survive being loaded into a thread.
    pool: 'forks',
    // The default leaves one core idle, which on a machine of two is half of it.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Tests neither use nor fill the user's cache of compiled kernels.
    env: { TEXELCL_CACHE: 'off' },
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
