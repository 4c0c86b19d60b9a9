/**
 * Tells one state of the compiler's code from another. A package's version number would not: the code also runs from a
 * checkout that is being edited, and from other people's bundles. So the version is a list of the files that hold it.
 */

/** The packages whose code decides what is cached. */
const PACKAGES = ['formats', 'compiler', 'launch', 'cpu-backend', 'gpu-backend'];

/** Undefined if a file has changed since the process started, so that the code in memory may be other than that on disk. */
export function codeVersion(node: NodeJS.Process, moduleUrl: string): string | undefined {
  const { statSync } = node.getBuiltinModule('node:fs');
  const files = codeFiles(node, moduleUrl).map((path) => ({ path, stats: statSync(path) }));
  const processStart = Date.now() - 1000 * node.uptime();
  if (files.length === 0 || files.some(({ stats }) => stats.ctimeMs > processStart)) return undefined;
  return files.map(({ path, stats }) => `${path} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`).join('\n');
}

function codeFiles(node: NodeJS.Process, moduleUrl: string): string[] {
  const { readdirSync } = node.getBuiltinModule('node:fs');
  const { dirname, join } = node.getBuiltinModule('node:path');
  const folder = dirname(node.getBuiltinModule('node:url').fileURLToPath(moduleUrl));
  const list = (parent: string, pattern: RegExp, recursive: boolean): string[] =>
    readdirSync(parent, { recursive, encoding: 'utf8' })
      .filter((name) => pattern.test(name))
      .map((name) => join(parent, name))
      .sort();

  // From source, this file is packages/launch/src/cache/code-version.ts.
  if (moduleUrl.endsWith('.ts'))
    return PACKAGES.flatMap((name) => list(join(folder, '../../..', name, 'src'), /\.ts$/, true));

  // Otherwise the code is in this module's folder, as in a bundle and its chunks, or in the packages that it imports.
  const { resolve } = node.getBuiltinModule('node:module').createRequire(moduleUrl);
  const installed = PACKAGES.flatMap((name) => {
    try {
      return [dirname(resolve(`@texelcl/${name}`))];
    } catch {
      return [];
    }
  });
  return [folder, ...installed].flatMap((parent) => list(parent, /\.[cm]?js$/, false));
}
