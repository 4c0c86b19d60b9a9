import { fromArrayBuffer, type GeoTIFFImage, getDecoder, type Pool } from 'geotiff';
import { Refusal } from '../errors';
import { checkClaimedSize, checkLength } from '../limits';
import {
  concatenate,
  orient,
  type Pixels,
  type Raster,
  SAMPLE_ARRAYS,
  type Samples,
  type SampleType,
  samplesOf,
  swapBytes,
  viewOf,
} from '../raster';

const SAMPLE_FORMATS = ['', 'uint', 'int', 'float'];
const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE] = [0, 1, 2, 3];
const UNCOMPRESSED = 1;
/** None, LZW, Deflate under both its numbers, and PackBits. */
const PLAIN_COMPRESSIONS = [UNCOMPRESSED, 5, 8, 32946, 32773];
/** More than LZW, DEFLATE, PackBits or JPEG can reach. Zstandard can, on a blank picture. */
const MAX_RATIO = 4096;
const ZSTANDARD = 50000;

/** Reads the first picture of the file. */
export async function decode(bytes: Uint8Array): Promise<Raster> {
  const image = await (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();
  const [width, height, channels] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
  if (channels > 4) throw new Refusal(`it has ${channels} channels, and an image holds at most 4`);
  const bits = image.getBitsPerSample();
  checkClaimedSize([width, height], (channels === 1 ? 1 : 4) * Math.ceil(bits / 8));
  await checkBlocks(image, bytes.length, (width * height * channels * bits) / 8);
  const pixels = await readPixels(image);
  return orient({ width, height, ...pixels }, Number((await image.fileDirectory.loadValue('Orientation')) ?? 1));
}

async function checkBlocks(image: GeoTIFFImage, fileBytes: number, pixelBytes: number): Promise<void> {
  const tags = image.fileDirectory;
  const compression = tags.getValue('Compression') ?? UNCOMPRESSED;
  if (compression !== ZSTANDARD) {
    const needed = compression === UNCOMPRESSED ? pixelBytes : pixelBytes / MAX_RATIO;
    checkLength(fileBytes, needed, `a picture of ${image.getWidth()} x ${image.getHeight()}`);
  }
  if (image.isTiled) checkClaimedSize([image.getTileWidth(), image.getTileHeight()], image.getBytesPerPixel());
  const offsets = (await tags.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets')) ?? [];
  const lengths = (await tags.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [];
  for (let i = 0; i < offsets.length; i++)
    checkLength(fileBytes, Number(offsets[i]) + Number(lengths[i]), 'its pixel data');
}

async function readPixels(image: GeoTIFFImage): Promise<Pixels> {
  const photometric = image.fileDirectory.getValue('PhotometricInterpretation') ?? BLACK_IS_ZERO;
  const [channels, bits, kind] = [
    image.getSamplesPerPixel(),
    image.getBitsPerSample(),
    SAMPLE_FORMATS[image.getSampleFormat()],
  ];
  if (photometric >= PALETTE) {
    if (bits > 8) throw new Refusal(`TIFF of ${bits} bits a sample is supported for grey and RGB only`);
    return { channels: 3, sampleType: 'uint8', samples: new Uint8Array(await image.readRGB({ interleave: true })) };
  }
  const pool = image.littleEndian ? null : bigEndianDecoders(bits / 8);
  const read = (await copyBlocks(image, `${kind}${bits}`)) ?? (await image.readRasters({ interleave: true, pool }));
  // The library widens halves, and gives doubles as they are.
  if (kind === 'float')
    return { channels, sampleType: 'float32', samples: bits === 64 ? new Float32Array(read) : (read as Samples) };
  const storedBits = 8 * read.BYTES_PER_ELEMENT;
  const samples = read as Samples;
  if (kind === 'uint' && bits < storedBits) {
    const scale = (2 ** storedBits - 1) / (2 ** bits - 1);
    for (let i = 0; i < samples.length; i++) samples[i] = Math.round(samples[i] * scale);
  }
  if (photometric === WHITE_IS_ZERO) for (let i = 0; i < samples.length; i += channels) samples[i] = ~samples[i];
  const sampleType = `${kind}${storedBits}`;
  if (!(sampleType in SAMPLE_ARRAYS))
    throw new Refusal(`TIFF samples of ${bits} bits in this format are not supported`);
  return { channels, sampleType: sampleType as SampleType, samples };
}

/** Where the blocks already hold interleaved little-endian numbers, copying rows beats the library's reading of each sample. */
async function copyBlocks(image: GeoTIFFImage, type: string): Promise<Samples | undefined> {
  const tags = image.fileDirectory;
  const compression = tags.getValue('Compression') ?? UNCOMPRESSED;
  const plain = image.littleEndian && image.planarConfiguration === 1 && PLAIN_COMPRESSIONS.includes(compression);
  if (!plain || !(type in SAMPLE_ARRAYS) || type === 'float16') return undefined;
  const [width, height, pixelBytes] = [image.getWidth(), image.getHeight(), image.getBytesPerPixel()];
  const [tileWidth, tileHeight] = [image.getTileWidth(), image.getTileHeight()];
  checkClaimedSize([tileWidth, tileHeight], 1);
  const bitsPerSample = Array(image.getSamplesPerPixel()).fill(image.getBitsPerSample());
  const predictor = (await tags.loadValue('Predictor')) || 1;
  const decoder = await getDecoder(compression, {
    tileWidth,
    tileHeight,
    planarConfiguration: 1,
    bitsPerSample,
    predictor,
  });
  const pixels = new Uint8Array(width * height * pixelBytes);
  for (let top = 0; top < height; top += tileHeight) {
    for (let left = 0; left < width; left += tileWidth) {
      const block = new Uint8Array((await image.getTileOrStrip(left / tileWidth, top / tileHeight, 0, decoder)).data);
      const rowBytes = Math.min(tileWidth, width - left) * pixelBytes;
      for (let y = top, from = 0; y < Math.min(top + tileHeight, height); y++, from += tileWidth * pixelBytes) {
        checkLength(block.length, from + rowBytes, 'a strip or tile');
        pixels.set(block.subarray(from, from + rowBytes), (y * width + left) * pixelBytes);
      }
    }
  }
  return samplesOf(pixels, type as SampleType);
}

/** The library undoes both predictors as if every file were little-endian, so swap the bytes round that step. */
function bigEndianDecoders(sampleBytes: number): Pool {
  const [NONE, DIFFERENCES] = [1, 2];
  const swap = (block: ArrayBufferLike): ArrayBuffer => swapBytes(new Uint8Array(block), sampleBytes).buffer;
  const bindParameters: Pool['bindParameters'] = (compression, parameters) => ({
    async decode(block) {
      const expanded = await (await getDecoder(compression, { ...parameters, predictor: NONE })).decode(block);
      if (parameters.predictor === NONE) return expanded;
      const predictor = await getDecoder(UNCOMPRESSED, parameters);
      return swap(await predictor.decode(parameters.predictor === DIFFERENCES ? swap(expanded) : expanded));
    },
  });
  return { bindParameters } as Pool;
}

const [SHORT, LONG] = [3, 4];
const HEADER_BYTES = 256;

/** Writes one uncompressed strip. (The reading library's writer is for 8-bit maps.) */
export function encode({ width, height, channels, sampleType, samples }: Raster): Uint8Array {
  const each = (value: number): number[] => Array(channels).fill(value);
  const entries: [tag: number, type: number, values: number[]][] = [
    [256, LONG, [width]],
    [257, LONG, [height]],
    [258, SHORT, each(8 * samples.BYTES_PER_ELEMENT)],
    [259, SHORT, [UNCOMPRESSED]],
    [262, SHORT, [channels === 1 ? BLACK_IS_ZERO : RGB]],
    [273, LONG, [HEADER_BYTES]], // StripOffsets
    [277, SHORT, [channels]],
    [278, LONG, [height]], // RowsPerStrip
    [279, LONG, [samples.byteLength]], // StripByteCounts
    [284, SHORT, [1]], // PlanarConfiguration: interleaved
  ];
  if (channels === 4) entries.push([338, SHORT, [2]]); // ExtraSamples: alpha, not premultiplied
  entries.push([339, SHORT, each(SAMPLE_FORMATS.indexOf(sampleType.replace(/\d+/, '')))]);

  const header = new Uint8Array(HEADER_BYTES);
  const view = viewOf(header);
  header.set([0x49, 0x49, 42, 0, 8, 0, 0, 0, entries.length]);
  let overflow = 10 + 12 * entries.length + 4;
  entries.forEach(([tag, type, values], index) => {
    const at = 10 + 12 * index;
    view.setUint16(at, tag, true);
    view.setUint16(at + 2, type, true);
    view.setUint32(at + 4, values.length, true);
    view.setUint32(at + 8, values.length === 1 ? values[0] : overflow, true);
    for (const value of values.length === 1 ? [] : values) {
      view.setUint16(overflow, value, true);
      overflow += 2;
    }
  });
  return concatenate(header, samples);
}
