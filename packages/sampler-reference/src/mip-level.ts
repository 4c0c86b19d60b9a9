/** The choice of mip levels. OpenCL leaves the formulas open; these are OpenGL 4.6's, "Scale Factor and Level-of-Detail". */
import { type ImageDescriptor, type SamplerState, spatialAxes } from '@texelcl/formats';
import { clamp } from './addressing';

export type Gradients = readonly [x: readonly number[], y: readonly number[]];

/** Components past the image's axes are ignored, whatever they hold. */
export function lodFromGradients(image: ImageDescriptor, gradients: Gradients): number {
  const sizes = [image.width, image.height, image.depth].slice(0, spatialAxes(image.type));
  const lengths = gradients.map((gradient) => Math.hypot(...sizes.map((size, axis) => size * (gradient[axis] ?? 0))));
  return Math.log2(Math.max(...lengths));
}

/** A NaN selects the lowest permitted level. */
export function clampLod(lod: number, image: ImageDescriptor, { lodMin, lodMax }: SamplerState): number {
  return clamp(clamp(Number.isNaN(lod) ? lodMin : lod, lodMin, lodMax), 0, image.numMipLevels - 1);
}

/** The one or two levels that a clamped level of detail reads. A tie goes to the finer level. */
export function chooseLevels(lod: number, { mipFilter }: SamplerState): { level: number; weight: number }[] {
  if (mipFilter === 'nearest') return [{ level: Math.ceil(lod + 0.5) - 1, weight: 1 }];
  const level = Math.floor(lod);
  const fraction = lod - level;
  const finer = { level, weight: 1 - fraction };
  return fraction === 0 ? [finer] : [finer, { level: level + 1, weight: fraction }];
}
