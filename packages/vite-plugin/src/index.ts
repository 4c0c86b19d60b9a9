export type { TexelclOptions } from './load-module';
export { texelcl, texelclEsbuild, texelclRollup, texelclWebpack } from './plugin';
