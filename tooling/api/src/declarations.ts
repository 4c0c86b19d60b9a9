/** A package's published types: one `.d.ts` for each entry point, with only what its exports lead to. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type OutputOptions, type RollupOutput, rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { withHostTypes } from './host-types';
import { nativeTsc } from './native-tsc';

/** Calls `use` with a temporary folder that has a `.d.ts` for each source of the project in `root`. */
export async function withDeclarations<T>(root: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'texelcl-types-'));
  try {
    const emitting = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck'];
    nativeTsc('--project', join(root, 'tsconfig.json'), ...emitting, '--rootDir', root, '--outDir', folder);
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Joins declarations. Other packages stay imports, unless `inlined` gives a file for them. */
export async function bundleDeclarations(
  entries: Record<string, string>,
  output: OutputOptions = {},
  inlined: (specifier: string) => string | undefined = () => undefined,
): Promise<RollupOutput['output']> {
  const build = await rollup({
    input: entries,
    external: (specifier, _, isResolved) => !isResolved && /^[@\w]/.test(specifier) && !inlined(specifier),
    plugins: [{ name: 'inline', resolveId: inlined }, dts()],
    // Importing a package does nothing, so an import of which no name is used can go.
    treeshake: { moduleSideEffects: false },
  });
  const options: OutputOptions = { entryFileNames: '[name].d.ts', chunkFileNames: 'shared-[hash].d.ts', ...output };
  return (await build.generate(options)).output;
}

/** The files for the `dist` folder of the package in `root`, by name. `entries` are like `src/index.ts`. */
export function packageTypes(root: string, entries: readonly string[]): Promise<Map<string, string>> {
  return withDeclarations(root, async (folder) => {
    const stems = entries.map((entry) => entry.replaceAll('\\', '/').replace(/\.ts$/, ''));
    const inputs = stems.map((stem) => [stem.replace(/^src\//, ''), join(folder, `${stem}.d.ts`)]);
    const chunks = await bundleDeclarations(Object.fromEntries(inputs));
    return new Map(chunks.map((chunk) => [chunk.fileName, withHostTypes('code' in chunk ? chunk.code : '')]));
  });
}
