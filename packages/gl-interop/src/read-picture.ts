/** Copies a picture's pixels, as the bytes of its image format, into a pixel buffer. Nothing here waits for GL. */
import { elementSize } from '@texelcl/formats';
import { withBorrowedState } from './borrowed-state';
import { needsDepthSearch, searchDepth } from './depth-search';
import { glFormatOf } from './gl-formats';
import { attach, type GlPicture, isDepth, type TextureLevel } from './gl-picture';
import { PACKED_BYTES, packingShader } from './shaders';
import type { Workshop } from './workshop';

interface PictureReader {
  /** Of the rows in the buffer, in bytes. Slices follow each other without a gap. */
  readonly rowPitch: number;
  read(buffer: WebGLBuffer): void;
}

/** Uses `readPixels` where that gives the picture's own bits, and otherwise packs them with a shader first. */
export function pictureReader(workshop: Workshop, picture: GlPicture): PictureReader {
  const { gl } = workshop;
  const { format, width, height, slices } = picture;
  const source = (): GlPicture =>
    picture.kind === 'renderbuffer' && picture.multisampled ? asTexture(workshop, picture) : picture;
  const rowBytes = width * elementSize(format.image);
  if (!isDepth(picture) && readsDirectly(workshop, source())) {
    const read = (buffer: WebGLBuffer): void => {
      const from = source();
      for (let slice = 0; slice < slices; slice++) readSlice(workshop, from, slice, buffer, slice * height * rowBytes);
    };
    return { rowPitch: rowBytes, read };
  }

  const fragments = Math.ceil(rowBytes / PACKED_BYTES);
  const rowPitch = fragments * PACKED_BYTES;
  const words = glFormatOf(gl, gl.RGBA32UI);
  const searched = picture.kind === 'renderbuffer' && needsDepthSearch(workshop, picture);
  const read = (buffer: WebGLBuffer): void => {
    const from = searched ? searchDepth(workshop, picture) : asTexture(workshop, picture);
    const packed = workshop.texture(words, fragments, height, from);
    const face = from.kind === 'CUBE_MAP' ? from.target - gl.TEXTURE_CUBE_MAP_POSITIVE_X : 0;
    for (let slice = 0; slice < slices; slice++) {
      workshop.draw(packingShader(from), from, packed, { sourceSlice: face + slice });
      readSlice(workshop, packed, 0, buffer, slice * height * rowPitch);
    }
  };
  return { rowPitch, read };
}

function asTexture(workshop: Workshop, picture: GlPicture): TextureLevel {
  if (picture.kind !== 'renderbuffer') return picture;
  const copy = workshop.texture(picture.format, picture.width, picture.height);
  workshop.blit(picture, copy);
  return copy;
}

function readSlice(
  { gl, readFramebuffer }: Workshop,
  picture: GlPicture,
  slice: number,
  buffer: WebGLBuffer,
  offset: number,
): void {
  withBorrowedState(gl, (state) => {
    attach(state, 'READ', readFramebuffer, picture, slice);
    state.tightPacking(buffer);
    gl.readPixels(0, 0, picture.width, picture.height, ...picture.format.transfer, offset);
  });
}

/** OpenGL ES, "Obtaining Pixels from the Framebuffer": one fixed form for each kind of format, and one of the driver's choice. */
function readsDirectly({ gl, readFramebuffer }: Workshop, picture: GlPicture): boolean {
  const { transfer, repack, internalFormat } = picture.format;
  if (repack) return false;
  return withBorrowedState(gl, (state) => {
    attach(state, 'READ', readFramebuffer, picture);
    if (gl.checkFramebufferStatus(gl.READ_FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) return false;
    const always: GLenum[] = [gl.RGBA8, gl.SRGB8_ALPHA8, gl.RGBA32F, gl.RGBA32I, gl.RGBA32UI];
    const offered = [gl.IMPLEMENTATION_COLOR_READ_FORMAT, gl.IMPLEMENTATION_COLOR_READ_TYPE];
    return always.includes(internalFormat) || offered.every((name, index) => gl.getParameter(name) === transfer[index]);
  });
}
