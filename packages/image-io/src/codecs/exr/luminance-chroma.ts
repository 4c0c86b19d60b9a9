/**
 * "Technical Introduction to OpenEXR", Luminance/Chroma Images: Y is the luminance, RY is (R - Y) / Y and BY is
 * (B - Y) / Y. The last two are usually kept for every second row and column only.
 */

import { cross, dot } from '../../geometry';
import type { Raster, Samples } from '../../raster';
import type { Part } from './header';

const REC_709 = [0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329];
/** OpenEXR's filter for a value halfway between two samples: the weights of those 1, 3, 5 ... pixels away. */
const HALFWAY = [0.627123, -0.186077, 0.087929, -0.043159, 0.019597, -0.00754, 0.002128];

/** In place. */
export function rgbFromLuminanceAndChroma(raster: Raster, { chromaticities = REC_709 }: Part, isHalved: boolean): void {
  const { width, height, channels, samples } = raster;
  for (const c of isHalved ? [1, 2] : []) {
    for (let y = 0; y < height; y += 2) interpolate(samples, y * width * channels + c, channels, width);
    for (let x = 0; x < width; x++) interpolate(samples, x * channels + c, width * channels, height);
  }
  const weights = luminanceWeights(chromaticities);
  for (let at = 0; at < samples.length; at += channels) {
    const luminance = samples[at];
    const red = (samples[at + 1] + 1) * luminance;
    const blue = (samples[at + 2] + 1) * luminance;
    samples[at] = red;
    samples[at + 1] = (luminance - red * weights[0] - blue * weights[2]) / weights[1];
    samples[at + 2] = blue;
  }
  if (isHalved) limitSaturation(raster, weights);
}

/** Fills the odd places of a row or a column from the even ones. */
function interpolate(samples: Samples, start: number, stride: number, length: number): void {
  for (let i = 1; i < length; i += 2) {
    let sum = 0;
    for (let tap = 0; tap < HALFWAY.length; tap++) {
      const before = Math.max(0, i - 2 * tap - 1);
      const after = Math.min(length - 2, i + 2 * tap + 1);
      sum += HALFWAY[tap] * (samples[start + before * stride] + samples[start + after * stride]);
    }
    samples[start + i * stride] = sum;
  }
}

/** How much of white's luminance comes from each primary, by Cramer's rule. */
function luminanceWeights(xy: readonly number[]): number[] {
  const [red, green, blue, white] = [0, 2, 4, 6].map((at) => [xy[at], xy[at + 1], 1 - xy[at] - xy[at + 1]]);
  const shares = [
    dot(white, cross(green, blue)) * red[1],
    dot(red, cross(white, blue)) * green[1],
    dot(red, cross(green, white)) * blue[1],
  ];
  return shares.map((share) => share / (shares[0] + shares[1] + shares[2]));
}

/** The filter overshoots at sharp edges. As in OpenEXR's own reader, a pixel may be only so much more saturated than its diagonal neighbours. */
function limitSaturation({ width, height, channels, samples }: Raster, weights: readonly number[]): void {
  const brightest = (at: number): number => Math.max(samples[at], samples[at + 1], samples[at + 2]);
  const saturations = new Float32Array(width * height).map((_, pixel) => {
    const at = pixel * channels;
    return brightest(at) > 0 ? 1 - Math.min(samples[at], samples[at + 1], samples[at + 2]) / brightest(at) : 0;
  });
  for (let y = 0; y < height; y++) {
    const [above, below] = [Math.max(0, y - 1) * width, Math.min(height - 1, y + 1) * width];
    for (let x = 0; x < width; x++) {
      const [left, right] = [Math.max(0, x - 1), Math.min(width - 1, x + 1)];
      const around =
        (saturations[above + left] +
          saturations[above + right] +
          saturations[below + left] +
          saturations[below + right]) /
        4;
      const allowed = 1 - (1 - Math.min(1, around)) / 4;
      const saturation = saturations[y * width + x];
      if (saturation <= allowed) continue;
      const at = (y * width + x) * channels;
      const before = [samples[at], samples[at + 1], samples[at + 2]];
      const after = before.map((value) =>
        Math.max(0, brightest(at) - ((brightest(at) - value) * allowed) / saturation),
      );
      const gain = dot(after, weights) > 0 ? dot(before, weights) / dot(after, weights) : 1;
      samples.set(
        after.map((value) => value * gain),
        at,
      );
    }
  }
}
