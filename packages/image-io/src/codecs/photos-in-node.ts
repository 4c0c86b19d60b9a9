/** PNG and JPEG in Node, through sharp. Colour profiles are ignored: a kernel gets the numbers in the file. */

import type { Channels, Sharp, SharpOptions } from 'sharp';
import { type Raster, type Samples, samplesOf } from '../raster';
import { rgbFromCmyk } from './cmyk';

/** What libjpeg complains of in files that every viewer opens. */
const HARMLESS_FAULT =
  /Invalid SOS parameters|\d+ extraneous bytes before marker|unknown JFIF revision|Unknown Adobe color transform/i;

export function decodePng(bytes: Uint8Array): Promise<Raster> {
  return decode(bytes, {});
}

export async function decodeJpeg(bytes: Uint8Array, warn?: (message: string) => void): Promise<Raster> {
  try {
    return await decode(bytes, { autoOrient: true });
  } catch (error) {
    const fault = HARMLESS_FAULT.exec(String(error))?.[0];
    if (!fault) throw error;
    warn?.(`it breaks a rule of JPEG, and was read all the same (${fault})`);
    return decode(bytes, { autoOrient: true, failOn: 'truncated' });
  }
}

/** A TIFF's page of one bit a pixel, as grey. */
export function decodeBilevelPage(bytes: Uint8Array, page: number): Promise<Raster> {
  return decode(bytes, { page });
}

/** A strip or tile of a TIFF, which is a whole JPEG or WebP file. Four channels of JPEG come as they are stored. */
export async function decodeBlock(bytes: Uint8Array): Promise<Raster> {
  const { raster, isInks } = await decodeChannels(bytes, {});
  // The library takes them for Adobe's inverted inks.
  return isInks ? { ...raster, samples: raster.samples.map((value) => 255 - value) } : raster;
}

async function decode(bytes: Uint8Array, options: SharpOptions): Promise<Raster> {
  const { raster, isInks } = await decodeChannels(bytes, options);
  return isInks ? rgbFromCmyk(raster, 255) : raster;
}

/** Gives grey, RGBA or CMYK, as a rule. */
async function decodeChannels(bytes: Uint8Array, options: SharpOptions): Promise<{ raster: Raster; isInks: boolean }> {
  const picture = await sharp(bytes, { ...options, ignoreIcc: true });
  const { channels, depth, space } = await picture.metadata();
  const deep = depth === 'ushort';
  const isInks = space === 'cmyk';
  // Left to itself, the library takes inks to RGB through a printing press's profile.
  if (isInks) picture.pipelineColourspace('cmyk').toColourspace('cmyk');
  // Two channels of JPEG have no colour space.
  else if (channels !== 2 || space !== 'srgb')
    (channels > 1 ? picture.ensureAlpha() : picture).toColourspace(colourSpace(channels === 1, deep));
  const { data, info } = await picture.raw({ depth: deep ? 'ushort' : 'uchar' }).toBuffer({ resolveWithObject: true });
  const sampleType = deep ? 'uint16' : 'uint8';
  const { width, height } = info;
  return {
    raster: { width, height, channels: info.channels, sampleType, samples: samplesOf(data, sampleType) },
    isInks,
  };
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
