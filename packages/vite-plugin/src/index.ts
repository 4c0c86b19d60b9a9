export { type TexelclOptions, texelcl } from './plugin';
