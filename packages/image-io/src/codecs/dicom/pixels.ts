/** One frame's stored values, before any rescaling. PS3.5, "Encoding of Pixel, Overlay and Waveform Data". */

import dicomParser from 'dicom-parser';
import { expandPackBits } from '../../compression/run-length';
import { Refusal } from '../../errors';
import { checkLength } from '../../limits';
import { interleave, pickChannels, SAMPLE_ARRAYS, type Samples, samplesOf, swapBytes, viewOf } from '../../raster';
import { decodeJpeg } from '../jpeg';
import { DEFLATED, type Frame, IMPLICIT_LITTLE_ENDIAN, TAG } from './frames';
import { decodeLosslessJpeg } from './lossless-jpeg';

/** What follows `1.2.840.10008.1.2` in the name of each transfer syntax that is refused. */
const UNSUPPORTED: readonly (readonly [RegExp, string])[] = [
  [/^\.4\.8[01]$/, 'JPEG-LS'],
  [/^\.4\.(9[0-3]|20[1-3])$/, 'JPEG 2000'],
  [/^\.4\.10\d/, 'MPEG'],
  [/^\.4\.11\d/, 'JPEG XL'],
];

export async function readPixels(frame: Frame): Promise<Samples> {
  const { transferSyntax, width, height, channels, sampleType, photometric } = frame;
  const syntax = transferSyntax.replace(IMPLICIT_LITTLE_ENDIAN, '');
  let samples: Samples;
  if (['', '.1', '.2'].includes(syntax) || transferSyntax === DEFLATED) samples = readPlain(frame, syntax === '.2');
  else if (syntax === '.5') samples = readRle(frame, fragmentOf(frame));
  else if (syntax === '.4.57' || syntax === '.4.70')
    samples = new SAMPLE_ARRAYS[sampleType](decodeLosslessJpeg(fragmentOf(frame), width, height, channels));
  else if (syntax === '.4.50' || syntax === '.4.51') {
    const raster = await decodeJpeg(fragmentOf(frame), () => {});
    if (raster.width !== width || raster.height !== height)
      throw new Error(`its JPEG picture is ${raster.width} x ${raster.height}`);
    return pickChannels(raster, channels === 1 ? [0] : [0, 1, 2]).samples;
  } else {
    const name = UNSUPPORTED.find(([pattern]) => pattern.test(syntax))?.[1] ?? `the transfer syntax ${transferSyntax}`;
    throw new Refusal(`DICOM with ${name} is not supported; 'gdcmconv --raw' makes a file that is`);
  }
  keepStoredBits(frame, samples);
  if (photometric.startsWith('YBR')) yCbCrToRgb(samples);
  return samples;
}

/** In memory of its own. */
function readPlain({ data, index, width, height, channels, sampleType }: Frame, isBigEndian: boolean): Samples {
  const start = (data.elements[TAG.floatPixelData] ?? data.elements[TAG.pixelData]).dataOffset;
  const count = width * height * channels;
  const all = data.byteArray.subarray(start);
  if (data.uint16(TAG.bitsAllocated) === 1) {
    return Uint8Array.from(
      { length: count },
      (_, i) => (all[Math.floor((index * count + i) / 8)] >> ((index * count + i) % 8)) & 1,
    );
  }
  const size = SAMPLE_ARRAYS[sampleType].BYTES_PER_ELEMENT;
  const samples = samplesOf(
    swapBytes(all.subarray(index * count * size, (index + 1) * count * size), isBigEndian ? size : 1),
    sampleType,
  );
  if (channels === 1 || data.uint16(TAG.planarConfiguration) !== 1) return samples;
  const length = width * height;
  return interleave(
    [0, 1, 2].map((c) => ({ channels: 1, sampleType, samples: samples.subarray(c * length, (c + 1) * length) })),
  ).samples;
}

function fragmentOf({ data, index, count }: Frame): Uint8Array {
  const pixels = data.elements[TAG.pixelData];
  const fragments = pixels.fragments?.length ?? 0;
  if (count === 1 || fragments === count)
    return dicomParser.readEncapsulatedPixelDataFromFragments(data, pixels, index, fragments / count);
  const offsets = pixels.basicOffsetTable?.length
    ? pixels.basicOffsetTable
    : dicomParser.createJPEGBasicOffsetTable(data, pixels);
  return dicomParser.readEncapsulatedImageFrame(data, pixels, index, offsets);
}

/** Annex G: each byte of each channel, the highest first, is one PackBits stream. */
function readRle({ width, height, channels, sampleType }: Frame, stored: Uint8Array): Samples {
  const size = SAMPLE_ARRAYS[sampleType].BYTES_PER_ELEMENT;
  const streams = channels * size;
  const startOf = (stream: number): number =>
    stream < streams ? viewOf(stored).getUint32(4 + 4 * stream, true) : stored.length;
  const bytes = new Uint8Array(width * height * streams);
  for (let stream = 0; stream < streams; stream++) {
    const plane = expandPackBits(stored.subarray(startOf(stream), startOf(stream + 1)), width * height);
    checkLength(plane.length, width * height, 'a run-length segment');
    const place = stream - (stream % size) + (size - 1 - (stream % size));
    for (let i = 0; i < plane.length; i++) bytes[i * streams + place] = plane[i];
  }
  return samplesOf(bytes, sampleType);
}

/** A value of 12 bits in 16 may have anything in the other four, and its sign is its own highest bit. */
function keepStoredBits({ data, sampleType }: Frame, samples: Samples): void {
  const bits = data.uint16(TAG.bitsStored) ?? 0;
  if (sampleType === 'float32' || bits < 1 || bits >= 8 * samples.BYTES_PER_ELEMENT) return;
  const up = 31 - Math.max(bits - 1, data.uint16(TAG.highBit) ?? 0);
  if (sampleType.startsWith('int'))
    for (let i = 0; i < samples.length; i++) samples[i] = (samples[i] << up) >> (32 - bits);
  else for (let i = 0; i < samples.length; i++) samples[i] = (samples[i] << up) >>> (32 - bits);
}

/** PS3.3, "Photometric Interpretation", YBR_FULL. */
function yCbCrToRgb(samples: Samples): void {
  const middle = 2 ** (8 * samples.BYTES_PER_ELEMENT - 1);
  const code = (value: number): number => Math.min(2 * middle - 1, Math.max(0, Math.round(value)));
  for (let at = 0; at < samples.length; at += 3) {
    const [y, cb, cr] = [samples[at], samples[at + 1] - middle, samples[at + 2] - middle];
    samples[at] = code(y + 1.402 * cr);
    samples[at + 1] = code(y - 0.344136 * cb - 0.714136 * cr);
    samples[at + 2] = code(y + 1.772 * cb);
  }
}
