/** The image types of OpenCL C, and the shapes of their coordinates (OpenCL C, "Image Read and Write Functions"). */
import { type ImageType, isArrayType, spatialAxes } from '@texelcl/formats';
import type { ImageAccess } from '../../reflection';

export interface KernelImage {
  /** Such as `read_only image2d_t`. */
  readonly type: string;
  /** Ends the names of the helpers that take this type, which spares them overload resolution. */
  readonly suffix: string;
  readonly access: ImageAccess;
  readonly axes: readonly Axis[];
  readonly array: boolean;
  readonly depth: boolean;
  readonly multisample: boolean;
  /** Whether it can be read through a sampler, or by level. */
  readonly sampled: boolean;
  readonly mipmapped: boolean;
  /** Lanes of a coordinate and of a gradient. Three are padded to four, and the fourth is never looked at. */
  readonly coordinateLanes: 1 | 2 | 4;
  readonly gradientLanes: 1 | 2 | 4;
}

export interface Axis {
  readonly name: 'x' | 'y' | 'z';
  /** The image field that holds its size. */
  readonly size: 'width' | 'height' | 'depth';
}

/** The three kinds of texel: the suffix of their built-ins, the lane type and the suffix of the texture intrinsic. */
export const TEXEL_KINDS = [
  { name: 'f', lane: 'float', texture: 'f' },
  { name: 'i', lane: 'int', texture: 'i' },
  { name: 'ui', lane: 'uint', texture: 'u' },
] as const;
export type TexelKind = (typeof TEXEL_KINDS)[number];

const AXES: readonly Axis[] = [
  { name: 'x', size: 'width' },
  { name: 'y', size: 'height' },
  { name: 'z', size: 'depth' },
];

const PLANAR_VARIANTS = ['', '_depth', '_msaa', '_msaa_depth'];
const VARIANTS: Record<ImageType, readonly string[]> = {
  '1d': [''],
  '1d_buffer': [''],
  '1d_array': [''],
  '2d': PLANAR_VARIANTS,
  '2d_array': PLANAR_VARIANTS,
  '3d': [''],
};

const padded = (lanes: number): 1 | 2 | 4 => (lanes === 1 || lanes === 2 ? lanes : 4);

export const KERNEL_IMAGES: readonly KernelImage[] = (Object.keys(VARIANTS) as ImageType[]).flatMap((shape) =>
  VARIANTS[shape].flatMap((variant) =>
    (['read_only', 'write_only', 'read_write'] as const).map((access): KernelImage => {
      const axes = AXES.slice(0, spatialAxes(shape));
      const multisample = variant.includes('msaa');
      const mipmapped = !multisample && shape !== '1d_buffer';
      return {
        type: `${access} image${shape}${variant}_t`,
        suffix: `${access}_${shape}${variant}`,
        access,
        axes,
        array: isArrayType(shape),
        depth: variant.includes('depth'),
        multisample,
        sampled: mipmapped && access === 'read_only',
        mipmapped,
        coordinateLanes: padded(axes.length + Number(isArrayType(shape))),
        gradientLanes: padded(axes.length),
      };
    }),
  ),
);

/** One lane of a value that may be a scalar. */
export function laneOf(name: string, lanes: number, index: number): string {
  return lanes === 1 ? name : `${name}.${'xyzw'[index]}`;
}

/** The lane of `coord` for an axis, or for the layer, which follows the axes. */
export function coordinate(image: KernelImage, index: number): string {
  return laneOf('coord', image.coordinateLanes, index);
}

/** The size of an axis at the mip level named `level`. */
export function sizeAtLevel(axis: Axis): string {
  return `__level_size(__image_${axis.size}(image), level)`;
}

/** An `int3` or `float3` of x, y, and z or the layer. */
export function position(lane: 'int' | 'float', axes: readonly string[], layer: string | undefined): string {
  const [x, y = lane === 'int' ? '0' : '0.5f', z = layer ?? '0'] = axes;
  return `(${lane}3)(${x}, ${y}, ${z})`;
}
