/** What the codecs of pictures and volumes have in common. A codec and its library load when first used. */

import type { ImageType } from '@texelcl/formats';
import { Refusal } from './errors';
import type { FileImage } from './file-image';
import type { FileReader } from './file-reader';
import type { Raster, SampleType } from './raster';

export interface DecodeRequest {
  readonly type: ImageType | undefined;
  /** Whether a volume or an array may come of it. If not, a file of many pages gives one. */
  readonly wantsSlices: boolean;
  readonly part: string | number | undefined;
  readonly wholeNumbers: boolean;
  readonly readBeside: ((path: string) => Promise<Uint8Array>) | undefined;
  warn(message: string): void;
}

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

/** Which of a file's `count` pages or volumes to read. Without a choice it is the first, with a warning. */
export function choosePart({ part, warn }: DecodeRequest, count: number, what: string): number {
  if (part === undefined) {
    if (count > 1) warn(`only the first of its ${count} ${what} was read; 'part' chooses another, from 0`);
    return 0;
  }
  if (/^\d+$/.test(String(part)) && Number(part) < count) return Number(part);
  throw new Refusal(`it has no part '${part}'; its ${what} are numbered 0 to ${count - 1}`);
}
