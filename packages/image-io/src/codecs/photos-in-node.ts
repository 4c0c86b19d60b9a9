/** PNG and JPEG in Node, through sharp. Colour profiles are ignored: a kernel gets the numbers in the file. */

import sharp, { type Channels, type Sharp } from 'sharp';
import { type Raster, samplesOf } from '../raster';

export function decodePng(bytes: Uint8Array): Promise<Raster> {
  return decode(bytes, false);
}

export function decodeJpeg(bytes: Uint8Array): Promise<Raster> {
  return decode(bytes, true);
}

async function decode(bytes: Uint8Array, upright: boolean): Promise<Raster> {
  const picture = sharp(bytes, { ignoreIcc: true, limitInputPixels: false, autoOrient: upright });
  const { channels, depth } = await picture.metadata();
  const deep = depth === 'ushort';
  const { data, info } = await (channels === 1 ? picture : picture.ensureAlpha())
    .toColourspace(colourSpace(channels === 1, deep))
    .raw({ depth: deep ? 'ushort' : 'uchar' })
    .toBuffer({ resolveWithObject: true });
  const sampleType = deep ? 'uint16' : 'uint8';
  const { width, height } = info;
  return { width, height, channels: info.channels, sampleType, samples: samplesOf(data, sampleType) };
}

export function encodePng(raster: Raster): Promise<Uint8Array> {
  // Higher levels take several times as long for a tenth less.
  return open(raster).png({ compressionLevel: 2, adaptiveFiltering: true }).toBuffer();
}

export function encodeJpeg(raster: Raster, quality: number): Promise<Uint8Array> {
  return open(raster).jpeg({ quality, chromaSubsampling: '4:4:4' }).toBuffer();
}

function open({ width, height, channels, sampleType, samples }: Raster): Sharp {
  const raw = { width, height, channels: channels as Channels };
  return sharp(samples, { raw, limitInputPixels: false }).toColourspace(
    colourSpace(channels === 1, sampleType === 'uint16'),
  );
}

function colourSpace(grey: boolean, deep: boolean): string {
  if (deep) return grey ? 'grey16' : 'rgb16';
  return grey ? 'b-w' : 'srgb';
}
