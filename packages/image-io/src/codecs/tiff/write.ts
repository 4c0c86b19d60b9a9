/** Writes every directory, and then every page as one uncompressed strip, so that a reader can take them all in one piece. */

import { bytesOf, joined, type Raster, viewOf } from '../../raster';
import { imageJDescription, omeDescription } from './descriptions';
import { EXTRA_SAMPLE, FIELD_TYPE, PHOTOMETRIC, SAMPLE_FORMAT, TAG, type TagName } from './tags';

type Entry = readonly [TagName, type: keyof typeof FIELD_TYPE, values: readonly number[]];

const HEADER = Uint8Array.of(0x49, 0x49, 42, 0, 8, 0, 0, 0);
const ENTRY_BYTES = 12;
const NO_UNIT = 1;

export function encode(raster: Raster, ending: string): Uint8Array {
  const { depth = 1, samples, geometry } = raster;
  const isPlain = depth === 1 && !geometry;
  const description = ending.startsWith('ome') ? omeDescription(raster) : isPlain ? '' : imageJDescription(raster);
  const pageBytes = samples.byteLength / depth;
  const entries = (page: number, pixelsAt: number): Entry[] =>
    entriesOf(raster, page === 0 ? description : '', pixelsAt + page * pageBytes, pageBytes);
  const [firstBytes, laterBytes] = [0, 1].map((page) => directory(entries(page, 0), 0, true).length);
  const pixelsAt = HEADER.length + firstBytes + (depth - 1) * laterBytes;
  const directories = Array.from({ length: depth }, (_, page) => {
    const position = HEADER.length + (page === 0 ? 0 : firstBytes + (page - 1) * laterBytes);
    return directory(entries(page, pixelsAt), position, page === depth - 1);
  });
  return joined([HEADER, ...directories, samples]);
}

/** In the order of their tags' numbers. */
function entriesOf(raster: Raster, description: string, position: number, length: number): Entry[] {
  const { width, height, channels, sampleType, samples, alpha = 'straight', geometry } = raster;
  const each = (value: number): number[] => Array(channels).fill(value);
  const entries: Entry[] = [
    ['ImageWidth', 'LONG', [width]],
    ['ImageLength', 'LONG', [height]],
    ['BitsPerSample', 'SHORT', each(8 * samples.BYTES_PER_ELEMENT)],
    ['Compression', 'SHORT', [1]],
    ['PhotometricInterpretation', 'SHORT', [channels === 1 ? PHOTOMETRIC.blackIsZero : PHOTOMETRIC.rgb]],
    ['StripOffsets', 'LONG', [position]],
    ['SamplesPerPixel', 'SHORT', [channels]],
    ['RowsPerStrip', 'LONG', [height]],
    ['StripByteCounts', 'LONG', [length]],
    ['PlanarConfiguration', 'SHORT', [1]],
    ['SampleFormat', 'SHORT', each(SAMPLE_FORMAT[sampleType.replace(/\d+/, '') as keyof typeof SAMPLE_FORMAT])],
  ];
  if (description) entries.push(['ImageDescription', 'ASCII', [...new TextEncoder().encode(description), 0]]);
  if (channels === 4) entries.push(['ExtraSamples', 'SHORT', [EXTRA_SAMPLE[alpha]]]);
  if (geometry) {
    entries.push(
      ['XResolution', 'RATIONAL', inverseOf(geometry.spacing[0])],
      ['YResolution', 'RATIONAL', inverseOf(geometry.spacing[1])],
      ['ResolutionUnit', 'SHORT', [NO_UNIT]],
    );
  }
  return entries.sort(([a], [b]) => TAG[a] - TAG[b]);
}

/** `1 / length` as two whole numbers of 32 bits. */
function inverseOf(length: number): number[] {
  const scale = 10 ** Math.floor(9 - Math.max(0, Math.log10(length)));
  return [Math.max(1, scale), Math.max(1, Math.round(length * Math.max(1, scale)))];
}

/** The entries, then the place of the next directory, and then the values that are too long for an entry. */
function directory(entries: readonly Entry[], position: number, isLast: boolean): Uint8Array {
  const table = new Uint8Array(2 + ENTRY_BYTES * entries.length + 4);
  const view = viewOf(table);
  const parts: Uint8Array[] = [table];
  let end = position + table.length;
  view.setUint16(0, entries.length, true);
  for (const [index, [name, type, values]] of entries.entries()) {
    const at = 2 + ENTRY_BYTES * index;
    const bytes = bytesOf((type === 'ASCII' ? Uint8Array : type === 'SHORT' ? Uint16Array : Uint32Array).from(values));
    view.setUint16(at, TAG[name], true);
    view.setUint16(at + 2, FIELD_TYPE[type], true);
    view.setUint32(at + 4, type === 'RATIONAL' ? values.length / 2 : values.length, true);
    if (bytes.length <= 4) table.set(bytes, at + 8);
    else {
      view.setUint32(at + 8, end, true);
      parts.push(bytes, new Uint8Array(bytes.length % 2));
      end += bytes.length + (bytes.length % 2);
    }
  }
  view.setUint32(table.length - 4, isLast ? 0 : end, true);
  return joined(parts);
}
