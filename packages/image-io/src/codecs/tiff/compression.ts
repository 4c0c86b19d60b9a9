/** Expanding one strip or tile. */

import { inflate } from '../../compression/deflate';
import { expandLzw } from '../../compression/lzw';
import { expandPackBits } from '../../compression/run-length';
import { Refusal } from '../../errors';
import { bytesOf, concatenate, pickChannels } from '../../raster';
import { isNode, photoCodecs } from '../platform';
import type { Page } from './page';
import { PHOTOMETRIC } from './tags';

/** Gives at most `capacity` bytes, in memory of their own. */
type Expander = (stored: Uint8Array, capacity: number) => Uint8Array | Promise<Uint8Array>;

/** Adobe's JPEG segment that says that the channels are stored as they are, and not as YCbCr. */
const UNTRANSFORMED = Uint8Array.of(0xff, 0xee, 0, 14, ...new TextEncoder().encode('Adobe'), 0, 100, 0, 0, 0, 0, 0);

/** Refuses a compression that is not supported. */
export function expanderOf(page: Page): Expander {
  switch (page.compression) {
    case 'none':
      return (stored) => new Uint8Array(stored);
    case 'LZW':
      return expandLzw;
    case 'Deflate':
      return inflate;
    case 'PackBits':
      return expandPackBits;
    case 'Zstandard':
      return expandZstandard;
    case 'LZMA':
      return async (stored, capacity) => (await import('../../compression/xz')).expandXz(stored, capacity);
    case 'LERC':
      return (stored, capacity) => expandLerc(page, stored, capacity);
    case 'JPEG':
    case 'WebP': {
      const channels = page.isPlanar ? 1 : page.samplesPerPixel;
      // A browser's canvas would multiply the first three channels by the fourth.
      if (page.bits === 8 && channels <= (isNode() ? 4 : 3) && (channels !== 2 || isNode()))
        return (stored) => expandPicture(page, stored, channels);
      throw new Refusal(
        `TIFF with ${page.compression} compression of ${channels} channels of ${page.bits} bits is not supported here`,
      );
    }
    default: {
      const where = page.compression === 'CCITT' ? ' in a browser' : '';
      throw new Refusal(`TIFF with ${page.compression} compression is not supported${where}`);
    }
  }
}

async function expandZstandard(stored: Uint8Array, capacity: number): Promise<Uint8Array> {
  return (await import('../../compression/zstandard')).expandZstandard(stored, capacity);
}

async function expandLerc({ tags, sampleFormat }: Page, stored: Uint8Array, capacity: number): Promise<Uint8Array> {
  const { default: lerc } = await import('lerc');
  // LERC may itself be compressed, and is at worst a little longer than its samples.
  const expand = [undefined, inflate, expandZstandard][tags.numbers('LercParameters', 2)[1] ?? 0];
  const blob = new Uint8Array(expand ? await expand(stored, 2 * capacity + 1024) : stored);
  const { pixels, mask } = lerc.decode(blob.buffer, { returnPixelInterleavedDims: true });
  const [samples] = pixels;
  if (mask && sampleFormat !== 'float')
    throw new Refusal('TIFF with LERC compression and a mask of valid pixels is not supported');
  for (let i = 0; mask && i < samples.length; i++) {
    if (!mask[Math.floor(i / (samples.length / mask.length))]) samples[i] = Number.NaN;
  }
  return bytesOf(samples);
}

async function expandPicture(page: Page, stored: Uint8Array, channels: number): Promise<Uint8Array> {
  const raster = await (await photoCodecs()).decodeBlock(
    page.compression === 'JPEG' ? wholeJpeg(page, stored) : stored,
  );
  if (raster.width !== page.blockWidth)
    throw new Error(`a block is ${raster.width} pixels wide, not ${page.blockWidth}`);
  return bytesOf(pickChannels(raster, [0, 1, 2, 3].slice(0, channels)).samples);
}

/** A block may leave its tables to the page, and it is the page that says whether the colours are YCbCr. */
function wholeJpeg({ tags, photometric }: Page, stored: Uint8Array): Uint8Array {
  const colours = photometric === PHOTOMETRIC.yCbCr ? new Uint8Array(0) : UNTRANSFORMED;
  return concatenate(stored.subarray(0, 2), colours, tags.bytes('JPEGTables').subarray(2, -2), stored.subarray(2));
}
