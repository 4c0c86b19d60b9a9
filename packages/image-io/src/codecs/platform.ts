/** The two libraries behind PNG and JPEG: native code in Node and Deno, and the browser's own decoder and a small script in a page. */

import type { Raster } from '../raster';

interface PhotoCodecs {
  decodePng(bytes: Uint8Array): Promise<Raster>;
  decodeJpeg(bytes: Uint8Array, warn?: (message: string) => void): Promise<Raster>;
  /** One strip or tile of a TIFF, as JPEG or WebP. */
  decodeBlock(bytes: Uint8Array): Promise<Raster>;
  encodePng(raster: Raster): Promise<Uint8Array>;
  encodeJpeg(raster: Raster, quality: number): Promise<Uint8Array>;
}

export function isNode(): boolean {
  return Boolean(globalThis.process?.versions?.node);
}

export function photoCodecs(): Promise<PhotoCodecs> {
  return isNode() ? import('./photos-in-node') : import('./photos-in-browser');
}
