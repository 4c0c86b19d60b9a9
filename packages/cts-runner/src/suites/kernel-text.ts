/** Pieces of the OpenCL C that the suites run. A kernel depends on an image's type and kind of channel, not on its format. */
import { formatInfo, type ImageDescriptor, isArrayType, spatialAxes } from '@texelcl/formats';

export type Kind = 'f' | 'i' | 'ui' | 'h';

/** Every launch has this many work-items, because some drivers compile again for each size. */
export const PROBES = 256;

const VECTORS = {
  f: { name: 'float4', array: Float32Array },
  h: { name: 'float4', array: Float32Array },
  i: { name: 'int4', array: Int32Array },
  ui: { name: 'uint4', array: Uint32Array },
} as const;

/** The type in which colours of this kind cross to and from the host. */
export function vectorName(kind: Kind): string {
  return VECTORS[kind].name;
}

/** Four lanes for each row. Lanes that a row lacks hold `rest`. */
export function vectorArray(
  kind: Kind,
  rows: readonly (readonly number[])[],
  rest = 0,
): Float32Array | Int32Array | Uint32Array {
  const array = new VECTORS[kind].array(4 * rows.length).fill(rest);
  for (const [index, row] of rows.entries()) array.set(row, 4 * index);
  return array;
}

export function imageTypeName({ type, format, numSamples }: ImageDescriptor): string {
  return `image${type}${numSamples > 1 ? '_msaa' : ''}${formatInfo(format).depth ? '_depth' : ''}_t`;
}

/** The lanes of a 4-vector that make a coordinate or, without the layer, a gradient. */
export function lanes({ type }: ImageDescriptor, withLayer = true): string {
  return ['.x', '.xy', ''][spatialAxes(type) - 1 + Number(withLayer && isArrayType(type))];
}

export function pragmas(descriptor: ImageDescriptor, ...extensions: (string | false)[]): string {
  const needed = [
    formatInfo(descriptor.format).depth && 'cl_khr_depth_images',
    descriptor.numSamples > 1 && 'cl_khr_gl_msaa_sharing',
    descriptor.numMipLevels > 1 && 'cl_khr_mipmap_image',
    ...extensions,
  ];
  return needed.map((name) => (name ? `#pragma OPENCL EXTENSION ${name} : enable\n` : '')).join('');
}

/** Widens the result of a read to the vector that goes to the host. */
export function widened(descriptor: ImageDescriptor, kind: Kind, call: string): string {
  if (formatInfo(descriptor.format).depth) return `(float4)(${call})`;
  return kind === 'h' ? `convert_float4(${call})` : call;
}
