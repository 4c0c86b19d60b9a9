import { ExportOptions } from './compiler';
import { Plugin } from 'vite';
declare function texelcl({ buildOptions, wgsl, declarations }?: TexelclOptions): Plugin;
interface TexelclOptions {
    readonly buildOptions?: string;
    readonly wgsl?: boolean | Readonly<Record<string, ExportOptions>>;
    readonly declarations?: boolean;
}
export {
    texelcl
};
export type {
    TexelclOptions
};
