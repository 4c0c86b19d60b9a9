import { Refusal } from '../../errors';
import type { Directory } from './directory';
import { COMPRESSIONS, PHOTOMETRIC, type SAMPLE_FORMAT } from './tags';

/** What a directory says of its page, with the specification's defaults. */
export interface Page {
  readonly tags: Directory;
  readonly width: number;
  readonly height: number;
  readonly samplesPerPixel: number;
  readonly bits: number;
  /** The room that a sample takes once it is unpacked: 1, 2, 4 or 8. */
  readonly sampleBytes: number;
  readonly sampleFormat: keyof typeof SAMPLE_FORMAT;
  readonly photometric: number;
  /** What each sample after the colour is. */
  readonly extraSamples: readonly number[];
  readonly orientation: number;
  readonly compression: string;
  /** Whether each channel has strips or tiles of its own. */
  readonly isPlanar: boolean;
  readonly isTiled: boolean;
  /** A strip is a block as wide as the page. */
  readonly blockWidth: number;
  readonly blockHeight: number;
  /** Added to the offsets of its blocks, for a page that has no directory of its own. */
  readonly shiftBytes: number;
}

const SAMPLE_FORMATS = [undefined, 'uint', 'int', 'float', 'uint'] as const;

export function readPage(tags: Directory): Page {
  const [width, height] = [tags.number('ImageWidth', 0), tags.number('ImageLength', 0)];
  const samplesPerPixel = tags.number('SamplesPerPixel', 1);
  const [bits = 1, ...otherBits] = tags.numbers('BitsPerSample', samplesPerPixel);
  const [format = 1, ...otherFormats] = tags.numbers('SampleFormat', samplesPerPixel);
  if (otherBits.some((each) => each !== bits) || otherFormats.some((each) => each !== format)) {
    throw new Refusal('TIFF whose channels have different number types is not supported');
  }
  const sampleFormat = SAMPLE_FORMATS[format];
  if (!sampleFormat)
    throw new Refusal(
      `TIFF of ${format === 5 || format === 6 ? 'complex numbers' : `sample format ${format}`} is not supported`,
    );
  if (!(sampleFormat === 'float' ? [16, 24, 32, 64].includes(bits) : (bits >= 1 && bits <= 32) || bits === 64)) {
    throw new Refusal(`TIFF of ${bits}-bit ${sampleFormat === 'float' ? 'floats' : 'integers'} is not supported`);
  }
  if (tags.number('ImageDepth', 1) > 1)
    throw new Refusal('TIFF with a whole volume in one page (ImageDepth) is not supported');

  const isTiled = tags.has('TileWidth');
  const blockWidth = isTiled ? tags.number('TileWidth', 0) : width;
  const blockHeight = isTiled
    ? tags.number('TileLength', 0)
    : Math.min(tags.number('RowsPerStrip', height) || height, height);
  if (
    ![width, height, samplesPerPixel, bits, blockWidth, blockHeight].every(
      (count) => Number.isInteger(count) && count > 0,
    )
  ) {
    throw new Refusal(`page ${tags.index} is corrupt: its size, tile size or count of channels is missing or zero`);
  }
  const compression = tags.number('Compression', 1);
  return {
    tags,
    width,
    height,
    samplesPerPixel,
    bits,
    sampleBytes: bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8,
    sampleFormat,
    photometric: tags.number(
      'PhotometricInterpretation',
      samplesPerPixel >= 3 ? PHOTOMETRIC.rgb : PHOTOMETRIC.blackIsZero,
    ),
    extraSamples: tags.numbers('ExtraSamples'),
    orientation: tags.number('Orientation', 1),
    compression: COMPRESSIONS.get(compression) ?? `number ${compression}`,
    isPlanar: samplesPerPixel > 1 && tags.number('PlanarConfiguration', 1) === 2,
    isTiled,
    blockWidth,
    blockHeight,
    shiftBytes: 0,
  };
}

/** Whether the same numbers mean the same on both pages. */
export function haveSameSamples(a: Page, b: Page): boolean {
  const key = (page: Page): string =>
    [page.samplesPerPixel, page.bits, page.sampleFormat, page.photometric, page.extraSamples, page.orientation].join();
  // Each page has a palette of its own.
  return key(a) === key(b) && a.photometric !== PHOTOMETRIC.palette;
}
