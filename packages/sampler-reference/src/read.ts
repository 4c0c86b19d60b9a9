/** The exact value of an image read, with every step that leads to it. */
import {
  borderColor,
  type Color,
  floatToHalf,
  formatInfo,
  halfToFloat,
  isArrayType,
  type LevelLayout,
  levelLayout,
  OpenClError,
  pixelCodes,
  roundToEven,
  type SamplerState,
  samplerState,
  spatialAxes,
  unpackPixel,
} from '@texelcl/formats';
import { type AxisStep, addressAxis, clamp } from './addressing';
import { checkStorage, type HostImage, type Position } from './host-image';
import { chooseLevels, clampLod, type Gradients, lodFromGradients } from './mip-level';

/** The arguments of one call of `read_image*`. */
export interface ImageRead {
  /** One number for each axis, then the layer of an array. Further numbers are ignored. */
  readonly coord: readonly number[];
  /** `float` by default with a sampler, and `int` without. */
  readonly coordType?: 'float' | 'int';
  /** Left out for a sampler-less read. Missing fields are as in `samplerState`. */
  readonly sampler?: Partial<SamplerState>;
  readonly lod?: number;
  readonly gradients?: Gradients;
  /** For a multisample image. */
  readonly sample?: number;
  /** The suffix of the built-in; by default the one that suits the format. */
  readonly kind?: 'f' | 'i' | 'ui' | 'h';
}

/** One texel that a read touches. */
export interface Tap {
  /** An index for each axis. */
  readonly texel: readonly number[];
  /** Where it starts in the image's data; `undefined` for the border. */
  readonly offsetBytes: number | undefined;
  readonly value: Color;
  /** Within its level. */
  readonly weight: number;
}

export interface LevelStep {
  readonly level: number;
  readonly weight: number;
  readonly axes: readonly AxisStep[];
  readonly taps: readonly Tap[];
}

export interface ReadSteps {
  /** The sampler as it takes effect, which differs from the one given only where that is undefined behaviour. */
  readonly sampler: SamplerState;
  /** For a read by level of detail or by gradients. */
  readonly lod: { readonly requested: number; readonly clamped: number } | undefined;
  readonly layer: number | undefined;
  readonly levels: readonly LevelStep[];
  readonly value: Color;
}

/** Ways to depart from the exact read: to bound a legal imprecision, or to try out a mistake. */
export interface Deviation {
  readonly shiftTexels?: readonly number[];
  readonly shiftLod?: number;
  readonly fraction?: (exact: number) => number;
  readonly border?: Color;
  readonly offsetBytes?: (position: Position, layout: LevelLayout) => number;
  readonly decode?: (offsetBytes: number) => Color;
}

/**
 * What the read returns. A depth is the red component. Where OpenCL leaves the result undefined (see
 * `undefinedBehavior`), this is the result that texelcl's back ends give.
 */
export function readImage(image: HostImage, read: ImageRead): Color {
  return evaluate(image, read).value;
}

export function hasIntegerCoordinates(read: ImageRead): boolean {
  return read.sampler === undefined || read.coordType === 'int';
}

export function evaluate(image: HostImage, read: ImageRead, deviation: Deviation = {}): ReadSteps {
  checkStorage(image);
  const { descriptor } = image;
  const axisCount = spatialAxes(descriptor.type);
  const layered = isArrayType(descriptor.type);
  if (read.coord.length < axisCount + Number(layered)) {
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `a ${descriptor.type} image takes ${axisCount + Number(layered)} coordinates, not ${read.coord.length}`,
    );
  }
  const sampler = effectiveSampler(image, read);
  const coord = read.coord.map(hasIntegerCoordinates(read) ? Math.trunc : Math.fround);
  const layer = layered ? clamp(roundToEven(coord[axisCount]) || 0, 0, descriptor.arraySize - 1) : undefined;
  const requested = read.gradients ? lodFromGradients(descriptor, read.gradients) : read.lod;
  const lod =
    requested === undefined
      ? undefined
      : { requested, clamped: clampLod(Math.fround(requested + (deviation.shiftLod ?? 0)), descriptor, sampler) };
  const sample = clamp(read.sample ?? 0, 0, descriptor.numSamples - 1);
  const levels = chooseLevels(lod?.clamped ?? 0, sampler).map(({ level, weight }): LevelStep => {
    const layout = levelLayout(descriptor, level);
    const sizes = [layout.width, layout.height, layout.slices].slice(0, axisCount);
    const axes = sizes.map((size, axis) => addressAxis(coord[axis], size, sampler, deviation.shiftTexels?.[axis] ?? 0));
    return {
      level,
      weight,
      axes,
      taps: gather(image, layout, axes, layer ?? 0, sample, { decode: mismatchedDecoder(image, read), ...deviation }),
    };
  });
  const value = blend(levels, returnsFloats(image, read));
  return { sampler, lod, layer, levels, value: read.kind === 'h' ? (value.map(roundToHalf) as Color) : value };
}

function returnsFloats({ descriptor }: HostImage, { kind = formatInfo(descriptor.format).kind }: ImageRead): boolean {
  return kind === 'f' || kind === 'h';
}

/** An integer built-in that does not suit the format sees the stored codes, and a float one sees integers by value. */
function mismatchedDecoder({ descriptor: { format }, data }: HostImage, { kind }: ImageRead): Deviation['decode'] {
  const info = formatInfo(format);
  if (kind === undefined || kind === info.kind) return undefined;
  if (kind === 'f' || kind === 'h') return (offset) => unpackPixel(format, data, offset).map(Math.fround) as Color;
  return (offset) => {
    const codes = pixelCodes(format, data, offset).map((code) => (kind === 'i' ? code | 0 : code >>> 0));
    return info.swizzle.map((source) =>
      typeof source === 'number' ? codes[source] : Number(source === 'one'),
    ) as Color;
  };
}

/** Replaces each mode that is undefined for this read with the nearest one that is defined. */
function effectiveSampler(image: HostImage, read: ImageRead): SamplerState {
  const given = samplerState(read.sampler);
  const integers = hasIntegerCoordinates(read);
  const filterable = returnsFloats(image, read);
  const normalized = given.normalized && !integers;
  return {
    ...given,
    normalized,
    addressing: !normalized && given.addressing.endsWith('repeat') ? 'clamp_to_edge' : given.addressing,
    filter: filterable && !integers ? given.filter : 'nearest',
    mipFilter: filterable ? given.mipFilter : 'nearest',
  };
}

function gather(
  { descriptor, data }: HostImage,
  layout: LevelLayout,
  axes: readonly AxisStep[],
  layer: number,
  sample: number,
  deviation: Deviation,
): Tap[] {
  const { format, numSamples } = descriptor;
  const fractions = axes.map(({ fraction }) => deviation.fraction?.(fraction) ?? fraction);
  const taps: Tap[] = [];
  for (let corner = 0; corner < axes[0].indices.length ** axes.length; corner++) {
    const texel = axes.map(({ indices }, axis) => indices[(corner >> axis) & 1]);
    const weight = fractions.reduce((product, a, axis) => product * ((corner >> axis) & 1 ? a : 1 - a), 1);
    if (texel.some((index, axis) => index < 0 || index >= axes[axis].size)) {
      taps.push({ texel, offsetBytes: undefined, value: deviation.border ?? borderColor(format), weight });
      continue;
    }
    const [x, y = 0, slice = layer] = texel;
    const pixel =
      deviation.offsetBytes?.([x, y, slice], layout) ??
      layout.offsetBytes + slice * layout.slicePitchBytes + y * layout.rowPitchBytes + x * layout.pixelBytes;
    const offsetBytes = pixel + (sample * layout.pixelBytes) / numSamples;
    const value = deviation.decode?.(offsetBytes) ?? unpackPixel(format, data, offsetBytes);
    taps.push({ texel, offsetBytes, value, weight });
  }
  return taps;
}

/** Sums in binary64 and rounds once. */
function blend(levels: readonly LevelStep[], isFloat: boolean): Color {
  if (!isFloat || (levels.length === 1 && levels[0].taps.length === 1)) return [...levels[0].taps[0].value];
  const sum: Color = [0, 0, 0, 0];
  for (const level of levels) {
    for (const { value, weight } of level.taps) {
      for (let i = 0; i < 4; i++) sum[i] += level.weight * weight * value[i];
    }
  }
  return sum.map(Math.fround) as Color;
}

function roundToHalf(value: number): number {
  return halfToFloat(floatToHalf(value));
}
