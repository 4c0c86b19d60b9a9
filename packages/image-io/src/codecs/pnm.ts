/** Netpbm: PBM, PGM and PPM, as bytes or as text, and PAM. */

import { Refusal } from '../errors';
import type { FileImage } from '../file-image';
import type { FileReader } from '../file-reader';
import { checkClaimedSize, checkLength } from '../limits';
import { stretchCodes } from '../numbers';
import { bytesOf, concatenate, latin1, pickChannels, type Raster, type Samples, samplesOf, swapBytes } from '../raster';
import { imageFromPicture } from '../raster-image';
import type { DecodeRequest } from '../request';

interface Header {
  /** The digit after the P. */
  readonly kind: number;
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly maxCode: number;
  readonly hasAlpha: boolean;
  readonly length: number;
}

const MAX_HEADER_BYTES = 1 << 16;
const [HASH, LINE_FEED, RETURN, SPACE, ZERO] = [...'#\n\r 0'].map((character) => character.charCodeAt(0));

export function decode(file: FileReader, { warn }: DecodeRequest): FileImage {
  const bytes = file.all();
  const header = bytes[1] - ZERO === 7 ? readPamHeader(bytes) : readHeader(bytes);
  const { kind, width, height, channels, maxCode, hasAlpha } = header;
  if (!(maxCode >= 1 && maxCode <= 65535)) throw new Refusal(`its largest value, ${maxCode}, is not from 1 to 65535`);
  if (!(channels >= 1 && channels <= 4))
    throw new Refusal(`PAM of ${channels} channels is not supported; an image holds at most 4`);
  const [sampleType, sampleBytes, white] =
    maxCode > 255 ? (['uint16', 2, 65535] as const) : (['uint8', 1, 255] as const);
  checkClaimedSize([width, height], (channels === 1 ? 1 : 4) * sampleBytes);
  const count = width * height * channels;
  const rowBytes = kind === 4 ? Math.ceil(width / 8) : width * channels * (kind > 4 ? sampleBytes : 1);
  let start = header.length;
  // A header written in text mode on Windows ends in two bytes.
  if (bytes[start - 1] === RETURN && bytes[start] === LINE_FEED && bytes.length > start + rowBytes * height) start++;
  const end = start + rowBytes * height;
  checkLength(bytes.length, end, `a picture of ${width} x ${height}`);

  let samples: Samples;
  if (kind < 4)
    samples = readText(bytes, start, samplesOf(new Uint8Array(count * sampleBytes), sampleType), kind === 1);
  else if (kind === 4) {
    samples = new Uint8Array(count);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        samples[y * width + x] = (bytes[start + y * rowBytes + (x >> 3)] >> (7 - (x & 7))) & 1;
    }
  } else samples = samplesOf(swapBytes(bytes.subarray(start, end), sampleBytes), sampleType);
  if (kind >= 4 && /^\s*P[1-7]/.test(latin1(bytes.subarray(end, end + 8))))
    warn('only the first of its pictures was read');

  // In a bitmap, 1 is black.
  if (kind === 1 || kind === 4) samples = samples.map((bit) => 1 - bit);
  if (maxCode !== white) stretchCodes(samples, maxCode, white);
  return imageFromPicture({
    width,
    height,
    channels,
    sampleType,
    samples,
    ...(hasAlpha ? { alpha: 'straight' } : { isData: channels === 2 }),
  });
}

function readHeader(bytes: Uint8Array): Header {
  const kind = bytes[1] - ZERO;
  const isBitmap = kind === 1 || kind === 4;
  const numbers = new Float64Array(isBitmap ? 2 : 3);
  const end = readNumbers(bytes.subarray(0, MAX_HEADER_BYTES), 2, numbers, false, 'its header');
  const [width, height, maxCode = 1] = numbers;
  return { kind, width, height, maxCode, channels: kind % 3 === 0 ? 3 : 1, hasAlpha: false, length: end + 1 };
}

function readPamHeader(bytes: Uint8Array): Header {
  const text = latin1(bytes.subarray(0, MAX_HEADER_BYTES));
  const end = /^ENDHDR\r?\n/m.exec(text);
  if (!end) throw new Refusal('truncated: its header has no ENDHDR');
  const field = (name: string): string =>
    new RegExp(`^${name}[ \\t]+(\\S+)`, 'm').exec(text.slice(0, end.index))?.[1] ?? '';
  const [width, height, channels, maxCode] = ['WIDTH', 'HEIGHT', 'DEPTH', 'MAXVAL'].map((name) => Number(field(name)));
  if (field('TUPLTYPE').startsWith('CMYK')) throw new Refusal('PAM of CMYK is not supported');
  return {
    kind: 7,
    width,
    height,
    channels,
    maxCode,
    hasAlpha: field('TUPLTYPE').endsWith('_ALPHA'),
    length: end.index + end[0].length,
  };
}

function readText(bytes: Uint8Array, start: number, samples: Samples, singleDigits: boolean): Samples {
  readNumbers(bytes, start, samples, singleDigits, 'its list of values');
  return samples;
}

/** Fills `target` with decimal numbers, past white space and comments, and gives the place after the last. */
function readNumbers(
  bytes: Uint8Array,
  start: number,
  target: Samples | Float64Array,
  singleDigits: boolean,
  what: string,
): number {
  const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;
  let at = start;
  for (let i = 0; i < target.length; i++) {
    for (let inComment = false; at < bytes.length && (inComment || bytes[at] <= SPACE || bytes[at] === HASH); at++) {
      inComment = bytes[at] === HASH || (inComment && bytes[at] !== LINE_FEED && bytes[at] !== RETURN);
    }
    if (at >= bytes.length) throw new Refusal(`truncated: ${what} ends after ${i} of ${target.length} numbers`);
    if (!isDigit(bytes[at])) throw new Refusal(`${what} has something other than a number at byte ${at}`);
    let value = 0;
    do value = 10 * value + bytes[at++] - ZERO;
    while (!singleDigits && isDigit(bytes[at]));
    target[i] = value;
  }
  return at;
}

export function encode(given: Raster, ending: string): Uint8Array {
  if (ending === 'pgm' && given.channels > 1)
    throw new Refusal('PGM holds only grey; use .ppm, or convert to one channel');
  const { width, height, channels, samples } =
    ending === 'ppm' && given.channels === 1 ? pickChannels(given, [0, 0, 0]) : given;
  const maxCode = 256 ** samples.BYTES_PER_ELEMENT - 1;
  const tuple = channels === 1 ? 'GRAYSCALE' : channels === 3 ? 'RGB' : 'RGB_ALPHA';
  const header =
    ending === 'pam'
      ? `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH ${channels}\nMAXVAL ${maxCode}\nTUPLTYPE ${tuple}\nENDHDR\n`
      : `P${channels === 1 ? 5 : 6}\n${width} ${height}\n${maxCode}\n`;
  return concatenate(new TextEncoder().encode(header), swapBytes(bytesOf(samples), samples.BYTES_PER_ELEMENT));
}
