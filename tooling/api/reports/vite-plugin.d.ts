import { ExportOptions } from './compiler';
import { Plugin } from 'vite';
declare function texelcl(options?: TexelclOptions): Plugin;
declare function texelclEsbuild(options?: TexelclOptions): {
    name: string;
    setup(build: unknown): void;
};
interface TexelclOptions {
    readonly buildOptions?: string | readonly string[];
    readonly wgsl?: boolean | Readonly<Record<string, ExportOptions>>;
    readonly declarations?: boolean;
}
declare function texelclRollup(options?: TexelclOptions): {
    name: string;
};
declare function texelclWebpack(options?: TexelclOptions): {
    apply(compiler: unknown): void;
};
export {
    texelcl,
    texelclEsbuild,
    texelclRollup,
    texelclWebpack
};
export type {
    TexelclOptions
};
