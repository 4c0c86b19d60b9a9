import { OpenClError } from '@texelcl/formats';

/**
 * Runs `attempt`, which may raise a GL error, and leaves only the application's errors pending. GL has one flag for each
 * kind of error, whoever raised it. So the application's are read first, and raised again by calls that change nothing.
 */
export function keepingErrors<T>(gl: WebGL2RenderingContext, attempt: () => T): T {
  const pending = takeErrors(gl);
  try {
    // No call is sure to raise this one.
    if (pending.includes(gl.OUT_OF_MEMORY))
      throw new OpenClError('CL_OUT_OF_RESOURCES', 'an earlier WebGL call ran out of memory');
    return attempt();
  } finally {
    takeErrors(gl);
    for (const error of pending) raise(gl, error);
  }
}

/** Clears the flag of one kind of error, and leaves the others. */
export function clearError(gl: WebGL2RenderingContext, kind: GLenum): void {
  for (const error of takeErrors(gl)) if (error !== kind) raise(gl, error);
}

function takeErrors(gl: WebGL2RenderingContext): GLenum[] {
  const errors: GLenum[] = [];
  for (let error = gl.getError(); error !== gl.NO_ERROR; error = gl.getError()) errors.push(error);
  return errors;
}

function raise(gl: WebGL2RenderingContext, error: GLenum): void {
  if (error === gl.INVALID_ENUM) gl.depthFunc(gl.NONE);
  else if (error === gl.INVALID_VALUE) gl.lineWidth(-1);
  else if (error === gl.INVALID_OPERATION) gl.depthRange(1, 0);
  else if (error === gl.INVALID_FRAMEBUFFER_OPERATION) readFromNothing(gl);
}

function readFromNothing(gl: WebGL2RenderingContext): void {
  const [framebuffer, packBuffer] = [gl.READ_FRAMEBUFFER_BINDING, gl.PIXEL_PACK_BUFFER_BINDING].map((name) =>
    gl.getParameter(name),
  );
  const empty = gl.createFramebuffer();
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, empty);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  gl.readPixels(0, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(0));
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, packBuffer);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  gl.deleteFramebuffer(empty);
}
