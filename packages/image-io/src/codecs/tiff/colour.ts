/** What a page's samples mean: from its number type and photometric interpretation to grey or RGB, with any alpha. */

import { Refusal } from '../../errors';
import { checkClaimedSize } from '../../limits';
import { type ElementType, floatsFromHalves, narrowed, stretchCodes } from '../../numbers';
import { type Pixels, pickChannels, type Raster, SAMPLE_ARRAYS, samplesOf } from '../../raster';
import { rgbFromCmyk } from '../cmyk';
import { labToSrgb } from './lab';
import type { Page } from './page';
import { EXTRA_SAMPLE, PHOTOMETRIC } from './tags';

type Colours = Pixels & Pick<Raster, 'alpha' | 'isData'>;
type Colour = readonly [number, number, number];

// biome-ignore format: a table
const COLOUR_CHANNELS = new Map<number, number>([
  [PHOTOMETRIC.whiteIsZero, 1], [PHOTOMETRIC.blackIsZero, 1], [PHOTOMETRIC.mask, 1], [PHOTOMETRIC.palette, 1],
  [PHOTOMETRIC.rgb, 3], [PHOTOMETRIC.yCbCr, 3], [PHOTOMETRIC.cieLab, 3], [PHOTOMETRIC.iccLab, 3], [PHOTOMETRIC.inks, 4],
]);
const OTHER_KINDS = new Map([
  [10, 'ITU Lab'],
  [32803, "a camera's colour filter array"],
  [32844, 'LogL'],
  [32845, 'LogLuv'],
  [34892, 'linear raw data'],
]);
const D50 = [0.3457, 0.3585];

/** May change `bytes`. */
export function interpretSamples(page: Page, bytes: Uint8Array, warn: (message: string) => void): Colours {
  const { photometric, samplesPerPixel, extraSamples, tags } = page;
  const colours = COLOUR_CHANNELS.get(photometric);
  if (!colours)
    throw new Refusal(
      `TIFF of ${OTHER_KINDS.get(photometric) ?? `photometric interpretation ${photometric}`} is not supported`,
    );
  if (samplesPerPixel < colours || tags.number('InkSet', 1) !== 1) {
    throw new Refusal(
      `TIFF of ${samplesPerPixel} channels with photometric interpretation ${photometric} is not supported`,
    );
  }
  const alphaIndex = extraSamples
    .slice(0, samplesPerPixel - colours)
    .findIndex((kind) => kind === EXTRA_SAMPLE.straight || kind === EXTRA_SAMPLE.premultiplied);
  // With no alpha, other samples fill the image's free channels: many microscopes save their channels so.
  const room = photometric === PHOTOMETRIC.blackIsZero ? 4 : colours + 1;
  const kept =
    alphaIndex >= 0
      ? [...Array(colours).keys(), colours + alphaIndex]
      : [...Array(Math.min(samplesPerPixel, room)).keys()];
  if (kept.length < samplesPerPixel) warn(`only ${kept.length} of its ${samplesPerPixel} channels were read`);

  let pixels: Pixels = { channels: samplesPerPixel, ...numbersOf(page, bytes) };
  if (kept.length < samplesPerPixel) pixels = pickChannels(pixels, kept);
  pixels =
    photometric === PHOTOMETRIC.palette ? fromPalette(page, pixels) : toGreyOrRgb(page, toFullScale(page, pixels));
  if (alphaIndex < 0) return { ...pixels, isData: true };
  if (extraSamples[alphaIndex] === EXTRA_SAMPLE.straight) return { ...pixels, alpha: 'straight' };
  const { samples, channels } = pixels;
  if (samples.some((value, i) => i % channels === channels - 1 && value !== fullScale(pixels))) {
    warn('its colours are premultiplied by alpha, and a kernel gets them so');
  }
  return { ...pixels, alpha: 'premultiplied' };
}

function numbersOf({ sampleFormat, bits, sampleBytes }: Page, bytes: Uint8Array): Omit<Pixels, 'channels'> {
  if (sampleFormat === 'float' && bits === 16)
    return { sampleType: 'float32', samples: floatsFromHalves(samplesOf(bytes, 'uint16')) };
  if (sampleFormat === 'float' && bits === 24)
    return { sampleType: 'float32', samples: Float32Array.from(samplesOf(bytes, 'uint32'), floatFrom24Bits) };
  const numbers = narrowed(bytes, `${sampleFormat}${8 * sampleBytes}` as ElementType);
  if (sampleFormat === 'int' && bits < 8 * sampleBytes) {
    const { samples } = numbers;
    for (let i = 0; i < samples.length; i++) samples[i] = (samples[i] << (32 - bits)) >> (32 - bits);
  }
  return numbers;
}

/** Adobe's Technical Note 3: a sign, 7 bits of exponent and 16 of fraction. */
function floatFrom24Bits(bits: number): number {
  const [exponent, fraction] = [(bits >> 16) & 127, (bits & 0xffff) / 0x10000];
  const finite = exponent === 0 ? fraction * 2 ** -62 : (1 + fraction) * 2 ** (exponent - 63);
  const magnitude = exponent < 127 ? finite : fraction ? Number.NaN : Infinity;
  return bits >> 23 ? -magnitude : magnitude;
}

function fullScale({ sampleType, samples }: Pixels): number {
  return sampleType === 'float32' ? 1 : 2 ** (8 * samples.BYTES_PER_ELEMENT - Number(sampleType.startsWith('int'))) - 1;
}

/** White is 4095 in 12 bits, and must be 65535 in the 16 that hold them. No normalised format holds 17 to 31 bits, so those become floats. */
function toFullScale({ sampleFormat, bits, sampleBytes }: Page, pixels: Pixels): Pixels {
  if (sampleFormat !== 'uint' || bits === 8 * sampleBytes) return pixels;
  const white = 2 ** bits - 1;
  if (bits > 16)
    return { ...pixels, sampleType: 'float32', samples: new Float32Array(pixels.samples).map((code) => code / white) };
  stretchCodes(pixels.samples, white, fullScale(pixels));
  return pixels;
}

function toGreyOrRgb(page: Page, pixels: Pixels): Pixels {
  const { photometric, tags } = page;
  const { samples, channels, sampleType } = pixels;
  const full = fullScale(pixels);
  switch (photometric) {
    case PHOTOMETRIC.whiteIsZero:
      for (let i = 0; i < samples.length; i += channels)
        samples[i] = sampleType === 'float32' ? 1 - samples[i] : ~samples[i];
      return pixels;
    case PHOTOMETRIC.inks:
      return rgbFromCmyk(pixels, full);
    case PHOTOMETRIC.yCbCr:
      // JPEG's decoder has already given RGB.
      return page.compression === 'JPEG' && !page.isPlanar ? pixels : mapColours(page, pixels, yCbCrToRgb(page, full));
    case PHOTOMETRIC.cieLab:
    case PHOTOMETRIC.iccLab: {
      const [x = D50[0], y = D50[1]] = tags.numbers('WhitePoint', 2);
      const toSrgb = labToSrgb(x, y);
      // In CIE's form a* and b* are signed, and in ICC's they are moved up by half the range.
      const half = (full + 1) / 2;
      const signed = (code: number): number =>
        photometric === PHOTOMETRIC.iccLab ? code - half : code < half ? code : code - 2 * half;
      return mapColours(page, pixels, (l, a, b) =>
        toSrgb((100 * l) / full, (128 * signed(a)) / half, (128 * signed(b)) / half),
      );
    }
    default:
      return pixels;
  }
}

/** Replaces three codes by a colour from 0 to 1, in place. */
function mapColours(
  { bits }: Page,
  pixels: Pixels,
  change: (first: number, second: number, third: number) => Colour,
): Pixels {
  const { samples, channels, sampleType } = pixels;
  if (sampleType !== 'uint8' && sampleType !== 'uint16')
    throw new Refusal(`Lab and YCbCr in ${bits} bits of ${sampleType} are not supported`);
  const full = fullScale(pixels);
  for (let at = 0; at < samples.length; at += channels) {
    const colour = change(samples[at], samples[at + 1], samples[at + 2]);
    for (let c = 0; c < 3; c++) samples[at + c] = Math.round(full * Math.min(1, Math.max(0, colour[c])));
  }
  return pixels;
}

/** TIFF 6.0, "YCbCr Images". */
function yCbCrToRgb({ tags }: Page, full: number): (y: number, cb: number, cr: number) => Colour {
  const [red = 0.299, green = 0.587, blue = 0.114] = tags.numbers('YCbCrCoefficients', 3);
  const middle = (full + 1) / 2;
  const given = tags.numbers('ReferenceBlackWhite', 6);
  const [yLow, yHigh, bLow, bHigh, rLow, rHigh] = given.length === 6 ? given : [0, full, middle, full, middle, full];
  const chromaRange = (middle - 1) / full;
  return (y, cb, cr) => {
    const luma = (y - yLow) / (yHigh - yLow);
    const r = luma + ((chromaRange * (cr - rLow)) / (rHigh - rLow)) * (2 - 2 * red);
    const b = luma + ((chromaRange * (cb - bLow)) / (bHigh - bLow)) * (2 - 2 * blue);
    return [r, (luma - red * r - blue * b) / green, b];
  };
}

function fromPalette({ tags, bits }: Page, { samples: indices, channels }: Pixels): Pixels {
  const entries = 2 ** bits;
  const map = bits <= 16 ? tags.numbers('ColorMap', 3 * entries) : [];
  if (map.length < 3 * entries)
    throw new Refusal(`page ${tags.index} is corrupt: it has no palette of ${entries} colours`);
  // The colours have 16 bits, though old writers put 8 in either byte.
  const isLowByte = map.every((value) => value < 256);
  const fits8Bits = isLowByte || map.every((value) => value % 257 === 0 || value % 256 === 0);
  const [sampleType, white] = fits8Bits && bits <= 8 ? (['uint8', 255] as const) : (['uint16', 65535] as const);
  const palette = sampleType === 'uint16' || isLowByte ? map : map.map((value) => value >> 8);
  const count = indices.length / channels;
  checkClaimedSize([count], 4 * SAMPLE_ARRAYS[sampleType].BYTES_PER_ELEMENT);
  const samples = new SAMPLE_ARRAYS[sampleType](4 * count);
  for (let i = 0; i < count; i++) {
    for (let c = 0; c < 3; c++) samples[4 * i + c] = palette[c * entries + indices[i * channels]];
    samples[4 * i + 3] = channels === 1 ? white : Math.round((indices[i * channels + 1] * white) / (entries - 1));
  }
  return { channels: 4, sampleType, samples };
}
