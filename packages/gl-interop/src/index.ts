export { GL_BGRA, repackToRgba8 } from './gl-formats';
export type { RenderbufferOptions, SharedOptions, TextureOptions } from './inspect';
export { createGlSharing, type GlObjectInfo, type GlSharing, type GlTextureInfo } from './sharing';
