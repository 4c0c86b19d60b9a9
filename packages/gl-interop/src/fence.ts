/** Waits for GL without blocking the page. */
import { OpenClError } from '@texelcl/formats';

export function contextLost(): OpenClError {
  return new OpenClError(
    'CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR',
    'the WebGL context is lost; share the objects again once it is restored',
  );
}

/** Resolves when GL has done everything that it has been given so far. */
export async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync;
  try {
    await signalled(gl, sync);
  } finally {
    gl.deleteSync(sync);
  }
}

/** WebGL has no callback for a fence, and changes its state only between tasks. */
export async function signalled(gl: WebGL2RenderingContext, sync: WebGLSync): Promise<void> {
  gl.flush();
  for (;;) {
    if (gl.isContextLost()) throw contextLost();
    const status = gl.clientWaitSync(sync, 0, 0);
    if (status === gl.WAIT_FAILED)
      throw new OpenClError('CL_INVALID_GL_OBJECT', 'the fence was deleted before it was reached');
    if (status !== gl.TIMEOUT_EXPIRED) return;
    await new Promise((wake) => setTimeout(wake, 1));
  }
}
