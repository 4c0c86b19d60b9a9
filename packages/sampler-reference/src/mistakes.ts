/** The known ways to get a read wrong, each as a set of concrete guesses that can be run. */
import {
  ADDRESSING_MODES,
  ALL_FORMATS,
  type Color,
  elementSize,
  formatInfo,
  isArrayType,
  levelLayout,
  linearToSrgb,
  type SamplerState,
  spatialAxes,
  srgbToLinear,
  unpackPixel,
} from '@texelcl/formats';
import type { HostImage } from './host-image';
import { vectorText } from './notation';
import { isSubnormal } from './precision';
import { type Deviation, evaluate, hasIntegerCoordinates, type ImageRead } from './read';

/** What a mistaken device or program does in place of a read. */
interface Misreading {
  readonly read?: ImageRead;
  readonly deviation?: Deviation;
  readonly after?: (value: Color) => Color;
}

export interface Guess {
  readonly message: string;
  /** How common it is among the guesses of its mistake; 1 by default. */
  readonly weight?: number;
  /** Whether the specification allows it. */
  readonly legal?: boolean;
  readonly misread: (read: ImageRead) => Misreading;
}

/** How many layers are tried one by one. */
const MAX_LAYERS = 64;

const withSampler = (read: ImageRead, change: Partial<SamplerState>): ImageRead => ({
  ...read,
  sampler: { ...read.sampler, ...change },
  coordType: hasIntegerCoordinates(read) ? 'int' : 'float',
});
const deviate = (message: string, deviation: Deviation, weight?: number): Guess => ({
  message,
  weight,
  misread: () => ({ deviation }),
});
const mapTexels = (
  { descriptor, data }: HostImage,
  change: (value: number, component: number) => number,
): Deviation => ({
  decode: (offset) => unpackPixel(descriptor.format, data, offset).map(change) as Color,
});
const onColor =
  (curve: (value: number) => number) =>
  (value: number, component: number): number =>
    component < 3 ? Math.fround(curve(value)) : value;

/** Where two mistakes fit equally well, the earlier is named first. */
export const MISTAKES = {
  'flushed-subnormals': (image: HostImage): Guess[] => {
    const { encoding, channels } = formatInfo(image.descriptor.format);
    if (encoding !== 'float') return [];
    const bits = channels[0].bits === 16 ? 16 : 32;
    const flush = mapTexels(image, (value) => (isSubnormal(value, bits) ? 0 : value));
    return [{ ...deviate('subnormal values were flushed to zero', flush), legal: bits === 32 }];
  },

  'filter-weights': (): Guess[] =>
    [Math.round, Math.floor].map((round) => ({
      ...deviate("the filter's weights have 8 bits, as on most GPUs", { fraction: (a) => round(a * 256) / 256 }),
      legal: true,
    })),

  'border-color': (): Guess[] =>
    (
      [
        [0, 0, 0, 0],
        [0, 0, 0, 1],
        [1, 1, 1, 1],
      ] as Color[]
    ).map((border) => deviate(`the border colour was ${vectorText(border)}`, { border }, border[0] === 0 ? 4 : 1)),

  'missing-alpha': ({ descriptor }: HostImage): Guess[] =>
    formatInfo(descriptor.format).hasAlpha
      ? []
      : [
          {
            message: 'alpha was 0, where a format without alpha reads 1',
            misread: () => ({ after: ([r, g, b]) => [r, g, b, 0] }),
          },
        ],

  'filter-mode': (): Guess[] =>
    (['nearest', 'linear'] as const).flatMap((mode) => [
      {
        message: `the filter was ${mode}`,
        weight: 4,
        misread: (read) => ({ read: withSampler(read, { filter: mode }) }),
      },
      { message: `the mip filter was ${mode}`, misread: (read) => ({ read: withSampler(read, { mipFilter: mode }) }) },
    ]),

  'half-texel-offset': (image: HostImage): Guess[] => {
    const axes = [...'xyz'.slice(0, spatialAxes(image.descriptor.type))];
    const shift = (texels: number, along: readonly string[], weight: number): Guess => ({
      message: `a half-texel offset: the position was ${texels > 0 ? '+' : ''}${texels} off in ${along.join(' and ')} (the centre of texel i is at i + 0.5)`,
      weight,
      misread: (read) => {
        const { sampler, levels } = evaluate(image, read);
        const step = (axis: number): number => texels / (sampler.normalized ? levels[0].axes[axis].size : 1);
        const coord = read.coord.map((each, axis) => (along.includes(axes[axis]) ? each + step(axis) : each));
        return { read: { ...read, coord, sampler, coordType: 'float' } };
      },
    });
    return [0.5, -0.5].flatMap((texels) => [
      shift(texels, axes, 8),
      ...(axes.length > 1 ? axes : []).map((axis) => shift(texels, [axis], 1)),
    ]);
  },

  'addressing-mode': ({ descriptor }: HostImage): Guess[] =>
    ADDRESSING_MODES.filter((mode) => mode !== 'none').map((addressing) => ({
      message: `the addressing mode was ${addressing}`,
      misread: (read) => {
        const integers = hasIntegerCoordinates(read);
        if (!addressing.endsWith('repeat') || (read.sampler?.normalized && !integers))
          return { read: withSampler(read, { addressing }) };
        // Only normalised coordinates repeat in OpenCL, but a program on the host may wrap any.
        const sizes = [descriptor.width, descriptor.height, descriptor.depth].slice(0, spatialAxes(descriptor.type));
        const coord = read.coord.map((each, axis) =>
          axis < sizes.length ? (each + Number(integers) / 2) / sizes[axis] : each,
        );
        return {
          read: withSampler(
            { ...read, coord, sampler: read.sampler ?? {}, coordType: 'float' },
            { addressing, normalized: true },
          ),
        };
      },
    })),

  normalization: (): Guess[] =>
    [false, true].map((normalized) => ({
      message: normalized
        ? 'unnormalised coordinates were taken for normalised'
        : 'normalised coordinates were taken for unnormalised',
      misread: (read) => ({ read: withSampler(read, { normalized }) }),
    })),

  'channel-order': ({ descriptor: { format }, data }: HostImage): Guess[] => {
    const own = formatInfo(format);
    return ALL_FORMATS.map(formatInfo)
      .filter(
        ({ type, srgb, depth, elementSize }) =>
          type === own.type && srgb === own.srgb && elementSize === own.elementSize && !depth,
      )
      .map((other) =>
        deviate(
          `the channel order was ${other.order}, not ${own.order}`,
          { decode: (offset) => unpackPixel(other, data, offset) },
          /^s?(RGBA|BGRA|R)$/.test(other.order) ? 4 : 1,
        ),
      );
  },

  srgb: (image: HostImage): Guess[] => {
    const { srgb, kind } = formatInfo(image.descriptor.format);
    if (kind !== 'f') return [];
    const encoded = mapTexels(image, onColor(linearToSrgb));
    if (!srgb) {
      return [
        deviate('sRGB decoding was applied to linear data', mapTexels(image, onColor(srgbToLinear)), 2),
        deviate('sRGB encoding was applied to linear data', encoded),
      ];
    }
    return [
      deviate('sRGB decoding was missed', encoded, 2),
      {
        message: 'sRGB was decoded after the filter, not before',
        misread: () => ({ deviation: encoded, after: (value) => value.map(onColor(srgbToLinear)) as Color }),
      },
    ];
  },

  truncation: ({ descriptor }: HostImage): Guess[] => {
    const { encoding, channels } = formatInfo(descriptor.format);
    const axes = spatialAxes(descriptor.type);
    const cut = (message: string, steps: number): Guess => ({
      message,
      // The product is rounded first, so that a value that is exactly a code stays one.
      misread: () => ({
        after: (value) => value.map((each) => Math.trunc(Math.fround(each * steps)) / steps) as Color,
      }),
    });
    const steps = encoding === 'unorm' || encoding === 'snorm' ? channels[0].maxCode : 255;
    return [
      cut(`truncation: the result was cut to a multiple of 1/${steps}, not rounded`, steps),
      ...(encoding === 'float' ? [cut('truncation: the result was cut to a whole number', 1)] : []),
      {
        message: 'truncation: the coordinate was cut toward zero to a whole number',
        misread: (read) =>
          read.sampler?.normalized
            ? {}
            : { read: { ...read, coord: read.coord.map((each, axis) => (axis < axes ? Math.trunc(each) : each)) } },
      },
    ];
  },

  'flipped-rows': (): Guess[] => [
    deviate('the rows were flipped, top for bottom', {
      offsetBytes: ([x, y, slice], level) =>
        level.offsetBytes +
        slice * level.slicePitchBytes +
        (level.height - 1 - y) * level.rowPitchBytes +
        x * level.pixelBytes,
    }),
  ],

  layer: ({ descriptor }: HostImage): Guess[] => {
    if (!isArrayType(descriptor.type)) return [];
    const lane = spatialAxes(descriptor.type);
    const choose = (message: string, layer: (coordinate: number) => number, weight: number): Guess => ({
      message,
      weight,
      misread: (read) => ({ read: { ...read, coord: read.coord.map((each, i) => (i === lane ? layer(each) : each)) } }),
    });
    return [
      choose('the layer index was rounded down, not to the nearest', Math.floor, 8),
      // Drivers add in binary32, so the float just below a half goes up too.
      choose('the layer index was rounded half up, not to even', (each) => Math.floor(Math.fround(each + 0.5)), 8),
      ...[1, -1].map((step) => choose(`the layer was off by ${step}`, (each) => each + step, 8)),
      ...range(Math.min(descriptor.arraySize, MAX_LAYERS)).map((layer) =>
        choose(`the layer was ${layer}`, () => layer, layer === 0 ? 8 : 1),
      ),
    ];
  },

  level: (image: HostImage): Guess[] => {
    const choose = (message: string, lod: (right: number) => number, weight: number): Guess => ({
      message,
      weight,
      misread: (read) => ({
        read: { ...read, gradients: undefined, lod: lod(evaluate(image, read).lod?.clamped ?? 0) },
      }),
    });
    return [
      ...[1, -1].map((step) => choose(`the mip level was off by ${step}`, (lod) => lod + step, 4)),
      ...range(image.descriptor.numMipLevels).map((level) =>
        choose(`the mip level was ${level}`, () => level, level === 0 ? 4 : 1),
      ),
    ];
  },

  pitch: ({ descriptor }: HostImage): Guess[] => {
    const { rowPitchBytes: row, slicePitchBytes: slice, height, slices } = levelLayout(descriptor);
    const pixel = elementSize(descriptor.format);
    const padded = [4, 8, 16, 32, 64, 128, 256].map((multiple) => Math.ceil(row / multiple) * multiple);
    const others = [1, -1, 2, -2, 3, 4].map((pixels) => row + pixels * pixel);
    const pitches = (message: string, rowPitch: number, slicePitch: number): Guess =>
      deviate(message, {
        offsetBytes: ([x, y, z], level) => level.offsetBytes + z * slicePitch + y * rowPitch + x * level.pixelBytes,
      });
    const rowPitches = new Set(
      [...padded, ...others, height * pixel, descriptor.width].filter((each) => each > 0 && each !== row),
    );
    const slicePitches = slices > 1 ? new Set([row, slice + row, slice - row]) : [];
    return [
      ...[...rowPitches].map((each) => pitches(`the row pitch was ${each} bytes, not ${row}`, each, each * height)),
      ...[...slicePitches].map((each) => pitches(`the slice pitch was ${each} bytes, not ${slice}`, row, each)),
    ];
  },
};

export type MistakeName = keyof typeof MISTAKES;

function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
