import { resolve } from 'node:path';
import { CompileError } from '@texelcl/compiler';
import { createUnplugin } from 'unplugin';
import type { Plugin } from 'vite';
import { loadModule, type TexelclOptions } from './load-module';
import { CL_FILE, parseRequest } from './request';

const plugins = /* @__PURE__ */ createUnplugin<TexelclOptions, false>((options) => {
  let root = process.cwd();
  return {
    name: 'texelcl',
    enforce: 'pre',
    loadInclude: (id) => CL_FILE.test(id) && parseRequest(id) !== undefined,
    load(id) {
      const request = parseRequest(id);
      if (!request) return undefined;
      try {
        const code = loadModule(request, options, {
          root,
          addWatchFile: (path) => this.addWatchFile(path),
          warn: (text) => this.warn(text),
        });
        return { code, map: null };
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        const { file, line, column } =
          error.diagnostics.find(({ severity }) => severity === 'error') ?? error.diagnostics[0];
        // The place is in the kernel, so a stack of our own would only hide it.
        throw Object.assign(new Error(error.message), {
          stack: '',
          loc: { file: resolve(root, file), line, column: column - 1 },
        });
      }
    },
    vite: {
      configResolved(config) {
        root = config.root;
      },
    },
    esbuild: {
      onLoadFilter: /\.cl$/,
      loader: 'js',
      config({ absWorkingDir }) {
        root = absWorkingDir ?? root;
      },
    },
    webpack(compiler) {
      root = compiler.context;
    },
    rollup: {
      // The other bundlers keep a query apart from its path by themselves.
      async resolveId(source, importer) {
        const [, path, query] = /^(.*?\.cl)(\?.*)$/s.exec(source) ?? [];
        const found = path && (await this.resolve(path, importer));
        return found ? found.id + query : undefined;
      },
    },
  };
});

/** For Vite. Makes `import program, { blur } from './blur.cl'` work. A fault in a kernel fails the build, at its place. */
export function texelcl(options: TexelclOptions = {}): Plugin {
  return plugins.vite(options);
}

/** As `texelcl`, for esbuild. */
export function texelclEsbuild(options: TexelclOptions = {}): { name: string; setup(build: unknown): void } {
  return plugins.esbuild(options);
}

/** As `texelcl`, for Rollup. */
export function texelclRollup(options: TexelclOptions = {}): { name: string } {
  return plugins.rollup(options);
}

/** As `texelcl`, for webpack. */
export function texelclWebpack(options: TexelclOptions = {}): { apply(compiler: unknown): void } {
  return plugins.webpack(options);
}
