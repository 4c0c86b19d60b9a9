/** The values that a device may return for a read. */
import { type Color, type FormatInfo, formatInfo } from '@texelcl/formats';
import type { HostImage } from './host-image';
import { codeStep, FLT_MIN, isSubnormal, offsetSrgb, PRECISION, type Precision } from './precision';
import { type Deviation, evaluate, type ImageRead, type ReadSteps } from './read';

export interface ColorInterval {
  readonly min: Color;
  readonly max: Color;
}

/**
 * Whether a device may return `got`, of which only the components given are judged (one, for a depth). It does not ask
 * whether the read is defined: see `undefinedBehavior`.
 */
export function isLegalRead(
  image: HostImage,
  read: ImageRead,
  got: ArrayLike<number>,
  precision: Precision = PRECISION.khronos,
): boolean {
  for (const interval of outcomes(image, read, precision)) if (contains(interval, got)) return true;
  return false;
}

/** The least interval that holds every legal value. Where a nearest read may pick either of two texels, it spans both. */
export function legalInterval(
  image: HostImage,
  read: ImageRead,
  precision: Precision = PRECISION.khronos,
): ColorInterval {
  return [...outcomes(image, read, precision)].reduce(hull);
}

export function contains({ min, max }: ColorInterval, got: ArrayLike<number>, margin = 0): boolean {
  for (let i = 0; i < Math.min(got.length, 4); i++) {
    if (Number.isNaN(min[i]) ? !Number.isNaN(got[i]) : !(got[i] >= min[i] - margin && got[i] <= max[i] + margin))
      return false;
  }
  return true;
}

/** The interval of the exact read comes first, so that the usual verdict costs one evaluation. */
export function* outcomes(image: HostImage, read: ImageRead, precision: Precision): Generator<ColorInterval> {
  const info = formatInfo(image.descriptor.format);
  const exact = evaluate(image, read);
  const around = (deviation: Deviation): ColorInterval =>
    widen(info, read, evaluate(image, read, deviation), precision);
  yield widen(info, read, exact, precision);

  const { filter, mipFilter, normalized } = exact.sampler;
  const texels = filter === 'linear' ? precision.weight : normalized ? precision.coordinateTexels : 0;
  const lodIsFree = exact.lod !== undefined && (read.gradients !== undefined || !Number.isInteger(read.lod));
  const lodShifts = lodIsFree ? [-precision.lod, 0, precision.lod] : [0];
  if (texels === 0 && !lodIsFree) return;

  // A linear filter moves through all the values between two outcomes; a nearest one jumps.
  const grid = shiftGrid(exact, texels).map((shiftTexels) =>
    lodShifts.map((shiftLod) => around({ shiftTexels, shiftLod })),
  );
  const byPosition = mipFilter === 'linear' ? grid.map((row) => [row.reduce(hull)]) : grid;
  if (filter === 'nearest') yield* byPosition.flat();
  else yield* byPosition[0].map((_, level) => byPosition.map((row) => row[level]).reduce(hull));
}

/** Every combination of the shifts at which a read can be extreme: the ends of the range, and a texel centre within it. */
function shiftGrid({ levels, sampler }: ReadSteps, texels: number): number[][] {
  return levels[0].axes.reduce<number[][]>(
    (grid, { fraction }) => {
      const toCentre = Math.round(fraction) - fraction;
      const middle = sampler.filter === 'linear' && Math.abs(toCentre) < texels ? toCentre : 0;
      const shifts = texels === 0 ? [0] : [-texels, middle, texels];
      return grid.flatMap((earlier) => shifts.map((shift) => [...earlier, shift]));
    },
    [[]],
  );
}

/** The interval that conversion and arithmetic errors make of one evaluation. */
export function widen(info: FormatInfo, read: ImageRead, steps: ReadSteps, precision: Precision): ColorInterval {
  const { value, sampler, levels } = steps;
  const min: Color = [...value];
  const max: Color = [...value];
  if (info.kind !== 'f' || read.kind === 'i' || read.kind === 'ui') return { min, max };
  const blended = sampler.filter === 'linear' || levels.length > 1;
  const converted = info.encoding !== 'float' || read.kind === 'h';
  const plain = converted ? precision.conversion : 0;
  // Only a device that may miss the texel of a normalised read is granted the filter's error for it.
  const relative = blended || (sampler.normalized && precision.coordinateTexels > 0) ? precision.filtering : plain;
  for (let i = 0; i < 4; i++) {
    if (!Number.isFinite(value[i])) continue;
    let peak = 0;
    let flushable = isSubnormal(value[i]);
    for (const { taps } of levels) {
      for (const tap of taps) {
        peak = Math.max(peak, Math.abs(tap.value[i]));
        flushable ||= isSubnormal(tap.value[i]);
      }
    }
    // A component that is not stored is a constant, which no conversion touches.
    if (typeof info.swizzle[i] !== 'number' && !blended) continue;
    let error = Math.max(relative * peak, blended ? precision.filteringCodes * codeStep(info) : 0);
    if (flushable || (blended && peak > 0)) error += 4 * FLT_MIN;
    if (read.kind === 'h' && (blended || info.type !== 'HALF_FLOAT'))
      error += Math.max(2 ** -9 * Math.abs(value[i]), 2 ** -24);
    min[i] -= error;
    max[i] += error;
    if (info.srgb && i < 3) {
      min[i] = Math.min(min[i], offsetSrgb(value[i], -precision.srgbCodes));
      max[i] = Math.max(max[i], offsetSrgb(value[i], precision.srgbCodes));
    }
  }
  return { min, max };
}

function hull(a: ColorInterval, b: ColorInterval): ColorInterval {
  return {
    min: a.min.map((low, i) => Math.min(low, b.min[i])) as Color,
    max: a.max.map((high, i) => Math.max(high, b.max[i])) as Color,
  };
}
