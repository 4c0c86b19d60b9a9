import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from 'tsup';
import { packageTypes } from './api/src/declarations';

/** How every library package is built: an ES module with its types for each entry point that it has. */
export const library: Options = {
  entry: ['src/{index,internal}.ts'],
  format: ['esm'],
  target: 'es2022',
  clean: true,
  removeNodeProtocol: false,
  plugins: [
    {
      // tsup's own `dts` type-checks each package again, which takes most of a build.
      name: 'types',
      async buildEnd() {
        const entries = Object.values(this.options.entry).filter((entry) => /\b(index|internal)\.ts$/.test(entry));
        if (entries.length === 0) return;
        for (const [name, text] of await packageTypes(process.cwd(), entries))
          writeFileSync(join(this.options.outDir, name), text);
      },
    },
  ],
};
