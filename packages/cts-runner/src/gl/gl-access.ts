/** What the GL suite is handed, so that this package needs neither a browser nor an implementation of sharing. */
import type { Access, Buffer, Context, Event, Image } from '@texelcl/runtime';

export interface GlAccess {
  /** A context in its initial state, for the suite's own use. */
  readonly gl: WebGL2RenderingContext;
  /** The sharing under test, between `context` and `gl`. */
  share(context: Context): Sharing;
  /** Turns `GL_UNSIGNED_INT_8_8_8_8_REV` pixels in RGBA or BGRA order into RGBA8. */
  repackToRgba8(pixels: Uint8Array, format: GLenum): Uint8Array;
}

export interface SharingOptions {
  readonly access?: Access;
  readonly hostFormat?: GLenum;
}

export interface TextureShape {
  readonly target: GLenum;
  readonly internalFormat: GLenum;
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
  readonly level?: number;
}

/** `cl_khr_gl_sharing`, as `@texelcl/gl-interop` spells it. */
export interface Sharing {
  imageFromTexture(texture: WebGLTexture, options: SharingOptions & TextureShape): Image;
  imageFromRenderbuffer(
    renderbuffer: WebGLRenderbuffer,
    options?: SharingOptions & { readonly resolve?: boolean },
  ): Image;
  bufferFromBuffer(buffer: WebGLBuffer, options?: SharingOptions): Buffer;
  objectInfo(memory: Buffer | Image): { readonly type: string; readonly object: object };
  textureInfo(image: Image): { readonly target: GLenum; readonly level: number; readonly numSamples: number };
  acquire(objects: readonly (Buffer | Image)[]): Event;
  release(objects: readonly (Buffer | Image)[]): Event;
  eventFromSync(sync: WebGLSync): Event;
}
