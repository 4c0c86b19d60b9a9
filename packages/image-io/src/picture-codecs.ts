import type { RasterCodec, SampleType } from './raster';

interface PictureType {
  readonly load: () => Promise<RasterCodec>;
  /** The number types that it stores, the widest last. */
  readonly sampleTypes: readonly SampleType[];
  readonly alpha: boolean;
}

/** The files that hold one 2D picture. A codec and its library load when first used. */
export const PICTURE_TYPES = {
  PNG: { load: () => import('./codecs/png'), sampleTypes: ['uint8', 'uint16'], alpha: true },
  JPEG: { load: () => import('./codecs/jpeg'), sampleTypes: ['uint8'], alpha: false },
  TIFF: {
    load: () => import('./codecs/tiff'),
    sampleTypes: ['uint8', 'uint16', 'uint32', 'int8', 'int16', 'int32', 'float32'],
    alpha: true,
  },
  PFM: { load: () => import('./codecs/pfm'), sampleTypes: ['float32'], alpha: false },
  OpenEXR: { load: () => import('./codecs/exr'), sampleTypes: ['float32'], alpha: true },
} as const satisfies Record<string, PictureType>;
