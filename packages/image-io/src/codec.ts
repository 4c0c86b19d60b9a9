/** What the codecs of pictures and volumes have in common. A codec and its library load when first used. */

import type { FileImage } from './file-image';
import type { FileReader } from './file-reader';
import type { Raster, SampleType } from './raster';
import type { DecodeRequest } from './request';

interface Codec {
  decode(file: FileReader, request: DecodeRequest): FileImage | Promise<FileImage>;
  /** `ending` is that of the file's name, such as `nii.gz`. */
  encode(raster: Raster, ending: string): Uint8Array | Promise<Uint8Array>;
}

interface RasterType {
  readonly load: () => Promise<Codec>;
  /** The number types that it stores, the widest last. */
  readonly sampleTypes: readonly SampleType[];
  /** The kinds of alpha that it can hold. `unstated` is a fourth channel, with no word on what it means. */
  readonly alpha: 'none' | 'straight' | 'premultiplied' | 'either' | 'unstated';
  /** Whether it holds slices, with their spacing. */
  readonly volumes?: boolean;
}

const EVERY_TYPE = ['uint8', 'uint16', 'uint32', 'int8', 'int16', 'int32', 'float32'] as const;

const TYPES = {
  PNG: { load: () => import('./codecs/png'), sampleTypes: ['uint8', 'uint16'], alpha: 'straight' },
  JPEG: { load: () => import('./codecs/jpeg'), sampleTypes: ['uint8'], alpha: 'none' },
  PNM: { load: () => import('./codecs/pnm'), sampleTypes: ['uint8', 'uint16'], alpha: 'none' },
  PAM: { load: () => import('./codecs/pnm'), sampleTypes: ['uint8', 'uint16'], alpha: 'straight' },
  PFM: { load: () => import('./codecs/pfm'), sampleTypes: ['float32'], alpha: 'none' },
  OpenEXR: { load: () => import('./codecs/exr'), sampleTypes: ['float32'], alpha: 'premultiplied' },
  TIFF: { load: () => import('./codecs/tiff'), sampleTypes: EVERY_TYPE, alpha: 'either', volumes: true },
  NIfTI: { load: () => import('./codecs/nifti'), sampleTypes: EVERY_TYPE, alpha: 'unstated', volumes: true },
  NRRD: { load: () => import('./codecs/nrrd'), sampleTypes: EVERY_TYPE, alpha: 'unstated', volumes: true },
} as const;

export type RasterFileType = keyof typeof TYPES;
export const RASTER_TYPES: Readonly<Record<RasterFileType, RasterType>> = TYPES;
