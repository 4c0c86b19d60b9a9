/** One level of a texture, or a renderbuffer: what is copied, and how it is attached to a framebuffer. */
import { formatInfo } from '@texelcl/formats';
import type { BorrowedState, TextureKind } from './borrowed-state';
import type { GlFormat } from './gl-formats';

interface Shape {
  readonly format: GlFormat;
  readonly width: number;
  readonly height: number;
  /** The depth of a 3D level, or the layers of an array. */
  readonly slices: number;
}

export interface TextureLevel extends Shape {
  readonly kind: TextureKind;
  readonly texture: WebGLTexture;
  /** A cube map's face, and otherwise the texture's own target. */
  readonly target: GLenum;
  readonly level: number;
}

export interface Renderbuffer extends Shape {
  readonly kind: 'renderbuffer';
  readonly renderbuffer: WebGLRenderbuffer;
  readonly multisampled: boolean;
}

export type GlPicture = TextureLevel | Renderbuffer;

export function isDepth({ format }: Shape): boolean {
  return formatInfo(format.image).depth;
}

export function attachmentPoint(gl: WebGL2RenderingContext, picture: Shape): GLenum {
  return isDepth(picture) ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0;
}

/** Binds `framebuffer` with one slice of the picture attached, until the state is restored. */
export function attach(
  state: BorrowedState,
  use: 'READ' | 'DRAW',
  framebuffer: WebGLFramebuffer,
  picture: GlPicture,
  slice = 0,
  point = attachmentPoint(state.gl, picture),
): void {
  const { gl } = state;
  const target = gl[`${use}_FRAMEBUFFER`];
  state.bindFramebuffer(use, framebuffer);
  if (picture.kind === 'renderbuffer') gl.framebufferRenderbuffer(target, point, gl.RENDERBUFFER, picture.renderbuffer);
  else if (hasSlices(picture.kind)) gl.framebufferTextureLayer(target, point, picture.texture, picture.level, slice);
  else gl.framebufferTexture2D(target, point, picture.target, picture.texture, picture.level);
  // An attachment would keep the application's object alive after it is deleted.
  state.later(() => gl.framebufferRenderbuffer(target, point, gl.RENDERBUFFER, null));
}

export function hasSlices(kind: TextureKind): boolean {
  return kind === '3D' || kind === '2D_ARRAY';
}
