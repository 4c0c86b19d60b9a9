import { Refusal } from '../errors';
import type { FileImage } from '../file-image';
import type { FileReader } from '../file-reader';
import { checkClaimedSize, checkLength } from '../limits';
import { pickChannels, type Raster, viewOf } from '../raster';
import { imageFromPicture } from '../raster-image';
import type { DecodeRequest } from '../request';
import { photoCodecs } from './platform';

const QUALITY = 92;
const MAX_SIDE = 65500;
const MARKER = 0xff;
const END_OF_IMAGE = 0xd9;
/** Not every decoder has arithmetic coding. */
const ARITHMETIC_FRAMES = [0xc9, 0xca];
/** Baseline, extended and progressive. */
const SUPPORTED_FRAMES = [0xc0, 0xc1, 0xc2, ...ARITHMETIC_FRAMES];
const NOT_FRAMES = [0xc4, 0xc8, 0xcc];

export async function decode(file: FileReader, { warn }: DecodeRequest): Promise<FileImage> {
  return imageFromPicture(await decodeJpeg(file.all(), warn));
}

export async function decodeJpeg(bytes: Uint8Array, warn: (message: string) => void): Promise<Raster> {
  const frame = findFrame(bytes);
  if (!SUPPORTED_FRAMES.includes(bytes[frame + 1]))
    throw new Refusal('lossless and hierarchical JPEG are not supported');
  const view = viewOf(bytes);
  const [precision, height, width] = [bytes[frame + 4], view.getUint16(frame + 5), view.getUint16(frame + 7)];
  const grey = bytes[frame + 9] === 1;
  if (precision !== 8) throw new Refusal(`JPEG of ${precision} bits a sample is not supported`);
  checkClaimedSize([width, height], grey ? 1 : 4);
  // Every 8 x 8 block costs at least one bit.
  checkLength(bytes.length, (width * height) / 64 / 8, `a picture of ${width} x ${height}`);
  // Decoders paint what is missing grey.
  if (bytes.findLastIndex((byte, at) => byte === END_OF_IMAGE && bytes[at - 1] === MARKER) < frame) {
    throw new Refusal(`truncated: the JPEG ends after ${bytes.length} bytes, without its end marker`);
  }
  const raster = await (await photoCodecs()).decodeJpeg(bytes, warn).catch((cause) => {
    throw ARITHMETIC_FRAMES.includes(bytes[frame + 1])
      ? new Refusal('arithmetic-coded JPEG is not supported here', { cause })
      : cause;
  });
  return grey && raster.channels > 1 ? pickChannels(raster, [0]) : raster;
}

export async function encode(raster: Raster): Promise<Uint8Array> {
  if (Math.max(raster.width, raster.height) > MAX_SIDE)
    throw new Refusal(`JPEG holds at most ${MAX_SIDE} pixels a side`);
  return (await photoCodecs()).encodeJpeg(raster, QUALITY);
}

/** Where the start-of-frame segment is, past any thumbnail. */
function findFrame(bytes: Uint8Array): number {
  let at = 2;
  while (at + 10 <= bytes.length) {
    const code = bytes[at + 1];
    if (bytes[at] !== MARKER || code === MARKER) at++;
    else if (code >> 4 === 0xc && !NOT_FRAMES.includes(code)) return at;
    else at += 2 + viewOf(bytes).getUint16(at + 2);
  }
  throw new Refusal(`truncated: the JPEG ends after ${bytes.length} bytes, before its picture starts`);
}
