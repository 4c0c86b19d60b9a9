/** PNG and JPEG in a page. A canvas would cut PNG to 8 bits and premultiply it, so only JPEG goes through one. */

import { type DecodedPng, decode, encode } from 'fast-png';
import { Refusal } from '../errors';
import { bytesOf, pickChannels, type Raster, type Samples } from '../raster';

export async function decodePng(bytes: Uint8Array): Promise<Raster> {
  const [bitDepth, interlaced] = [bytes[24], bytes[28] === 1];
  if (interlaced && bitDepth < 8) throw new Refusal('interlaced PNG of fewer than 8 bits is supported in Node only');
  const png = decode(bytes, { checkCrc: true });
  const { width, height, channels, depth, palette, transparency } = png;
  const codes = depth < 8 ? unpackBits(png) : (png.data as Samples);
  if (palette) {
    const samples = new Uint8Array(4 * codes.length).fill(255);
    for (let i = 0; i < codes.length; i++) samples.set(palette[codes[i]], 4 * i);
    return { width, height, channels: 4, sampleType: 'uint8', samples };
  }
  const samples = depth < 8 ? codes.map((code) => (code * 255) / (2 ** depth - 1)) : codes;
  const raster: Raster = { width, height, channels, sampleType: depth === 16 ? 'uint16' : 'uint8', samples };
  if (!transparency) return raster;

  const opaque = { constant: depth === 16 ? 65535 : 255 };
  const keyed = pickChannels(raster, channels === 1 ? [0, 0, 0, opaque] : [0, 1, 2, opaque]);
  for (let i = 0; i < width * height; i++) {
    if (transparency.every((code, c) => codes[i * channels + c] === code)) keyed.samples[4 * i + 3] = 0;
  }
  return keyed;
}

/** One byte for each 1, 2 or 4-bit code. Rows start on a byte, with the first code in its high bits. */
function unpackBits({ width, height, depth, data }: DecodedPng): Uint8Array {
  const rowBytes = Math.ceil((width * depth) / 8);
  const codes = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      codes[y * width + x] = (data[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
    }
  }
  return codes;
}

export async function encodePng({ width, height, channels, samples }: Raster): Promise<Uint8Array> {
  const data = samples as Uint8Array | Uint16Array;
  return encode({ width, height, channels, data, depth: data instanceof Uint16Array ? 16 : 8 });
}

export async function decodeJpeg(bytes: Uint8Array): Promise<Raster> {
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]), { colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  const context = canvasContext(width, height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const samples = bytesOf(context.getImageData(0, 0, width, height).data);
  return { width, height, channels: 4, sampleType: 'uint8', samples };
}

export const decodeBlock = decodeJpeg;

export async function encodeJpeg(raster: Raster, quality: number): Promise<Uint8Array> {
  const { width, height, channels } = raster;
  const { samples } = pickChannels(raster, [...(channels === 1 ? [0, 0, 0] : [0, 1, 2]), { constant: 255 }]);
  const context = canvasContext(width, height);
  context.putImageData(new ImageData(new Uint8ClampedArray(samples.buffer as ArrayBuffer), width, height), 0, 0);
  const blob = await context.canvas.convertToBlob({ type: 'image/jpeg', quality: quality / 100 });
  return new Uint8Array(await blob.arrayBuffer());
}

function canvasContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error(`the browser gives no canvas of ${width} x ${height}`);
  return context;
}
