/** Finds what a GL object holds, and checks what the caller says of it (OpenCL API, "Creating Image Objects From OpenGL Textures and Renderbuffers"). */
import { formatInfo, maxMipLevels, OpenClError } from '@texelcl/formats';
import type { Access } from '@texelcl/runtime';
import { type BorrowedState, type TextureKind, usesDeletedProgram, withBorrowedState } from './borrowed-state';
import { enumName, type GlFormat, glFormatOf } from './gl-formats';
import { attach, attachmentPoint, hasSlices, type Renderbuffer, type TextureLevel } from './gl-picture';
import { sizeShader } from './shaders';
import type { Workshop } from './workshop';

export interface SharedOptions {
  /**
   * What kernels may do with it, and so which copies are made: `read_only` is copied only on acquire, and `write_only`
   * only on release, whole. The default is `read_write`.
   */
  readonly access?: Access;
  readonly label?: string;
}

interface SharedImageOptions extends SharedOptions {
  /** `GL_BGRA` makes an RGBA8 object appear as a BGRA image, for host data in that order. */
  readonly hostFormat?: GLenum;
}

export interface TextureOptions extends SharedImageOptions {
  /** `TEXTURE_2D` by default; or `TEXTURE_3D`, `TEXTURE_2D_ARRAY` or a face of a cube map. */
  readonly target?: GLenum;
  readonly internalFormat: GLenum;
  /** The size of level 0, whichever level is shared. `depth` also counts the layers of an array. */
  readonly width: number;
  readonly height: number;
  readonly depth?: number;
  /** By default 0. A negative level shares every level from the base level on, as one mipmapped image. */
  readonly level?: number;
}

export interface RenderbufferOptions extends SharedImageOptions {
  /** Shares a multisampled renderbuffer, read-only, as the single value to which GL resolves each pixel. */
  readonly resolve?: boolean;
}

export function inspectTexture(workshop: Workshop, texture: WebGLTexture, options: TextureOptions): TextureLevel[] {
  const { gl } = workshop;
  const { target = gl.TEXTURE_2D, width, height, level = 0 } = options;
  const kind = kindOf(gl, target);
  const depth = hasSlices(kind) ? options.depth : 1;
  const format = glFormatOf(gl, options.internalFormat, options.hostFormat);
  if (depth === undefined || ![width, height, depth].every((size) => Number.isInteger(size) && size > 0)) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `the texture's size is given as ${width}x${height}x${depth}; each must be a whole number from 1`,
    );
  }
  if (!(texture instanceof WebGLTexture && gl.isTexture(texture))) throw notAn('a texture', texture);
  const [first, last] = withBorrowedState(gl, (state) =>
    levelRange(state, kind, texture, maxMipLevels({ width, height, depth: kind === '3D' ? depth : 1 })),
  );
  if (!Number.isInteger(level) || level > last || (level >= 0 && level < first)) {
    throw new OpenClError('CL_INVALID_MIP_LEVEL', `level ${level} is not in the texture's ${first} to ${last}`);
  }
  const levels =
    level < 0 ? Array.from({ length: Math.max(1, last - first + 1) }, (_, index) => first + index) : [level];
  return levels.map((each) => {
    const shrunk = (size: number): number => Math.max(1, size >> each);
    const picture = {
      kind,
      texture,
      target,
      level: each,
      format,
      width: shrunk(width),
      height: shrunk(height),
      slices: kind === '3D' ? shrunk(depth) : depth,
    };
    checkFormat(workshop, picture);
    // The check is not worth the application's program.
    if (!usesDeletedProgram(gl)) checkSize(workshop, picture);
    return picture;
  });
}

export function inspectRenderbuffer(
  { gl }: Workshop,
  renderbuffer: WebGLRenderbuffer,
  options: RenderbufferOptions,
): Renderbuffer {
  if (!(renderbuffer instanceof WebGLRenderbuffer && gl.isRenderbuffer(renderbuffer)))
    throw notAn('a renderbuffer', renderbuffer);
  const [width, height, samples, internalFormat]: number[] = withBorrowedState(gl, (state) => {
    state.bindRenderbuffer(renderbuffer);
    const names = [
      gl.RENDERBUFFER_WIDTH,
      gl.RENDERBUFFER_HEIGHT,
      gl.RENDERBUFFER_SAMPLES,
      gl.RENDERBUFFER_INTERNAL_FORMAT,
    ];
    return names.map((name) => gl.getRenderbufferParameter(gl.RENDERBUFFER, name));
  });
  if (width * height === 0) throw new OpenClError('CL_INVALID_GL_OBJECT', 'the renderbuffer has no storage');
  if (samples > 0 && !options.resolve) {
    throw new OpenClError(
      'CL_INVALID_OPERATION',
      `the renderbuffer has ${samples} samples a pixel, and WebGL2 gives up no single sample; pass { resolve: true } to read it resolved`,
    );
  }
  if (samples > 0 && (options.access ?? 'read_only') !== 'read_only') {
    throw new OpenClError('CL_INVALID_VALUE', `a resolved renderbuffer is read_only, not ${options.access}`);
  }
  const format = glFormatOf(gl, internalFormat, options.hostFormat);
  return { kind: 'renderbuffer', renderbuffer, multisampled: samples > 0, format, width, height, slices: 1 };
}

export function inspectBuffer({ gl }: Workshop, buffer: WebGLBuffer): { size: number; indices: boolean } {
  if (!(buffer instanceof WebGLBuffer && gl.isBuffer(buffer))) throw notAn('a buffer', buffer);
  return withBorrowedState(gl, (state) => {
    state.bindBuffer('COPY_READ', buffer);
    const size: number = gl.getBufferParameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE);
    if (size === 0) throw new OpenClError('CL_INVALID_GL_OBJECT', 'the buffer has no storage');
    // Trying is the only way to learn what a buffer holds.
    return {
      size,
      indices: !state.tryBinding(gl.ARRAY_BUFFER_BINDING, buffer, () => state.bindBuffer('ARRAY', buffer)),
    };
  });
}

function kindOf(gl: WebGL2RenderingContext, target: GLenum): TextureKind {
  if (target >= gl.TEXTURE_CUBE_MAP_POSITIVE_X && target <= gl.TEXTURE_CUBE_MAP_NEGATIVE_Z) return 'CUBE_MAP';
  const kind = (['2D', '3D', '2D_ARRAY'] as const).find((each) => gl[`TEXTURE_${each}`] === target);
  if (kind) return kind;
  throw new OpenClError(
    'CL_INVALID_VALUE',
    `the target is ${enumName(gl, target)}; it must be TEXTURE_2D, TEXTURE_3D, TEXTURE_2D_ARRAY or a face of a cube map`,
  );
}

/** OpenGL ES, "Mipmapping": the base level, and the last that sampling could reach. */
function levelRange(
  state: BorrowedState,
  kind: TextureKind,
  texture: WebGLTexture,
  fullChain: number,
): [number, number] {
  const { gl } = state;
  if (!state.tryBinding(gl[`TEXTURE_BINDING_${kind}`], texture, () => state.bindTexture(kind, texture)))
    throw new OpenClError('CL_INVALID_GL_OBJECT', `the texture is not a TEXTURE_${kind}`);
  const ask = (name: GLenum): number => gl.getTexParameter(gl[`TEXTURE_${kind}`], name);
  const levels = ask(gl.TEXTURE_IMMUTABLE_FORMAT) ? ask(gl.TEXTURE_IMMUTABLE_LEVELS) : fullChain;
  return [ask(gl.TEXTURE_BASE_LEVEL), Math.min(ask(gl.TEXTURE_MAX_LEVEL), levels - 1)];
}

/** A framebuffer tells the bits and the kind of number of whatever is attached to it, renderable or not. */
function checkFormat({ gl, readFramebuffer }: Workshop, picture: TextureLevel): void {
  const expected = componentsOf(gl, picture.format);
  const actual = withBorrowedState(gl, (state) => {
    attach(state, 'READ', readFramebuffer, picture);
    const ask = (name: keyof typeof expected): number =>
      gl.getFramebufferAttachmentParameter(
        gl.READ_FRAMEBUFFER,
        attachmentPoint(gl, picture),
        gl[`FRAMEBUFFER_ATTACHMENT_${name}`],
      );
    return Object.keys(expected).map((name) => ask(name as keyof typeof expected));
  });
  if (Object.values(expected).every((value, index) => value === actual[index])) return;
  const bits = actual.slice(0, -2).filter(Boolean);
  const found =
    bits.length === 0
      ? 'is not defined'
      : `has channels of ${bits.join(', ')} bits (${actual
          .slice(-2)
          .map((value) => enumName(gl, value))
          .join(', ')})`;
  throw new OpenClError(
    'CL_INVALID_GL_OBJECT',
    `level ${picture.level} of the texture is said to be ${picture.format.name}, but ${found}`,
  );
}

function componentsOf(gl: WebGL2RenderingContext, { image, stencil }: GlFormat) {
  const { channels, depth, encoding, srgb } = formatInfo(image);
  const bits = (component: number): number =>
    depth ? 0 : (channels.find((each) => each.component === component)?.bits ?? 0);
  const types = {
    unorm: gl.UNSIGNED_NORMALIZED,
    snorm: gl.SIGNED_NORMALIZED,
    sint: gl.INT,
    uint: gl.UNSIGNED_INT,
    float: gl.FLOAT,
    sfixed14: gl.NONE,
  };
  return {
    RED_SIZE: bits(0),
    GREEN_SIZE: bits(1),
    BLUE_SIZE: bits(2),
    ALPHA_SIZE: bits(3),
    DEPTH_SIZE: depth ? channels[0].bits : 0,
    STENCIL_SIZE: stencil ? 8 : 0,
    COMPONENT_TYPE: types[encoding],
    COLOR_ENCODING: srgb ? gl.SRGB : gl.LINEAR,
  };
}

/** Only a shader can ask for a texture's size. */
function checkSize(workshop: Workshop, picture: TextureLevel): void {
  const { gl } = workshop;
  const answer = workshop.texture(glFormatOf(gl, gl.RGBA32UI), 1, 1);
  const size = new Uint32Array(4);
  workshop.draw(sizeShader(picture), picture, answer);
  withBorrowedState(gl, (state) => {
    attach(state, 'READ', workshop.readFramebuffer, answer);
    state.tightPacking(null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, size);
  });
  const shown = (sizes: ArrayLike<number>): string =>
    Array.from(sizes)
      .slice(0, hasSlices(picture.kind) ? 3 : 2)
      .join('x');
  const [stated, actual] = [shown([picture.width, picture.height, picture.slices]), shown(size)];
  if (stated === actual) return;
  const doubt = size[0] <= 1 ? ', or the texture is incomplete' : '';
  throw new OpenClError(
    'CL_INVALID_GL_OBJECT',
    `level ${picture.level} of the texture is said to be ${stated}, but is ${actual}${doubt}`,
  );
}

function notAn(what: string, value: unknown): OpenClError {
  return new OpenClError(
    'CL_INVALID_GL_OBJECT',
    `${String(value)} is not ${what} of this WebGL context: it may be deleted, or never have been bound`,
  );
}
