import type { Options } from 'tsup';

/** How every library package is built: an ES module with its types for each entry point that it has. */
export const library: Options = {
  entry: ['src/{index,internal}.ts'],
  format: ['esm'],
  target: 'es2022',
  dts: true,
  clean: true,
  removeNodeProtocol: false,
};
