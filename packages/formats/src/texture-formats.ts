/** WebGPU's names for the formats that it shares with OpenCL. */
import type { ImageFormat } from './format';
import type { ChannelOrder, ChannelType } from './format-table';

const TEXEL_TYPES: Partial<Record<string, ChannelType>> = {
  '8unorm': 'UNORM_INT8',
  '8snorm': 'SNORM_INT8',
  '8uint': 'UNSIGNED_INT8',
  '8sint': 'SIGNED_INT8',
  '16unorm': 'UNORM_INT16',
  '16snorm': 'SNORM_INT16',
  '16uint': 'UNSIGNED_INT16',
  '16sint': 'SIGNED_INT16',
  '16float': 'HALF_FLOAT',
  '32uint': 'UNSIGNED_INT32',
  '32sint': 'SIGNED_INT32',
  '32float': 'FLOAT',
};

const ORDERS: Partial<Record<string, ChannelOrder>> = { r: 'R', rg: 'RG', rgba: 'RGBA' };

const OTHER_TEXTURES: Partial<Record<string, ImageFormat>> = {
  bgra8unorm: { order: 'BGRA', type: 'UNORM_INT8' },
  'rgba8unorm-srgb': { order: 'sRGBA', type: 'UNORM_INT8' },
  'bgra8unorm-srgb': { order: 'sBGRA', type: 'UNORM_INT8' },
  depth16unorm: { order: 'DEPTH', type: 'UNORM_INT16' },
  depth32float: { order: 'DEPTH', type: 'FLOAT' },
};

/** The format with the same bytes and values as a `GPUTextureFormat` such as `rgba8unorm`; packed ones have none here. */
export function formatOfTexture(name: string): ImageFormat | undefined {
  if (Object.hasOwn(OTHER_TEXTURES, name)) return OTHER_TEXTURES[name];
  const [, channels = '', lanes = ''] = /^(r|rg|rgba)(\d+[a-z]+)$/.exec(name) ?? [];
  const [order, type] = [ORDERS[channels], TEXEL_TYPES[lanes]];
  return order && type ? { order, type } : undefined;
}
