/** The GL objects that copies work with. They belong to one sharing, and are reused from frame to frame. */
import { OpenClError } from '@texelcl/formats';
import { withBorrowedState } from './borrowed-state';
import type { GlFormat } from './gl-formats';
import { attach, type GlPicture, isDepth, type TextureLevel } from './gl-picture';
import { VERTEX_SHADER } from './shaders';

/** A buffer that the device fills and the page reads. WebGL copies indices only between buffers of indices. */
export interface ReadBuffer {
  readonly buffer: WebGLBuffer;
  readonly size: number;
  readonly indices: boolean;
}

interface DrawOptions {
  /** The shader's uniform `slice`. */
  readonly sourceSlice?: number;
  readonly targetSlice?: number;
  /** Depths that fragments must not lie behind. */
  readonly testedAgainst?: GlPicture;
}

/** Enough for the shared objects of one frame, without keeping every size that a window has ever had. */
const KEPT = 8;

export class Workshop {
  readonly readFramebuffer: WebGLFramebuffer;
  readonly drawFramebuffer: WebGLFramebuffer;
  private readonly vertexArray: WebGLVertexArrayObject;
  /** The first reaches a base level whatever the others hold. The second reaches them all, in a complete texture. */
  private readonly samplers: readonly WebGLSampler[];
  private readonly programs = new Map<string, WebGLProgram>();
  /** Both have the most recently used last. */
  private readonly textures: TextureLevel[] = [];
  private readonly buffers: ReadBuffer[] = [];
  private bytes = new Uint8Array(0);

  constructor(readonly gl: WebGL2RenderingContext) {
    this.readFramebuffer = gl.createFramebuffer();
    this.drawFramebuffer = gl.createFramebuffer();
    this.vertexArray = gl.createVertexArray();
    this.samplers = [gl.NEAREST, gl.NEAREST_MIPMAP_NEAREST].map((filter) => {
      const sampler = gl.createSampler();
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter);
      gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      return sampler;
    });
  }

  /** Host memory for the length of one queued task. */
  hostBytes(size: number): Uint8Array {
    if (this.bytes.length < size) this.bytes = new Uint8Array(size);
    return this.bytes.subarray(0, size);
  }

  /** A 2D texture with stale contents, other than `besides`. */
  texture(format: GlFormat, width: number, height: number, besides?: TextureLevel): TextureLevel {
    const { gl, textures } = this;
    const matches = (each: TextureLevel): boolean =>
      each.texture !== besides?.texture &&
      each.format.internalFormat === format.internalFormat &&
      each.width === width &&
      each.height === height;
    const texture = take(textures, matches)?.texture ?? this.newTexture(format, width, height);
    const picture: TextureLevel = {
      kind: '2D',
      texture,
      target: gl.TEXTURE_2D,
      level: 0,
      format,
      width,
      height,
      slices: 1,
    };
    if (textures.push(picture) > KEPT) gl.deleteTexture((textures.shift() as TextureLevel).texture);
    return picture;
  }

  takeBuffer(size: number, indices = false): ReadBuffer {
    const { gl } = this;
    const kept = take(this.buffers, (each) => each.size === size && each.indices === indices);
    if (kept) return kept;
    const buffer = gl.createBuffer();
    withBorrowedState(gl, (state) => {
      if (indices) {
        state.bindVertexArray(this.vertexArray);
        state.set(gl.ELEMENT_ARRAY_BUFFER_BINDING, buffer, (value) => gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, value));
      }
      state.bindBuffer('COPY_WRITE', buffer);
      // With STREAM_READ, Chromium is no faster, warns on every reuse, and raises an error for indices.
      gl.bufferData(gl.COPY_WRITE_BUFFER, size, gl.STREAM_COPY);
    });
    return { buffer, size, indices };
  }

  /** Gives the contents of a buffer that GL has finished writing, in `hostBytes`. */
  empty({ buffer, size }: ReadBuffer): Uint8Array {
    const { gl } = this;
    const bytes = this.hostBytes(size);
    withBorrowedState(gl, (state) => {
      state.bindBuffer('COPY_READ', buffer);
      gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, bytes);
    });
    return bytes;
  }

  giveBack(buffer: ReadBuffer): void {
    if (this.buffers.push(buffer) > KEPT) this.gl.deleteBuffer((this.buffers.shift() as ReadBuffer).buffer);
  }

  /** Runs a fragment shader that reads `source` over one slice of `target`. */
  draw(shader: string, source: TextureLevel, target: GlPicture, options: DrawOptions = {}): void {
    const { gl } = this;
    const { sourceSlice = 0, targetSlice = 0, testedAgainst } = options;
    const program = this.program(shader);
    withBorrowedState(gl, (state) => {
      attach(state, 'DRAW', this.drawFramebuffer, target, targetSlice);
      state.bindTexture(source.kind, source.texture);
      const lod = source.level - gl.getTexParameter(gl[`TEXTURE_${source.kind}`], gl.TEXTURE_BASE_LEVEL);
      state.bindVertexArray(this.vertexArray);
      state.plainDrawing(program, this.samplers[lod > 0 ? 1 : 0], target.width, target.height);
      if (testedAgainst) attach(state, 'DRAW', this.drawFramebuffer, testedAgainst);
      if (testedAgainst || isDepth(target)) state.plainDepth(testedAgainst ? 'test' : 'write');
      gl.uniform1i(gl.getUniformLocation(program, 'slice'), sourceSlice);
      gl.uniform1i(gl.getUniformLocation(program, 'lod'), lod);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
  }

  /** Copies colour, or depth and stencil, between pictures of one size and format, resolving samples. */
  blit(source: GlPicture, target: GlPicture): void {
    const { gl } = this;
    const { width, height } = source;
    withBorrowedState(gl, (state) => {
      // Mesa copies depth and stencil together as they are, but depth alone through a shader that rounds.
      const point = source.format.stencil ? gl.DEPTH_STENCIL_ATTACHMENT : undefined;
      attach(state, 'READ', this.readFramebuffer, source, 0, point);
      attach(state, 'DRAW', this.drawFramebuffer, target, 0, point);
      for (const name of [gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD]) state.enable(name, false);
      const mask = isDepth(source) ? gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT : gl.COLOR_BUFFER_BIT;
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, gl.NEAREST);
    });
  }

  dispose(): void {
    const { gl } = this;
    gl.deleteFramebuffer(this.readFramebuffer);
    gl.deleteFramebuffer(this.drawFramebuffer);
    gl.deleteVertexArray(this.vertexArray);
    for (const sampler of this.samplers) gl.deleteSampler(sampler);
    for (const program of this.programs.values()) gl.deleteProgram(program);
    for (const { texture } of this.textures) gl.deleteTexture(texture);
    for (const { buffer } of this.buffers) gl.deleteBuffer(buffer);
    this.bytes = new Uint8Array(0);
  }

  private newTexture({ internalFormat }: GlFormat, width: number, height: number): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    withBorrowedState(gl, (state) => {
      state.bindTexture('2D', texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, internalFormat, width, height);
    });
    return texture;
  }

  private program(fragmentShader: string): WebGLProgram {
    const { gl } = this;
    const known = this.programs.get(fragmentShader);
    if (known) return known;
    const program = gl.createProgram();
    const shaders = [VERTEX_SHADER, fragmentShader].map((source, index) => {
      const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    const log = gl.getProgramParameter(program, gl.LINK_STATUS)
      ? undefined
      : gl.getShaderInfoLog(shaders[1]) || gl.getProgramInfoLog(program);
    for (const shader of shaders) gl.deleteShader(shader);
    if (log !== undefined)
      throw new OpenClError('CL_OUT_OF_RESOURCES', `WebGL refused a shader that a copy needs: ${log}`);
    this.programs.set(fragmentShader, program);
    return program;
  }
}

function take<T>(list: T[], matches: (item: T) => boolean): T | undefined {
  const index = list.findIndex(matches);
  return index < 0 ? undefined : list.splice(index, 1)[0];
}
