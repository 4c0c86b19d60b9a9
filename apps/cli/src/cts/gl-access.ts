/** Runs in the page: gives the GL suite a WebGL2 context and texelcl's sharing. */
import type { GlAccess } from '@texelcl/cts-runner';
import { createGlSharing, repackToRgba8 } from '@texelcl/gl-interop';

export function createGlAccess(): GlAccess {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) throw new Error('this browser has no WebGL2');
  return { gl, share: (context) => createGlSharing(context, gl), repackToRgba8 };
}
