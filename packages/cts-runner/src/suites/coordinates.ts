/** Where to read: the Khronos suite's fractions, on texels inside the image and up to ten beyond it. */
import { type ImageDescriptor, type SamplerState, spatialAxes } from '@texelcl/formats';
import type { CaseContext } from '../case-context';
import { extentOf } from './images';

const FRACTIONS = [0, 2 ** -30, 0.25, 0.3, 0.5 - 2 ** -25, 0.5, 0.9, 1 - 2 ** -24];
const REACH_TEXELS = 10;
/** Keeps a read with no addressing mode inside the image, whatever a device's rounding. */
const MARGIN_TEXELS = 1 / 16;

/** A texel of the level. The first and the last come up often. */
export function texelInside(t: CaseContext, descriptor: ImageDescriptor, level = 0): number[] {
  return extentOf(descriptor, level).map((side) => indexInside(t, side));
}

function indexInside(t: CaseContext, side: number): number {
  return t.random() < 0.25 ? t.pick([0, side - 1]) : t.int(0, side - 1);
}

/** A coordinate at which this sampler's result is defined. */
export function sampledCoord(
  t: CaseContext,
  descriptor: ImageDescriptor,
  sampler: SamplerState,
  integer: boolean,
  level = 0,
): number[] {
  const axes = spatialAxes(descriptor.type);
  return extentOf(descriptor, level).map((side, axis) => {
    const beyond = t.pick([1, 1, t.int(1, REACH_TEXELS), side * t.int(1, 2) + t.int(0, 1)]);
    const index = t.random() < 0.75 ? indexInside(t, side) : t.pick([-beyond, side - 1 + beyond]);
    const position = integer ? index : index + t.pick([1, -1]) * t.pick(FRACTIONS);
    // The layer is rounded and clamped, and never normalised.
    if (axis === axes) return Math.fround(position);
    const margin = integer ? 0 : MARGIN_TEXELS + (sampler.filter === 'linear' ? 0.5 : 0);
    const inside = position >= margin && position <= side - (integer ? 1 : margin);
    const anywhereInside = integer ? indexInside(t, side) : margin + t.random() * (side - 2 * margin);
    const texels = Math.fround(sampler.addressing !== 'none' || inside ? position : anywhereInside);
    return sampler.normalized ? Math.fround(texels / side) : texels;
  });
}
