/** PNG and JPEG in Node, through sharp. Colour profiles are ignored: a kernel gets the numbers in the file. */

import type { Channels, Sharp, SharpOptions } from 'sharp';
import { type Raster, type Samples, samplesOf } from '../raster';

export function decodePng(bytes: Uint8Array): Promise<Raster> {
  return decode(bytes, false);
}

export function decodeJpeg(bytes: Uint8Array): Promise<Raster> {
  return decode(bytes, true);
}

async function decode(bytes: Uint8Array, upright: boolean): Promise<Raster> {
  const picture = await sharp(bytes, { ignoreIcc: true, autoOrient: upright });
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

export async function encodePng(raster: Raster): Promise<Uint8Array> {
  // Higher levels take several times as long for a tenth less.
  return (await open(raster)).png({ compressionLevel: 2, adaptiveFiltering: true }).toBuffer();
}

export async function encodeJpeg(raster: Raster, quality: number): Promise<Uint8Array> {
  return (await open(raster)).jpeg({ quality, chromaSubsampling: '4:4:4' }).toBuffer();
}

async function open({ width, height, channels, sampleType, samples }: Raster): Promise<Sharp> {
  const raw = { width, height, channels: channels as Channels };
  return (await sharp(samples, { raw })).toColourspace(colourSpace(channels === 1, sampleType === 'uint16'));
}

/** A bundler for the browser makes the package empty, which a static import of its default would not survive. */
async function sharp(input: Samples, options: SharpOptions): Promise<Sharp> {
  return (await import('sharp')).default(input, { ...options, limitInputPixels: false });
}

function colourSpace(grey: boolean, deep: boolean): string {
  if (deep) return grey ? 'grey16' : 'rgb16';
  return grey ? 'b-w' : 'srgb';
}
