/**
 * Changes GL state for the length of one operation. Only what is changed is asked for and put back, because some
 * queries wait for the browser's GPU process.
 */
import { clearError, keepingErrors } from './pending-errors';

export function withBorrowedState<T>(gl: WebGL2RenderingContext, action: (state: BorrowedState) => T): T {
  const state = new BorrowedState(gl);
  try {
    return action(state);
  } finally {
    state.restore();
  }
}

export class BorrowedState {
  private readonly undo: (() => void)[] = [];

  constructor(readonly gl: WebGL2RenderingContext) {}

  bindFramebuffer(target: 'READ' | 'DRAW', framebuffer: WebGLFramebuffer): void {
    const { gl } = this;
    this.set(gl[`${target}_FRAMEBUFFER_BINDING`], framebuffer, (value) =>
      gl.bindFramebuffer(gl[`${target}_FRAMEBUFFER`], value),
    );
  }

  bindBuffer(
    target: 'ARRAY' | 'PIXEL_PACK' | 'PIXEL_UNPACK' | 'COPY_READ' | 'COPY_WRITE',
    buffer: WebGLBuffer | null,
  ): void {
    const { gl } = this;
    this.set(gl[`${target}_BUFFER_BINDING`], buffer, (value) => gl.bindBuffer(gl[`${target}_BUFFER`], value));
  }

  /** On whichever unit is active. */
  bindTexture(kind: TextureKind, texture: WebGLTexture): void {
    const { gl } = this;
    this.set(gl[`TEXTURE_BINDING_${kind}`], texture, (value) => gl.bindTexture(gl[`TEXTURE_${kind}`], value));
  }

  bindRenderbuffer(renderbuffer: WebGLRenderbuffer): void {
    const { gl } = this;
    this.set(gl.RENDERBUFFER_BINDING, renderbuffer, (value) => gl.bindRenderbuffer(gl.RENDERBUFFER, value));
  }

  /** Whether `bind` binds `object`. If not, it raises a GL error that is not the application's, and is cleared. */
  tryBinding(binding: GLenum, object: object, bind: () => void): boolean {
    return keepingErrors(this.gl, () => {
      bind();
      return this.gl.getParameter(binding) === object;
    });
  }

  /** Whether the attempt to bind `object` just now failed. Unlike `tryBinding` it does not wait for GL, so it suits every frame. */
  failedToBind(binding: GLenum, object: object): boolean {
    if (this.gl.getParameter(binding) === object) return false;
    clearError(this.gl, this.gl.INVALID_OPERATION);
    return true;
  }

  bindVertexArray(vertexArray: WebGLVertexArrayObject): void {
    const { gl } = this;
    this.set(gl.VERTEX_ARRAY_BINDING, vertexArray, (value) => gl.bindVertexArray(value));
  }

  pixelStore(name: GLenum, value: number | boolean): void {
    this.set(name, value, (each) => this.gl.pixelStorei(name, each));
  }

  /** Sets up reads into `buffer`, or into an array, with no gaps between rows. */
  tightPacking(buffer: WebGLBuffer | null): void {
    const { gl } = this;
    this.bindBuffer('PIXEL_PACK', buffer);
    this.pixelStore(gl.PACK_ALIGNMENT, 1);
    for (const name of [gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS]) this.pixelStore(name, 0);
  }

  /** Sets up uploads that change nothing. */
  tightUnpacking(): void {
    const { gl } = this;
    this.bindBuffer('PIXEL_UNPACK', null);
    this.pixelStore(gl.UNPACK_ALIGNMENT, 1);
    for (const name of [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL]) this.pixelStore(name, false);
    const zeros = [
      gl.UNPACK_ROW_LENGTH,
      gl.UNPACK_IMAGE_HEIGHT,
      gl.UNPACK_SKIP_PIXELS,
      gl.UNPACK_SKIP_ROWS,
      gl.UNPACK_SKIP_IMAGES,
    ];
    for (const name of zeros) this.pixelStore(name, 0);
  }

  enable(capability: GLenum, enabled: boolean): void {
    const { gl } = this;
    if (gl.isEnabled(capability) === enabled) return;
    gl[enabled ? 'enable' : 'disable'](capability);
    this.later(() => gl[enabled ? 'disable' : 'enable'](capability));
  }

  /** Sets up a draw of every pixel of a `width` by `height` target, which reads the active unit through `sampler`. */
  plainDrawing(program: WebGLProgram, sampler: WebGLSampler, width: number, height: number): void {
    const { gl } = this;
    if (gl.getParameter(gl.TRANSFORM_FEEDBACK_ACTIVE) && !gl.getParameter(gl.TRANSFORM_FEEDBACK_PAUSED)) {
      gl.pauseTransformFeedback();
      this.later(() => gl.resumeTransformFeedback());
    }
    const unit = gl.getParameter(gl.ACTIVE_TEXTURE) - gl.TEXTURE0;
    const restorable = !usesDeletedProgram(gl);
    this.set(gl.CURRENT_PROGRAM, program, (value) => gl.useProgram(value === program || restorable ? value : null));
    this.set(gl.SAMPLER_BINDING, sampler, (value) => gl.bindSampler(unit, value));
    gl.uniform1i(gl.getUniformLocation(program, 'source'), unit);
    this.set(gl.VIEWPORT, [0, 0, width, height], ([x, y, w, h]) => gl.viewport(x, y, w, h));
    this.set(gl.COLOR_WRITEMASK, [true, true, true, true], ([r, g, b, a]) => gl.colorMask(r, g, b, a));
    // Blending, dithering and coverage do not apply to the integer and depth targets that are drawn to.
    for (const name of [gl.CULL_FACE, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD])
      this.enable(name, false);
  }

  /** Every fragment writes its depth; or none does, and those behind the stored depth are dropped. */
  plainDepth(use: 'write' | 'test'): void {
    const { gl } = this;
    this.enable(gl.DEPTH_TEST, true);
    this.set<GLenum>(gl.DEPTH_FUNC, use === 'write' ? gl.ALWAYS : gl.LEQUAL, (value) => gl.depthFunc(value));
    this.set(gl.DEPTH_WRITEMASK, use === 'write', (value) => gl.depthMask(value));
    this.set(gl.DEPTH_RANGE, [0, 1], ([near, far]) => gl.depthRange(near, far));
  }

  set<T>(name: GLenum, value: T, apply: (value: T) => void): void {
    const before = this.gl.getParameter(name);
    if (Array.isArray(value) ? value.every((each, at) => each === before?.[at]) : before === value) return;
    apply(value);
    // A lost context answers null to everything.
    this.later(() => !this.gl.isContextLost() && apply(before));
  }

  /** Steps are taken back in reverse order. */
  later(step: () => void): void {
    this.undo.push(step);
  }

  restore(): void {
    for (const step of this.undo.reverse()) step();
  }
}

/** A deleted program lives only while it is current, so after a draw of ours it cannot be put back. */
export function usesDeletedProgram(gl: WebGL2RenderingContext): boolean {
  const current = gl.getParameter(gl.CURRENT_PROGRAM);
  return current !== null && gl.getProgramParameter(current, gl.DELETE_STATUS) === true;
}

/** What a texture is bound as. */
export type TextureKind = '2D' | '3D' | '2D_ARRAY' | 'CUBE_MAP';
