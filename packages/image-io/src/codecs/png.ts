import { Refusal } from '../errors';
import type { FileImage } from '../file-image';
import type { FileReader } from '../file-reader';
import { checkClaimedSize, checkLength, MAX_DEFLATE_RATIO } from '../limits';
import { type Raster, viewOf } from '../raster';
import { imageFromPicture } from '../raster-image';
import type { DecodeRequest } from '../request';
import { photoCodecs } from './platform';

const SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME_BYTES = 12;
const GREY = 0;
const HAS_ALPHA = 4;

export async function decode(file: FileReader, { warn }: DecodeRequest): Promise<FileImage> {
  const bytes = file.all();
  const chunks = findChunks(bytes);
  const view = viewOf(bytes);
  const [width, height, depth, colourType] = [view.getUint32(16), view.getUint32(20), bytes[24], bytes[25]];
  checkClaimedSize([width, height], (colourType === GREY ? 1 : 4) * Math.ceil(depth / 8));
  checkLength(bytes.length, (width * height * depth) / 8 / MAX_DEFLATE_RATIO, `a picture of ${width} x ${height}`);
  if (chunks.has('acTL')) warn('it is an animation, and only its first picture was read');
  const exif = chunks.get('eXIf');
  if (exif && (await import('./tiff/directory')).exifOrientation(exif) > 1)
    warn('its EXIF orientation was not applied');
  const raster = await (await photoCodecs()).decodePng(bytes);
  return imageFromPicture(colourType & HAS_ALPHA || chunks.has('tRNS') ? { ...raster, alpha: 'straight' } : raster);
}

export async function encode(raster: Raster): Promise<Uint8Array> {
  return (await photoCodecs()).encodePng(raster);
}

/** The contents of the last chunk of each name. */
function findChunks(bytes: Uint8Array): Map<string, Uint8Array> {
  const chunks = new Map<string, Uint8Array>();
  const view = viewOf(bytes);
  for (let at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= bytes.length; at += CHUNK_FRAME_BYTES + view.getUint32(at)) {
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (name === 'IEND') return chunks;
    chunks.set(name, bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  throw new Refusal(`truncated: the PNG ends after ${bytes.length} bytes, without its closing chunk`);
}
