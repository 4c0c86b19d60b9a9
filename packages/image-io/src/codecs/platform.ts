/** The two libraries behind PNG and JPEG: native code in Node, and the browser's own decoder and a small script in a page. */

import type { Raster } from '../raster';

interface PhotoCodecs {
  decodePng(bytes: Uint8Array): Promise<Raster>;
  decodeJpeg(bytes: Uint8Array): Promise<Raster>;
  encodePng(raster: Raster): Promise<Uint8Array>;
  encodeJpeg(raster: Raster, quality: number): Promise<Uint8Array>;
}

export function photoCodecs(): Promise<PhotoCodecs> {
  return typeof OffscreenCanvas === 'undefined' ? import('./photos-in-node') : import('./photos-in-browser');
}
