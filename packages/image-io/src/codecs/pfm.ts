/** The portable float map: a text header whose scale gives the byte order by its sign, then rows from the bottom up. */

import { Refusal } from '../errors';
import type { FileImage } from '../file-image';
import type { FileReader } from '../file-reader';
import { checkClaimedSize, checkLength } from '../limits';
import { concatenate, latin1, orient, type Raster, samplesOf, swapBytes } from '../raster';
import { imageFromPicture } from '../raster-image';

const HEADER = /^P([Ff])\s+(?:#.*[\r\n]\s*)*(\d+)\s+(\d+)\s+([-+]?[\d.]+(?:e[-+]?\d+)?)(\s)/i;
const BOTTOM_UP = 4;

export function decode(file: FileReader): FileImage {
  const bytes = file.all();
  const header = HEADER.exec(latin1(bytes.subarray(0, 1024)));
  if (!header) throw new Refusal('its header is truncated, or is not "PF" or "Pf", a width, a height and a scale');
  const [width, height, scale] = header.slice(2, 5).map(Number);
  const channels = header[1] === 'F' ? 3 : 1;
  checkClaimedSize([width, height], channels === 1 ? 4 : 16);
  const length = width * height * channels * 4;
  let start = header[0].length;
  checkLength(bytes.length, start + length, `a picture of ${width} x ${height}`);
  if (header[5] === '\r' && bytes[start] === 10 && bytes.length > start + length) start++;
  const body = bytes.subarray(start, start + length);
  const samples = samplesOf(scale < 0 ? body : swapBytes(body, 4), 'float32');
  return imageFromPicture(orient({ width, height, channels, sampleType: 'float32', samples }, BOTTOM_UP));
}

export function encode(raster: Raster): Uint8Array {
  const header = `${raster.channels === 1 ? 'Pf' : 'PF'}\n${raster.width} ${raster.height}\n-1.0\n`;
  return concatenate(new TextEncoder().encode(header), orient(raster, BOTTOM_UP).samples);
}
