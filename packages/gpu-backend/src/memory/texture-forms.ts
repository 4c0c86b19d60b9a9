/** The textures that can hold an image of each format, derived from the format table. */
import type { ImageStorage } from '@texelcl/compiler/internal';
import { type FormatInfo, formatInfo, type ImageDescriptor, isArrayType } from '@texelcl/formats';
import type { Capabilities } from '../device/describe-device';

export type TextureStorage = Extract<ImageStorage, { kind: 'texture' }>;

export interface TextureForm {
  readonly storage: TextureStorage;
  /** Whether a kernel can read it, and write it. */
  readonly loadable: boolean;
  readonly storable: boolean;
  /** Whether it holds floats in place of 16-bit codes. */
  readonly widened: boolean;
}

interface TextureForms {
  /** Keeps every bit through copies, which WebGPU promises only for integer and unsigned normalised formats. */
  readonly exact: TextureForm | undefined;
  /** Serves the hardware's sampler. It is the same object as `exact` where one texture does both. */
  readonly filterable: TextureForm | undefined;
}

const RAW_FORMATS: Readonly<Record<number, string>> = {
  1: 'r8uint',
  2: 'r16uint',
  4: 'r32uint',
  8: 'rg32uint',
  16: 'rgba32uint',
};
const LANE_NAMES: Readonly<Record<number, string>> = { 1: 'r', 2: 'rg', 4: 'rgba' };

export function textureFormsOf(image: ImageDescriptor, capabilities: Capabilities): TextureForms {
  const info = formatInfo(image.format);
  if (!fitsTexture(image, capabilities) || !RAW_FORMATS[info.elementSize])
    return { exact: undefined, filterable: undefined };
  const form = (
    format: string,
    texels: TextureStorage['texels'],
    filterable: boolean,
    widened = false,
  ): TextureForm => {
    // A storage binding shows one level, so an image with several is written in a buffer.
    const storable = image.numMipLevels === 1 && isStorageFormat(format, capabilities);
    return textureForm(
      { kind: 'texture', format, dimension: viewDimension(image), texels, filterable },
      storable,
      widened,
    );
  };
  const raw = form(RAW_FORMATS[info.elementSize], 'bits', false);
  if (info.packed || info.stencil || info.kind !== 'f') return { exact: raw, filterable: undefined };
  const { bits } = info.channels[0];
  const lanes = LANE_NAMES[(info.elementSize * 8) / bits];
  if (info.encoding === 'unorm' && bits === 8 && !info.srgb) {
    const native = form(`${lanes}8unorm`, 'channels', true);
    return { exact: native, filterable: native };
  }
  const suffix = filterableSuffix(info, capabilities);
  const widened = bits === 16 && info.encoding !== 'float';
  return {
    exact: raw,
    filterable: suffix ? { ...form(lanes + suffix, 'channels', true, widened), storable: false } : undefined,
  };
}

export function textureForm(storage: TextureStorage, storable: boolean, widened = false): TextureForm {
  return { storage, loadable: true, storable, widened };
}

function isStorageFormat(format: string, { narrowStorage, compatibility }: Capabilities): boolean {
  if (/^rg?(8|16)/.test(format)) return narrowStorage;
  return !(compatibility && format.startsWith('rg32'));
}

export function viewDimension({ type }: ImageDescriptor): TextureStorage['dimension'] {
  return type === '3d' ? '3d' : isArrayType(type) ? '2d-array' : '2d';
}

function filterableSuffix({ srgb, encoding, channels }: FormatInfo, capabilities: Capabilities): string | undefined {
  if (srgb) return '8unorm-srgb';
  if (channels[0].bits === 8) return '8snorm';
  if (channels[0].bits === 16 && encoding === 'float') return '16float';
  // WebGPU filters no 16-bit normalised format, and halves would lose five bits of it.
  return capabilities.float32Filterable ? '32float' : undefined;
}

function fitsTexture(
  { type, width, height, depth, arraySize, numSamples }: ImageDescriptor,
  capabilities: Capabilities,
): boolean {
  if (type === '1d_buffer' || numSamples > 1) return false;
  const side = type === '3d' ? capabilities.texture3d : capabilities.texture2d;
  return Math.max(width, height, depth) <= side && arraySize <= capabilities.textureLayers;
}
