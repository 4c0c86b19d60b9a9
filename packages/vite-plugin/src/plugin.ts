import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import {
  CompileError,
  compileProgram,
  type ExportOptions,
  emitModule,
  exportKernel,
  formatDiagnostics,
  type ModuleContents,
} from '@texelcl/compiler';
import { normalizePath, type Plugin } from 'vite';

export interface TexelclOptions {
  /** OpenCL build options for every file. `-I` folders are relative to the project's root. */
  readonly buildOptions?: string;
  /** `false` leaves WGSL out, for a project that runs kernels with `@texelcl/runtime`. An object pins, by kernel name. */
  readonly wgsl?: boolean | Readonly<Record<string, ExportOptions>>;
  /** Whether to keep a `NAME.cl.d.ts` beside each file, which gives its import types. Default true. */
  readonly declarations?: boolean;
}

/** Makes `import program, { blur } from './blur.cl'` work. A fault in a kernel fails the build, at its place. */
export function texelcl({ buildOptions = '', wgsl = true, declarations = true }: TexelclOptions = {}): Plugin {
  let root = process.cwd();
  return {
    name: 'texelcl',
    enforce: 'pre',
    configResolved(config) {
      root = config.root;
    },
    transform(text, id) {
      // With a query, such as ?raw, the file is Vite's to handle.
      if (!id.endsWith('.cl')) return undefined;
      const headers: Record<string, string> = {};
      const include = (path: string): string | undefined => {
        const file = resolve(root, path);
        if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
        this.addWatchFile(file);
        headers[path] = readFileSync(file, 'utf8');
        return headers[path];
      };
      // Names are relative, so that a bundle does not hold the paths of the machine that built it.
      const sources = [{ name: normalizePath(relative(root, id)), text }];
      try {
        const program = compileProgram(sources, { options: buildOptions, include, doubles: wgsl === false });
        if (program.warnings.length > 0) this.warn(formatDiagnostics(program.warnings));
        const kernels = program.reflection.kernels.map((reflection) => ({
          reflection,
          exported: wgsl
            ? exportKernel(program.kernel(reflection.name), wgsl === true ? {} : wgsl[reflection.name])
            : undefined,
        }));
        const contents: ModuleContents = { sources, options: buildOptions, headers, kernels };
        if (declarations) writeIfChanged(`${id}.d.ts`, emitModule(contents, 'd.ts'));
        return { code: emitModule(contents, 'js'), map: { mappings: '' } };
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        const { file, line, column } =
          error.diagnostics.find(({ severity }) => severity === 'error') ?? error.diagnostics[0];
        return this.error({ message: error.message, loc: { file: resolve(root, file), line, column: column - 1 } });
      }
    },
  };
}

function writeIfChanged(path: string, text: string): void {
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}
