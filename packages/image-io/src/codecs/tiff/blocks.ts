/** From a page's strips or tiles to its samples: interleaved, little-endian, and each in `sampleBytes` of its own. */

import { Refusal } from '../../errors';
import type { FileReader } from '../../file-reader';
import { checkClaimedSize, checkLength } from '../../limits';
import { aligned, samplesOf, swapBytesInPlace } from '../../raster';
import { expanderOf } from './compression';
import { isFax } from './fax';
import type { Page } from './page';
import { PHOTOMETRIC } from './tags';

interface Block {
  readonly position: number;
  /** 0 for a block that the file leaves out, which is all zeros. */
  readonly length: number;
  readonly left: number;
  readonly top: number;
  /** A tile has all its rows, even past the page's edge. The last strip may be shorter. */
  readonly rows: number;
  readonly firstChannel: number;
}

/** More than LZW, Deflate or PackBits can reach. */
const MAX_RATIO = 4096;
const BOUNDED_COMPRESSIONS = ['LZW', 'Deflate', 'PackBits', 'JPEG'];
const WITH_PREDICTOR = ['LZW', 'Deflate', 'Zstandard', 'LZMA'];
const [DIFFERENCES, FLOAT_DIFFERENCES] = [2, 3];
const REVERSED_BITS = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number.parseInt([...byte.toString(2).padStart(8, '0')].reverse().join(''), 2),
);

function blocksOf(page: Page): Block[] {
  const { tags, width, height, blockWidth, blockHeight, isTiled, shiftBytes } = page;
  const across = Math.ceil(width / blockWidth);
  const perChannel = across * Math.ceil(height / blockHeight);
  const count = perChannel * (page.isPlanar ? page.samplesPerPixel : 1);
  const offsets = tags.numbers(tags.has('TileOffsets') ? 'TileOffsets' : 'StripOffsets', count);
  const lengths = tags.numbers(tags.has('TileByteCounts') ? 'TileByteCounts' : 'StripByteCounts', count);
  if (offsets.length < count || (lengths.length < count && page.compression !== 'none')) {
    throw new Refusal(
      `page ${tags.index} is corrupt: a size of ${width} x ${height} needs at least ${count} ${isTiled ? 'tiles' : 'strips'}, and it lists ${Math.min(offsets.length, lengths.length)}`,
    );
  }
  return offsets.map((offset, index) => {
    const top = Math.floor((index % perChannel) / across) * blockHeight;
    const rows = isTiled ? blockHeight : Math.min(blockHeight, height - top);
    const isLeftOut = offset === 0 && lengths[index] === 0;
    // Writers of uncompressed files often get the lengths wrong, or give none.
    const length = page.compression === 'none' && !isLeftOut ? packedBytes(page, rows) : lengths[index];
    return {
      position: offset + shiftBytes,
      length,
      left: (index % across) * blockWidth,
      top,
      rows,
      firstChannel: Math.floor(index / perChannel),
    };
  });
}

/** Refuses a page that the file is too short for, before memory is taken for it. */
export function checkBlocks(file: FileReader, page: Page): void {
  const { width, height, blockWidth, blockHeight, compression } = page;
  if (!isFax(page)) expanderOf(page);
  checkClaimedSize([blockWidth, blockHeight], page.samplesPerPixel * page.sampleBytes);
  const what = `a picture of ${width} x ${height}`;
  for (const { position, length, rows } of blocksOf(page)) {
    checkLength(file.size, position + length, what);
    if (position > 0 && BOUNDED_COMPRESSIONS.includes(compression))
      checkLength(length, packedBytes(page, rows) / MAX_RATIO, `a block of ${what}`);
  }
}

export async function readBlocks(file: FileReader, page: Page, target: Uint8Array): Promise<void> {
  const { tags, width, samplesPerPixel, sampleBytes, bits, compression } = page;
  const blocks = blocksOf(page).filter(({ length }) => length > 0);
  const isReversed = tags.number('FillOrder', 1) === 2 && compression !== 'JPEG';
  const rowBytes = width * samplesPerPixel * sampleBytes;
  const hasFinalLayout = !page.isTiled && !page.isPlanar && bits === 8 * sampleBytes && !subsamplingOf(page);
  if (compression === 'none' && hasFinalLayout && !isReversed) {
    for (const { position, length, top } of merged(blocks))
      file.copyTo(target.subarray(top * rowBytes, top * rowBytes + length), position, 'a strip');
    if (!tags.littleEndian) swapBytesInPlace(target, sampleBytes);
    return;
  }
  const expand = expanderOf(page);
  for (const block of blocks) {
    const stored = file.slice(block.position, block.length, 'a strip or tile');
    const expanded = await expand(
      isReversed ? stored.map((byte) => REVERSED_BITS[byte]) : stored,
      packedBytes(page, page.blockHeight),
    );
    const needed = packedBytes(page, block.rows);
    checkLength(expanded.length, needed, 'a strip or tile');
    copyBlock(page, block, unpack(page, aligned(expanded.subarray(0, needed), 8), block.rows), target);
  }
}

/** Strips that follow each other in the file, as one. */
function merged(strips: readonly Block[]): Block[] {
  const runs: Block[] = [];
  for (const strip of strips) {
    const last = runs.at(-1);
    if (last && last.position + last.length === strip.position && last.top + last.rows === strip.top) {
      runs[runs.length - 1] = { ...last, length: last.length + strip.length, rows: last.rows + strip.rows };
    } else runs.push(strip);
  }
  return runs;
}

function channelsInBlock({ isPlanar, samplesPerPixel }: Page): number {
  return isPlanar ? 1 : samplesPerPixel;
}

/** How many pixels across and down share one Cb and one Cr. */
function subsamplingOf(page: Page): readonly number[] | undefined {
  if (page.photometric !== PHOTOMETRIC.yCbCr || (page.compression === 'JPEG' && !page.isPlanar)) return undefined;
  const [across = 2, down = 2] = page.tags.numbers('YCbCrSubSampling', 2);
  if (across * down === 1) return undefined;
  if (
    page.bits !== 8 ||
    page.isPlanar ||
    page.samplesPerPixel !== 3 ||
    ![across, down].every((step) => [1, 2, 4].includes(step))
  ) {
    throw new Refusal('subsampled YCbCr is not supported unless it has three interleaved channels of 8 bits');
  }
  return [across, down];
}

/** The length of some rows of a block once they are expanded. Each row starts on a byte. */
function packedBytes(page: Page, rows: number): number {
  const [across, down] = subsamplingOf(page) ?? [];
  if (across) return Math.ceil(page.blockWidth / across) * Math.ceil(rows / down) * (across * down + 2);
  return Math.ceil((page.blockWidth * channelsInBlock(page) * page.bits) / 8) * rows;
}

/** May change `bytes`. */
function unpack(page: Page, bytes: Uint8Array, rows: number): Uint8Array {
  const { tags, bits, sampleBytes, compression } = page;
  const subsampling = subsamplingOf(page);
  if (subsampling) return upsampleYCbCr(bytes, page.blockWidth, rows, subsampling);
  const channels = channelsInBlock(page);
  const rowLength = page.blockWidth * channels;
  const predictor = WITH_PREDICTOR.includes(compression) ? tags.number('Predictor', 1) : 1;
  if (
    predictor > FLOAT_DIFFERENCES ||
    (predictor > 1 && bits !== 8 * sampleBytes && !(predictor === FLOAT_DIFFERENCES && bits === 24))
  ) {
    throw new Refusal(`TIFF of ${bits} bits with predictor ${predictor} is not supported`);
  }
  let ordered = bytes;
  if (predictor === FLOAT_DIFFERENCES) ordered = undoFloatDifferences(bytes, rowLength, channels, bits / 8);
  else if (!tags.littleEndian && bits % 8 === 0 && compression !== 'LERC') swapBytesInPlace(bytes, bits / 8);
  if (predictor === DIFFERENCES) undoDifferences(bytes, rowLength, channels, sampleBytes);
  return bits === 8 * sampleBytes ? ordered : widen(page, ordered, rowLength, rows);
}

/** Each sample is stored as its difference from the one to its left. */
function undoDifferences(bytes: Uint8Array, rowLength: number, channels: number, sampleBytes: number): void {
  if (sampleBytes === 8) {
    const wide = new BigUint64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
    for (let i = 0; i < wide.length; i++) if (i % rowLength >= channels) wide[i] += wide[i - channels];
    return;
  }
  const samples = unsignedSamples(bytes, sampleBytes);
  for (let row = 0; row < samples.length; row += rowLength) {
    for (let i = row + channels; i < row + rowLength; i++) samples[i] += samples[i - channels];
  }
}

/** Adobe's Technical Note 3: a row holds all its samples' highest bytes, then the next, and so on, as differences. */
function undoFloatDifferences(bytes: Uint8Array, rowLength: number, channels: number, size: number): Uint8Array {
  undoDifferences(bytes, rowLength * size, channels, 1);
  const floats = new Uint8Array(bytes.length);
  for (let row = 0, from = 0; row < bytes.length; row += rowLength * size) {
    for (let byte = size - 1; byte >= 0; byte--) {
      for (let i = 0; i < rowLength; i++) floats[row + i * size + byte] = bytes[from++];
    }
  }
  return floats;
}

/**
 * Integers are one stream of bits, the highest first. The specification is silent on those of 24 bits: ImageMagick and
 * OpenImageIO swap their bytes in a big-endian file and then take them as such a stream, and so do we.
 */
function widen(
  { bits, sampleBytes, sampleFormat }: Page,
  bytes: Uint8Array,
  rowLength: number,
  rows: number,
): Uint8Array {
  const wide = new Uint8Array(rowLength * rows * sampleBytes);
  const samples = unsignedSamples(wide, sampleBytes);
  if (sampleFormat === 'float') {
    for (let i = 0; i < samples.length; i++)
      samples[i] = bytes[3 * i] | (bytes[3 * i + 1] << 8) | (bytes[3 * i + 2] << 16);
    return wide;
  }
  for (let row = 0, from = 0, to = 0; row < rows; row++) {
    // A double, since 31 bits and the rest of a byte do not fit an integer.
    for (let i = 0, held = 0, heldBits = 0; i < rowLength; i++) {
      for (; heldBits < bits; heldBits += 8) held = held * 256 + bytes[from++];
      heldBits -= bits;
      samples[to++] = held / (1 << heldBits);
      held &= (1 << heldBits) - 1;
    }
  }
  return wide;
}

/** Each unit of pixels is stored as all its Y, then one Cb and one Cr. */
function upsampleYCbCr(bytes: Uint8Array, width: number, rows: number, [across, down]: readonly number[]): Uint8Array {
  const [unitsInRow, lumas] = [Math.ceil(width / across), across * down];
  const pixels = new Uint8Array(3 * width * rows);
  for (let y = 0, to = 0; y < rows; y++) {
    for (let x = 0; x < width; x++) {
      const unit = (Math.floor(y / down) * unitsInRow + Math.floor(x / across)) * (lumas + 2);
      pixels[to++] = bytes[unit + (y % down) * across + (x % across)];
      pixels[to++] = bytes[unit + lumas];
      pixels[to++] = bytes[unit + lumas + 1];
    }
  }
  return pixels;
}

function copyBlock(page: Page, { left, top, rows, firstChannel }: Block, bytes: Uint8Array, target: Uint8Array): void {
  const { width, height, blockWidth, sampleBytes } = page;
  const [fromStep, toStep] = [channelsInBlock(page) * sampleBytes, page.samplesPerPixel * sampleBytes];
  const rowBytes = Math.min(blockWidth, width - left) * fromStep;
  for (let row = 0; row < Math.min(rows, height - top); row++) {
    const from = row * blockWidth * fromStep;
    const to = ((top + row) * width + left) * toStep + firstChannel * sampleBytes;
    if (fromStep === toStep) target.set(bytes.subarray(from, from + rowBytes), to);
    else {
      for (let byte = 0; byte < sampleBytes; byte++) {
        for (let i = from + byte, j = to + byte; i < from + rowBytes; i += fromStep, j += toStep) target[j] = bytes[i];
      }
    }
  }
}

function unsignedSamples(bytes: Uint8Array, sampleBytes: number): ReturnType<typeof samplesOf> {
  return samplesOf(bytes, sampleBytes === 1 ? 'uint8' : sampleBytes === 2 ? 'uint16' : 'uint32');
}
