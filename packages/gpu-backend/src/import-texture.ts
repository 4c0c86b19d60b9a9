/** Shares the application's `GPUTexture`s with kernels, without a copy. */
import { formatOfTexture, type ImageFormat, type ImageType, imageDescriptor, OpenClError } from '@texelcl/formats';
import type { Context, Image } from '@texelcl/runtime';
import { gpuOf } from './backend';
import { TEXTURE_USAGE } from './device/flags';
import { GpuImage } from './memory/image';
import { type TextureStorage, textureForm, viewDimension } from './memory/texture-forms';

export interface ImportTextureOptions {
  /** By default `3d`, `2d_array` or `2d`, as the texture is. A 2D texture one row high can also be `1d` or `1d_array`. */
  readonly type?: ImageType;
  readonly label?: string;
}

/** WebGPU never gives up the bits of these, and the runtime refuses host access to a depth-stencil image. */
const DEPTH_STENCIL_FORMATS: Partial<Record<GPUTextureFormat, ImageFormat>> = {
  depth24plus: { order: 'DEPTH_STENCIL', type: 'UNORM_INT24' },
  'depth24plus-stencil8': { order: 'DEPTH_STENCIL', type: 'UNORM_INT24' },
  'depth32float-stencil8': { order: 'DEPTH_STENCIL', type: 'FLOAT' },
};

/**
 * Makes an image of a texture of the context's device, multisampled and depth textures included. The image stays in the
 * texture, which is never destroyed.
 *
 * Kernels read it if it has the usage `TEXTURE_BINDING`, and write it if it has `STORAGE_BINDING`. With `COPY_SRC` and
 * `COPY_DST`, any other access goes through a copy.
 */
export function importTexture(context: Context, texture: GPUTexture, options: ImportTextureOptions = {}): Image {
  const gpu = gpuOf(context);
  const { width, height, depthOrArrayLayers: slices, format, usage } = texture;
  const label = options.label ?? (texture.label || `a ${format} texture`);
  const descriptor = imageDescriptor({
    type: imageTypeOf(texture, options.type),
    format: imageFormatOf(format),
    width,
    height,
    depth: slices,
    arraySize: slices,
    numMipLevels: texture.mipLevelCount,
    numSamples: texture.sampleCount,
  });
  const multisampled = texture.sampleCount > 1;
  const storage: TextureStorage = {
    kind: 'texture',
    format,
    dimension: viewDimension(descriptor),
    texels: format.startsWith('bgra') ? 'color' : 'channels',
    filterable:
      !multisampled &&
      (/^\D+(8.norm|16float)/.test(format) || (gpu.capabilities.float32Filterable && /^r.*32float/.test(format))),
    multisampled,
  };
  const storable = (usage & TEXTURE_USAGE.STORAGE_BINDING) !== 0 && texture.mipLevelCount === 1;
  const copies = TEXTURE_USAGE.COPY_SRC | TEXTURE_USAGE.COPY_DST;
  const readable = (usage & (TEXTURE_USAGE.TEXTURE_BINDING | TEXTURE_USAGE.COPY_SRC)) !== 0;
  const writable =
    storable ||
    ((usage & copies) === copies && !multisampled && (format === 'depth16unorm' || !format.startsWith('depth')));
  if (!readable && !writable) {
    throw new OpenClError(
      'CL_INVALID_MEM_OBJECT',
      `${label} has none of the usages TEXTURE_BINDING, STORAGE_BINDING and COPY_SRC`,
    );
  }
  const form = { ...textureForm(storage, storable), loadable: (usage & TEXTURE_USAGE.TEXTURE_BINDING) !== 0 };
  const access = readable && writable ? 'read_write' : readable ? 'read_only' : 'write_only';
  return context.adoptImage(GpuImage.over(gpu, descriptor, label, { texture }, form), descriptor, { access, label });
}

function imageFormatOf(format: GPUTextureFormat): ImageFormat {
  const found = DEPTH_STENCIL_FORMATS[format] ?? formatOfTexture(format);
  if (found) return found;
  throw new OpenClError('CL_IMAGE_FORMAT_NOT_SUPPORTED', `OpenCL has no image format like ${format}`);
}

function imageTypeOf(
  { dimension, width, height, depthOrArrayLayers: slices }: GPUTexture,
  wanted: ImageType | undefined,
): ImageType {
  if (dimension === '1d') {
    throw new OpenClError(
      'CL_INVALID_IMAGE_DESCRIPTOR',
      "a 1D texture cannot be shared; use a 2D one of height 1 with { type: '1d' }",
    );
  }
  const flat: ImageType[] = ['2d', '2d_array', '1d', '1d_array'];
  const fits = (type: ImageType): boolean =>
    (slices === 1 || type.endsWith('array')) && (height === 1 || type.startsWith('2d'));
  const possible: ImageType[] = dimension === '3d' ? ['3d'] : flat.filter(fits);
  if (wanted === undefined || possible.includes(wanted)) return wanted ?? possible[0];
  const shape = `${width}x${height}x${slices} ${dimension} texture`;
  throw new OpenClError(
    'CL_INVALID_IMAGE_DESCRIPTOR',
    `a ${shape} cannot be a ${wanted} image; it can be ${possible.join(' or ')}`,
  );
}
