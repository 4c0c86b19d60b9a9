import type { Options } from 'tsup';

/** How every library package is built: one ES module with its types. */
export const library: Options = {
  entry: ['src/index.ts'],
  format: ['esm'],
  target: 'es2022',
  dts: true,
  clean: true,
  removeNodeProtocol: false,
};
