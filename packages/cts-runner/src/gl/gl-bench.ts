/** The suite's own use of WebGL: it makes objects, fills them and looks at them, with no help from the sharing under test. */
import { formatInfo } from '@texelcl/formats';
import type { Image } from '@texelcl/runtime';
import type { CaseContext } from '../case-context';
import type { GlAccess, Sharing, SharingOptions, TextureShape } from './gl-access';
import { GL_BGRA, type GlFormatRow, glFormatRow } from './gl-format-table';
import { colorsIn, toBytes, toColors, toUpload } from './pixel-data';

export type Target = 'renderbuffer' | '2d' | 'cube' | '2d_array' | '3d';

/** A renderbuffer, or one level of a texture, on one face if it is a cube map. */
export interface Subject {
  readonly target: Target;
  readonly row: GlFormatRow;
  readonly object: WebGLTexture | WebGLRenderbuffer;
  /** As `imageFromTexture` takes it, with the size of level 0. */
  readonly shape: TextureShape;
  readonly width: number;
  readonly height: number;
  readonly slices: number;
}

const BINDINGS = {
  '2d': 'TEXTURE_2D',
  cube: 'TEXTURE_CUBE_MAP',
  '2d_array': 'TEXTURE_2D_ARRAY',
  '3d': 'TEXTURE_3D',
} as const;
const SAMPLER_TYPES: Readonly<Record<string, string>> = {
  '2d': 'sampler2D',
  '2d_array': 'sampler2DArray',
  '3d': 'sampler3D',
};

export class GlBench {
  readonly gl: WebGL2RenderingContext;

  private constructor(
    private readonly t: CaseContext,
    private readonly access: GlAccess,
    readonly sharing: Sharing,
  ) {
    this.gl = access.gl;
    this.gl.pixelStorei(this.gl.UNPACK_ALIGNMENT, 1);
  }

  /** Runs a case, and fails it if GL is left with an error. */
  static async run(t: CaseContext, access: GlAccess, body: (bench: GlBench) => Promise<void> | void): Promise<void> {
    while (access.gl.getError() && !access.gl.isContextLost());
    const bench = new GlBench(t, access, await t.once('GL sharing', async () => access.share(t.context)));
    await body(bench);
    bench.expectNoError();
  }

  /** Skips the case if the context cannot hold such an object. */
  create(
    target: Target,
    row: GlFormatRow,
    [width, height, depth = 1]: readonly number[],
    { levels = 1, samples = 0 } = {},
  ): Subject {
    const { gl } = this;
    const internalFormat = this.internalFormatOf(row, target === 'renderbuffer');
    const object = target === 'renderbuffer' ? gl.createRenderbuffer() : gl.createTexture();
    this.t.own({
      dispose: () => (target === 'renderbuffer' ? gl.deleteRenderbuffer(object) : gl.deleteTexture(object)),
    });
    const shape = { target: 0, internalFormat, width, height, depth, level: 0 };
    if (target === 'renderbuffer') {
      gl.bindRenderbuffer(gl.RENDERBUFFER, object);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, internalFormat, width, height);
    } else {
      const binding = gl[BINDINGS[target]];
      gl.bindTexture(binding, object);
      gl.texParameteri(binding, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_NEAREST);
      gl.texParameteri(binding, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      if (target === '2d' || target === 'cube') gl.texStorage2D(binding, levels, internalFormat, width, height);
      else gl.texStorage3D(binding, levels, internalFormat, width, height, depth);
      shape.target = target === 'cube' ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + this.t.int(0, 5) : binding;
    }
    return { target, row, object, shape, width, height, slices: depth };
  }

  share({ target, row, object, shape }: Subject, access: SharingOptions['access'], level = shape.level): Image {
    const options = { access, hostFormat: row.hostFormat === 'BGRA' ? GL_BGRA : undefined };
    const { sharing } = this;
    return this.t.own(
      target === 'renderbuffer'
        ? sharing.imageFromRenderbuffer(object, options)
        : sharing.imageFromTexture(object, { ...shape, level, ...options }),
    );
  }

  /** Gives the subject these image bytes, and returns the bytes that it then holds: GL rounds a drawn depth. */
  async fill(subject: Subject, bytes: Uint8Array): Promise<Uint8Array> {
    const { target, row, width, height, slices } = subject;
    if (row.transfer) {
      const carrier = target === 'renderbuffer' ? this.create('2d', row, [width, height]) : subject;
      this.upload(carrier, bytes);
      if (carrier !== subject) this.blit(carrier, subject);
      return bytes;
    }
    const depths = this.create('2d_array', glFormatRow('RGBA32F'), [width, height, slices]);
    this.upload(depths, new Uint8Array(toColors(row.image, bytes).buffer));
    for (let slice = 0; slice < slices; slice++)
      await this.draw(depths, slice, subject, slice, 'gl_FragDepth = texel.x');
    return this.observe(subject);
  }

  /** What a shader sees in the subject, as the bytes of its image format. */
  async observe(subject: Subject): Promise<Uint8Array> {
    const { gl } = this;
    const { target, row, width, height, slices } = subject;
    const source = SAMPLER_TYPES[target] ? subject : this.create('2d', row, [width, height]);
    if (source !== subject) {
      this.expectNoError();
      this.blit(subject, source);
      // Firefox gives this renderbuffer 24 bits, and cannot copy it to a texture.
      if (row.name === 'DEPTH_COMPONENT16' && gl.getError()) return this.searchDepths(subject);
    }
    const screen = this.create('renderbuffer', glFormatRow('RGBA32UI'), [width, height]);
    const words = new Uint32Array(4 * width * height * slices);
    for (let slice = 0; slice < slices; slice++) {
      await this.draw(
        source,
        slice,
        screen,
        0,
        `bits = ${formatInfo(row.image).kind === 'f' ? 'floatBitsToUint' : 'uvec4'}(texel)`,
      );
      this.attach(gl.READ_FRAMEBUFFER, screen);
      gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words, 4 * width * height * slice);
    }
    return toBytes(row.image, colorsIn(row.image, words.buffer));
  }

  /** Binds a new framebuffer with one slice of the subject, and its stencil if it has one. */
  attach(binding: GLenum, { target, row, object, shape }: Subject, slice = 0): void {
    const { gl } = this;
    const framebuffer = gl.createFramebuffer();
    this.t.own({ dispose: () => gl.deleteFramebuffer(framebuffer) });
    gl.bindFramebuffer(binding, framebuffer);
    const point = row.transfer
      ? gl.COLOR_ATTACHMENT0
      : row.name.includes('STENCIL')
        ? gl.DEPTH_STENCIL_ATTACHMENT
        : gl.DEPTH_ATTACHMENT;
    if (target === 'renderbuffer') gl.framebufferRenderbuffer(binding, point, gl.RENDERBUFFER, object);
    else if (target === '2d' || target === 'cube')
      gl.framebufferTexture2D(binding, point, shape.target, object, shape.level ?? 0);
    else gl.framebufferTextureLayer(binding, point, object, shape.level ?? 0, slice);
  }

  /** A program that covers the viewport, or with `corner` 2 the half below its diagonal. */
  program(fragment: string, corner = 4): Promise<WebGLProgram> {
    const { gl } = this;
    const vertex = `void main() { gl_Position = vec4(vec2(gl_VertexID % 2, gl_VertexID / 2) * ${corner}.0 - 1.0, 0, 1); }`;
    return this.t.once(vertex + fragment, async () => {
      const program = gl.createProgram();
      for (const [type, source] of [
        [gl.VERTEX_SHADER, vertex],
        [gl.FRAGMENT_SHADER, fragment],
      ] as const) {
        const shader = gl.createShader(type) as WebGLShader;
        gl.shaderSource(shader, `#version 300 es\nprecision highp float; precision highp int;\n${source}`);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      return program;
    });
  }

  paint(program: WebGLProgram, { width, height }: Subject): void {
    const { gl } = this;
    gl.useProgram(program);
    gl.viewport(0, 0, width, height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  private expectNoError(): void {
    const error = this.gl.getError();
    if (error) this.t.fail(`GL was left with error 0x${error.toString(16)}`);
  }

  /** Finds 16-bit depths a bit at a time: a fragment at a trial depth is drawn only where the stored one is no less. */
  private async searchDepths(subject: Subject): Promise<Uint8Array> {
    const { gl } = this;
    const size = [subject.width, subject.height];
    const resolved = this.create('renderbuffer', subject.row, size);
    this.blit(subject, resolved);
    const codes = new Uint16Array(subject.width * subject.height);
    const trials = this.create('2d', glFormatRow('R16UI'), size);
    const screen = this.create('renderbuffer', glFormatRow('RGBA32UI'), size);
    const program = await this.program(`
      uniform highp usampler2D source; out uvec4 bits;
      void main() { bits = texelFetch(source, ivec2(gl_FragCoord), 0); gl_FragDepth = (float(bits.x) - 0.49) / 65535.0; }`);
    this.attach(gl.FRAMEBUFFER, screen);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, resolved.object);
    gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(false);
    const words = new Uint32Array(4 * codes.length);
    for (let bit = 0x8000; bit > 0; bit >>= 1) {
      this.upload(trials, new Uint8Array(codes.map((code) => code | bit).buffer));
      this.paint(program, subject);
      gl.readPixels(0, 0, subject.width, subject.height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
      for (let at = 0; at < codes.length; at++) codes[at] = words[4 * at];
    }
    gl.depthMask(true);
    gl.disable(gl.DEPTH_TEST);
    return new Uint8Array(codes.buffer);
  }

  private internalFormatOf({ name, internalFormat, existsWith, rendersWith }: GlFormatRow, drawn: boolean): GLenum {
    const extensions = [existsWith, drawn ? rendersWith : undefined].map(
      (needed) =>
        needed &&
        (this.gl.getExtension(needed) ?? this.t.skip(`${name} needs ${needed}, which this WebGL context lacks`)),
    );
    return extensions[0]?.[`${internalFormat}_EXT`] ?? this.constant(internalFormat);
  }

  private constant(name: string): GLenum {
    return this.gl[name as 'RGBA'];
  }

  private upload({ target, row, object, shape, width, height, slices }: Subject, bytes: Uint8Array): void {
    const { gl } = this;
    const [format, type] = (row.transfer ?? []).map((name) => this.constant(name));
    const pixels = row.hostFormat
      ? this.access.repackToRgba8(bytes, row.hostFormat === 'BGRA' ? GL_BGRA : gl.RGBA)
      : toUpload(row, bytes);
    const level = shape.level ?? 0;
    gl.bindTexture(gl[BINDINGS[target as keyof typeof BINDINGS]], object);
    if (target === '2d' || target === 'cube')
      gl.texSubImage2D(shape.target, level, 0, 0, width, height, format, type, pixels);
    else gl.texSubImage3D(shape.target, level, 0, 0, 0, width, height, slices, format, type, pixels);
  }

  private blit(source: Subject, target: Subject): void {
    const { gl } = this;
    const { width, height, row } = source;
    this.internalFormatOf(row, true);
    this.attach(gl.READ_FRAMEBUFFER, source);
    this.attach(gl.DRAW_FRAMEBUFFER, target);
    gl.blitFramebuffer(
      0,
      0,
      width,
      height,
      0,
      0,
      width,
      height,
      row.transfer ? gl.COLOR_BUFFER_BIT : gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT,
      gl.NEAREST,
    );
  }

  /** Runs `statement` for each pixel of `target`, with `texel` the same pixel of `source`. */
  private async draw(
    source: Subject,
    sourceSlice: number,
    target: Subject,
    targetSlice: number,
    statement: string,
  ): Promise<void> {
    const { gl } = this;
    const prefix = { f: '', i: 'i', ui: 'u' }[formatInfo(source.row.image).kind];
    const at = source.target === '2d' ? 'ivec2(gl_FragCoord)' : 'ivec3(gl_FragCoord.xy, place.x)';
    const program = await this.program(`
      uniform highp ${prefix}${SAMPLER_TYPES[source.target]} source; uniform ivec2 place; out uvec4 bits;
      void main() { ${prefix}vec4 texel = texelFetch(source, ${at}, place.y); ${statement}; }`);
    this.attach(gl.DRAW_FRAMEBUFFER, target, targetSlice);
    gl.bindTexture(source.shape.target, source.object);
    gl.useProgram(program);
    gl.uniform2i(gl.getUniformLocation(program, 'place'), sourceSlice, source.shape.level ?? 0);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.ALWAYS);
    this.paint(program, target);
    gl.disable(gl.DEPTH_TEST);
  }
}

/** The same texture at another level. */
export function atLevel(subject: Subject, level: number): Subject {
  const { width, height, depth = 1 } = subject.shape;
  const shrunk = (size: number): number => Math.max(1, size >> level);
  return {
    ...subject,
    shape: { ...subject.shape, level },
    width: shrunk(width),
    height: shrunk(height),
    slices: subject.target === '3d' ? shrunk(depth) : depth,
  };
}
