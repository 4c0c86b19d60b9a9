/**
 * Reads a DEPTH_COMPONENT16 renderbuffer where it cannot be blitted to a texture. Firefox gives such a renderbuffer 24
 * bits and the texture 16, and the driver refuses to copy between the two. But the depth test can still compare with it,
 * so each pixel's code is found a bit at a time.
 */
import { formatInfo } from '@texelcl/formats';
import { withBorrowedState } from './borrowed-state';
import { glFormatOf } from './gl-formats';
import type { Renderbuffer, TextureLevel } from './gl-picture';
import { keepingErrors } from './pending-errors';
import { DEPTH_TRIAL_SHADER, depthShader, ZERO_SHADER } from './shaders';
import type { Workshop } from './workshop';

export function needsDepthSearch(workshop: Workshop, picture: Renderbuffer): boolean {
  const { gl } = workshop;
  if (picture.format.internalFormat !== gl.DEPTH_COMPONENT16) return false;
  return keepingErrors(gl, () => {
    workshop.blit(picture, workshop.texture(picture.format, picture.width, picture.height));
    return gl.getError() === gl.INVALID_OPERATION;
  });
}

/** A depth texture with the renderbuffer's values. */
export function searchDepth(workshop: Workshop, picture: Renderbuffer): TextureLevel {
  const { gl } = workshop;
  const { format, width, height } = picture;
  const words = glFormatOf(gl, gl.R32UI);
  const known = workshop.texture(words, width, height);
  const next = workshop.texture(words, width, height, known);
  const depth = picture.multisampled ? resolved(workshop, picture) : picture;
  workshop.draw(ZERO_SHADER, known, next);
  for (let bit = 15; bit >= 0; bit--) {
    workshop.blit(next, known);
    workshop.draw(DEPTH_TRIAL_SHADER, known, next, { sourceSlice: bit, testedAgainst: depth });
  }
  if (depth !== picture) gl.deleteRenderbuffer(depth.renderbuffer);
  const copy = workshop.texture(format, width, height);
  workshop.draw(depthShader(formatInfo(format.image)), next, copy);
  return copy;
}

function resolved(workshop: Workshop, picture: Renderbuffer): Renderbuffer {
  const { gl } = workshop;
  const single = { ...picture, renderbuffer: gl.createRenderbuffer(), multisampled: false };
  withBorrowedState(gl, (state) => {
    state.bindRenderbuffer(single.renderbuffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, picture.format.internalFormat, picture.width, picture.height);
  });
  workshop.blit(picture, single);
  return single;
}
