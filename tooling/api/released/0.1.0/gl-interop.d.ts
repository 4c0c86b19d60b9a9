import { Access, Image, Buffer, Event, Context } from './runtime';
declare function createGlSharing(context: Context, gl: WebGL2RenderingContext): GlSharing;
declare const GL_BGRA = 32993;
interface GlObjectInfo {
    readonly type: 'buffer' | 'renderbuffer' | 'texture2d' | 'texture3d' | 'texture2d_array';
    readonly object: WebGLBuffer | WebGLRenderbuffer | WebGLTexture;
}
declare class GlSharing implements Disposable {
    imageFromTexture(texture: WebGLTexture, options: TextureOptions): Image;
    imageFromRenderbuffer(renderbuffer: WebGLRenderbuffer, options?: RenderbufferOptions): Image;
    bufferFromBuffer(buffer: WebGLBuffer, { access, label }?: SharedOptions): Buffer;
    objectInfo(memory: Memory): GlObjectInfo;
    textureInfo(image: Image): GlTextureInfo;
    acquire(objects: readonly Memory[]): Event;
    release(objects: readonly Memory[]): Event;
    eventFromSync(sync: WebGLSync): Event;
    dispose(): void;
    [Symbol.dispose](): void;
}
interface GlTextureInfo {
    readonly target: GLenum;
    readonly level: number;
    readonly numSamples: number;
}
type Memory = Buffer | Image;
interface RenderbufferOptions extends SharedImageOptions {
    readonly resolve?: boolean;
}
declare function repackToRgba8(pixels: ArrayBufferView, format: GLenum): Uint8Array<ArrayBuffer>;
interface SharedImageOptions extends SharedOptions {
    readonly hostFormat?: GLenum;
}
interface SharedOptions {
    readonly access?: Access;
    readonly label?: string;
}
interface TextureOptions extends SharedImageOptions {
    readonly target?: GLenum;
    readonly internalFormat: GLenum;
    readonly width: number;
    readonly height: number;
    readonly depth?: number;
    readonly level?: number;
}
export {
    GL_BGRA,
    GlSharing,
    createGlSharing,
    repackToRgba8
};
export type {
    GlObjectInfo,
    GlTextureInfo,
    RenderbufferOptions,
    SharedOptions,
    TextureOptions
};
