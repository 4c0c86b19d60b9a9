/** Gives a picture the pixels of its image. */
import { formatInfo } from '@texelcl/formats';
import { withBorrowedState } from './borrowed-state';
import { glFormatOf, typedFor } from './gl-formats';
import { type GlPicture, hasSlices, isDepth, type TextureLevel } from './gl-picture';
import { depthShader } from './shaders';
import type { Workshop } from './workshop';

/** `bytes` are tightly packed, start at a multiple of 4 and may be changed. */
export function writePicture(workshop: Workshop, picture: GlPicture, bytes: Uint8Array): void {
  if (picture.format.drawn || (picture.kind === 'renderbuffer' && isDepth(picture)))
    drawDepth(workshop, picture, bytes);
  else throughTexture(workshop, picture, (target) => upload(workshop, target, bytes));
}

/** For an RGBA8 picture. The canvas counts as premultiplied, so asking for that changes no value. */
export function writeFromCanvas(workshop: Workshop, picture: GlPicture, canvas: OffscreenCanvas): void {
  const { gl } = workshop;
  throughTexture(workshop, picture, ({ kind, texture, target, level }) =>
    withBorrowedState(gl, (state) => {
      state.bindTexture(kind, texture);
      state.tightUnpacking();
      state.pixelStore(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      state.pixelStore(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
      gl.texSubImage2D(target, level, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    }),
  );
}

/** Nothing can be uploaded to a renderbuffer. */
function throughTexture(workshop: Workshop, picture: GlPicture, write: (target: TextureLevel) => void): void {
  const target =
    picture.kind === 'renderbuffer' ? workshop.texture(picture.format, picture.width, picture.height) : picture;
  write(target);
  if (target !== picture) workshop.blit(target, picture);
}

function upload(
  { gl }: Workshop,
  { kind, texture, target, level, format, width, height, slices }: TextureLevel,
  bytes: Uint8Array,
): void {
  format.repack?.(new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4));
  const pixels = typedFor(format.transfer[1], bytes);
  withBorrowedState(gl, (state) => {
    state.bindTexture(kind, texture);
    state.tightUnpacking();
    if (hasSlices(kind)) gl.texSubImage3D(target, level, 0, 0, 0, width, height, slices, ...format.transfer, pixels);
    else gl.texSubImage2D(target, level, 0, 0, width, height, ...format.transfer, pixels);
  });
}

function drawDepth(workshop: Workshop, picture: GlPicture, bytes: Uint8Array): void {
  const { gl } = workshop;
  const info = formatInfo(picture.format.image);
  const words = workshop.texture(
    glFormatOf(gl, { 2: gl.R16UI, 4: gl.R32UI }[info.elementSize] ?? gl.RG32UI),
    picture.width,
    picture.height,
  );
  const sliceBytes = bytes.length / picture.slices;
  for (let slice = 0; slice < picture.slices; slice++) {
    upload(workshop, words, bytes.subarray(slice * sliceBytes, (slice + 1) * sliceBytes));
    workshop.draw(depthShader(info), words, picture, { targetSlice: slice });
  }
}
