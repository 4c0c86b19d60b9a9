import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const packages = fileURLToPath(new URL('../../packages', import.meta.url));

/** Cross-origin isolation gives the CPU device its threads. public/_headers says the same to static hosts. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

const jsx = { runtime: 'automatic', importSource: 'preact' } as const;

export default defineConfig({
  base: './',
  resolve: {
    // The packages' entry points are taken from source, so that the site builds in one step.
    alias: [
      { find: /^@texelcl\/([\w-]+)\/internal$/, replacement: `${packages}/$1/src/internal.ts` },
      { find: /^@texelcl\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  oxc: { jsx },
  optimizeDeps: { entries: ['index.html', 'src/engine/*worker.ts'], rolldownOptions: { transform: { jsx } } },
  worker: { format: 'es' },
  build: { target: 'es2023', chunkSizeWarningLimit: 1000, assetsInlineLimit: 0, reportCompressedSize: false },
  server: { headers },
  preview: { headers },
});
