import { Refusal } from '../errors';
import { checkClaimedSize, checkLength, MAX_DEFLATE_RATIO } from '../limits';
import { type Raster, viewOf } from '../raster';
import { photoCodecs } from './platform';

const SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME_BYTES = 12;
const IEND = 0x49454e44;
const GREY = 0;

export async function decode(bytes: Uint8Array): Promise<Raster> {
  checkChunks(bytes);
  const view = viewOf(bytes);
  const [width, height, depth, colourType] = [view.getUint32(16), view.getUint32(20), bytes[24], bytes[25]];
  checkClaimedSize([width, height], (colourType === GREY ? 1 : 4) * Math.ceil(depth / 8));
  checkLength(bytes.length, (width * height * depth) / 8 / MAX_DEFLATE_RATIO, `a picture of ${width} x ${height}`);
  return (await photoCodecs()).decodePng(bytes);
}

export async function encode(raster: Raster): Promise<Uint8Array> {
  return (await photoCodecs()).encodePng(raster);
}

function checkChunks(bytes: Uint8Array): void {
  const view = viewOf(bytes);
  for (let at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= bytes.length; at += CHUNK_FRAME_BYTES + view.getUint32(at)) {
    if (view.getUint32(at + 4) === IEND) return;
  }
  throw new Refusal(`truncated: the PNG ends after ${bytes.length} bytes, without its closing chunk`);
}
