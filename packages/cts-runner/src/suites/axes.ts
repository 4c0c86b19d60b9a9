/**
 * The axes that suites share. A back end that specialises compiles a variant for each case, so a test of many axes
 * crosses them all for the formats that OpenCL 2.0 requires, and spreads the rest over the image types.
 */
import {
  ADDRESSING_MODES,
  ALL_FORMATS,
  FILTER_MODES,
  type FormatInfo,
  formatInfo,
  formatName,
  IMAGE_TYPES,
  type ImageType,
  parseFormat,
  type SamplerState,
  samplerState,
  spatialAxes,
} from '@texelcl/formats';
import { type ParamsBuilder, params } from '../params';
import { hashText } from '../query';

const INFOS = new Map(ALL_FORMATS.map((format) => [formatName(format), formatInfo(format)]));

export function infoOf(format: string): FormatInfo {
  return INFOS.get(format) ?? formatInfo(parseFormat(format));
}

export const FORMATS: readonly string[] = [...INFOS.keys()];

/** The formats whose images the host can read and write, which leaves out DEPTH_STENCIL. */
export const HOST_FORMATS: readonly string[] = FORMATS.filter((format) => !infoOf(format).stencil);

const INTEGER_TYPES = ['SIGNED', 'UNSIGNED'].flatMap((sign) => [8, 16, 32].map((bits) => `${sign}_INT${bits}`));
const BASIC_TYPES = ['UNORM_INT8', ...INTEGER_TYPES, 'HALF_FLOAT', 'FLOAT'];
const pairs = (orders: readonly string[], types: readonly string[]): string[] =>
  orders.flatMap((order) => types.map((type) => `${order}/${type}`));

/** OpenCL API, "Minimum List of Supported Image Formats". */
export const REQUIRED_FORMATS = {
  always: [...pairs(['RGBA'], [...BASIC_TYPES, 'UNORM_INT16']), 'BGRA/UNORM_INT8'],
  version2: pairs(['R', 'RG', 'RGBA'], [...BASIC_TYPES, 'UNORM_INT16', 'SNORM_INT8', 'SNORM_INT16']),
  version2Reads: ['sRGBA/UNORM_INT8'],
  depth: ['DEPTH/UNORM_INT16', 'DEPTH/FLOAT'],
  readAndWrite: pairs(['R', 'RGBA'], BASIC_TYPES),
} as const;

const CORE_FORMATS = new Set(Object.values(REQUIRED_FORMATS).flat());

/** One for each size of pixel, for tests of addresses and not of values. */
export const SIZED_FORMATS = [
  'R/UNORM_INT8',
  'RG/SIGNED_INT8',
  'sRGB/UNORM_INT8',
  'RGBA/UNORM_INT8',
  'RGBA/UNSIGNED_INT16',
  'RGBA/FLOAT',
] as const;

/** The types that take a sampler, and that can have mipmaps. */
export const SAMPLED_TYPES: readonly ImageType[] = IMAGE_TYPES.filter((type) => type !== '1d_buffer');

function typesOf(format: string, types: readonly ImageType[] = IMAGE_TYPES): readonly ImageType[] {
  return infoOf(format).depth ? types.filter((type) => spatialAxes(type) === 2) : types;
}

/** Every format with every type that it can have. */
export function formatsAndTypes(formats: readonly string[], types: readonly ImageType[] = IMAGE_TYPES) {
  return params()
    .combine('format', formats)
    .combine('type', ({ format }) => typesOf(format, types));
}

/** Keeps all cases of a core format. For another, each value of the other axes is kept with one image type. */
export function spread(types: readonly ImageType[] = IMAGE_TYPES) {
  return ({ format, type, ...others }: { format: string; type: ImageType }): boolean => {
    const possible = typesOf(format, types);
    return (
      CORE_FORMATS.has(format) || possible[hashText(format + Object.values(others).join()) % possible.length] === type
    );
  };
}

const COORDS = ['int', 'unnormalized', 'normalized'] as const;

export interface SamplerParams {
  readonly coords: (typeof COORDS)[number];
  readonly addressing: SamplerState['addressing'];
  readonly filter: SamplerState['filter'];
}

/** Crosses the cases with every way to sample that is defined for their format. */
export function withSamplers<P extends { format: string; type: ImageType }>(cases: ParamsBuilder<P>) {
  return cases
    .combine('coords', COORDS)
    .combine('addressing', ({ coords }) =>
      ADDRESSING_MODES.filter((mode) => coords === 'normalized' || !mode.endsWith('repeat')),
    )
    .combine('filter', ({ format, coords }) =>
      coords !== 'int' && infoOf(format).kind === 'f' ? FILTER_MODES : ['nearest'],
    );
}

export function samplerOf({ coords, addressing, filter }: SamplerParams): SamplerState {
  return samplerState({ normalized: coords === 'normalized', addressing, filter });
}

/** `small` stands for several sizes from 1 up; each `max_` size has that side at the device's limit. */
export type SizeName = 'small' | 'max_width' | 'max_height' | 'max_depth' | 'max_layers';

export function extremeSizes({ type }: { type: ImageType }): SizeName[] {
  const sides = ['max_width', 'max_height', 'max_depth'] as const;
  return ['small', ...sides.slice(0, spatialAxes(type)), ...(type.endsWith('array') ? (['max_layers'] as const) : [])];
}
