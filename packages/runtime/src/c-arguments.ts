/** A back end's requests, as the arguments that OpenCL's C API takes for them. */

import { formatInfo, type ImageFormat, type ImageType, isArrayType, spatialAxes } from '@texelcl/formats';
import type { Box, ImageRequest, Pitches } from './backend';

/** Three entries, or four where the mip level needs one: it follows the last coordinate that the image type uses. */
export function cOrigin(type: ImageType, { x, y, z, level }: Box): number[] {
  const entries = type === '1d_array' ? [x, z, y] : [x, y, z];
  if (level > 0) entries[spatialAxes(type) + Number(isArrayType(type))] = level;
  return entries;
}

export function cRegion(type: ImageType, { width, height, depth }: Box): number[] {
  return type === '1d_array' ? [width, depth, height] : [width, height, depth];
}

export function cPitches(type: ImageType, pitches: Pitches): readonly [row: number, slice: number] {
  return pitches.givenPitches ?? [pitches.rowPitch, type === '3d' || isArrayType(type) ? pitches.slicePitch : 0];
}

/** The fields of `cl_image_desc` that give an image's shape, in order. One that the image type lacks is 0. */
export function cImageShape(request: ImageRequest<unknown, unknown>): Record<string, number> {
  const { type, width, height, depth, arraySize } = request.descriptor;
  const hasLayout = request.givenPitches || request.data || ((request.buffer ?? request.image) && type === '2d');
  const [rowPitch, slicePitch] = hasLayout ? cPitches(type, request) : [0, 0];
  return {
    image_width: width,
    image_height: spatialAxes(type) > 1 ? height : 0,
    image_depth: type === '3d' ? depth : 0,
    image_array_size: isArrayType(type) ? arraySize : 0,
    image_row_pitch: rowPitch,
    image_slice_pitch: slicePitch,
  };
}

/** The colour of `clEnqueueFillImage`. */
export function cFillColor(format: ImageFormat, color: readonly number[]): Float32Array | Int32Array | Uint32Array {
  const vector = new { f: Float32Array, i: Int32Array, ui: Uint32Array }[formatInfo(format).kind](4);
  vector.set(color);
  return vector;
}
