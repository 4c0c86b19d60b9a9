import {
  type ChannelOrder,
  type ChannelType,
  type FormatInfo,
  formatInfo,
  type ImageFormat,
  type ImageType,
  imageDescriptor,
  imageSizeBytes,
  isArrayType,
  levelLayout,
  spatialAxes,
} from '@texelcl/formats';
import * as ktx from 'ktx-parse';
import { inflate } from '../compression/deflate';
import { expandZstandard } from '../compression/zstandard';
import { Refusal } from '../errors';
import type { FileImage } from '../file-image';
import { checkClaimedSize, checkLength } from '../limits';
import { bytesOf, samplesOf, viewOf } from '../raster';
import { sampleTypeOf, withoutThreeChannels } from '../raster-image';
import type { DecodeRequest } from '../request';
import { sizeOf } from '../sizes';
import { oriented, swizzled } from './ktx2-hints';

interface VulkanFormat {
  readonly format: ImageFormat;
  /** The file has no alpha where the OpenCL format has. */
  readonly threeChannels?: boolean;
}

/** Vulkan numbers its formats in runs: for each layout of channels, the same number types in the same order. */
type Run = readonly (ChannelType | undefined)[];
const RUN_8: Run = ['UNORM_INT8', 'SNORM_INT8', undefined, undefined, 'UNSIGNED_INT8', 'SIGNED_INT8'];
const RUN_16: Run = [
  'UNORM_INT16',
  'SNORM_INT16',
  undefined,
  undefined,
  'UNSIGNED_INT16',
  'SIGNED_INT16',
  'HALF_FLOAT',
];
const RUN_32: Run = ['UNSIGNED_INT32', 'SIGNED_INT32', 'FLOAT'];
// biome-ignore format: one row for each width of channel
const RUNS: readonly (readonly [first: number, order: ChannelOrder, Run])[] = [
  [9, 'R', RUN_8], [16, 'RG', RUN_8], [23, 'RGB', RUN_8], [37, 'RGBA', RUN_8], [44, 'BGRA', RUN_8],
  [29, 'sRGB', ['UNORM_INT8']], [43, 'sRGBA', ['UNORM_INT8']], [50, 'sBGRA', ['UNORM_INT8']],
  [70, 'R', RUN_16], [77, 'RG', RUN_16], [84, 'RGB', RUN_16], [91, 'RGBA', RUN_16],
  [98, 'R', RUN_32], [101, 'RG', RUN_32], [104, 'RGB', RUN_32], [107, 'RGBA', RUN_32],
];
const VULKAN_FORMATS = new Map<number, VulkanFormat>(
  RUNS.flatMap(([first, order, run]) =>
    run.flatMap((type, index): [number, VulkanFormat][] =>
      type
        ? [
            [
              first + index,
              { format: { order: order === 'RGB' ? 'RGBA' : order, type }, threeChannels: order === 'RGB' },
            ],
          ]
        : [],
    ),
  ),
);
/** Orders that are R or RG in the file, with a KTXswizzle entry. */
const SWIZZLES: Partial<Record<ChannelOrder, readonly [stored: ChannelOrder, swizzle: string]>> = {
  LUMINANCE: ['R', 'rrr1'],
  INTENSITY: ['R', 'rrrr'],
  A: ['R', '000r'],
  RA: ['RG', 'r00g'],
};
const HEADER_BYTES = 80;
const LEVEL_ENTRY_BYTES = 24;

/** The faces of a cube map become layers. */
export function decode(bytes: Uint8Array, { warn }: DecodeRequest): FileImage {
  checkLevelIndex(bytes);
  // The library addresses the whole buffer behind a view, so it gets one of its own.
  const file = ktx.read(bytes.byteOffset === 0 ? bytes : new Uint8Array(bytes));
  const known = VULKAN_FORMATS.get(file.vkFormat);
  if (!known)
    throw new Refusal(
      `its Vulkan format, ${file.vkFormat}, is not supported: it is block-compressed or has no counterpart in OpenCL`,
    );
  const named = Object.entries(SWIZZLES).find(
    ([, [stored, swizzle]]) => stored === known.format.order && swizzle === file.keyValue.KTXswizzle,
  );
  const format = { order: (named?.[0] as ChannelOrder) ?? known.format.order, type: known.format.type };
  const layered = file.layerCount > 0 || file.faceCount > 1;
  if (layered && file.pixelDepth > 0) throw new Refusal('OpenCL has no arrays of 3D images');
  const type: ImageType =
    file.pixelDepth > 0 ? '3d' : `${file.pixelHeight > 0 ? '2d' : '1d'}${layered ? '_array' : ''}`;
  const [height, depth, layers] = [
    file.pixelHeight || 1,
    file.pixelDepth || 1,
    (file.layerCount || 1) * file.faceCount,
  ];
  const info = formatInfo(format);
  checkClaimedSize([file.pixelWidth, height, depth * layers], info.elementSize);
  const descriptor = imageDescriptor({
    format,
    type,
    width: file.pixelWidth,
    height,
    depth,
    arraySize: layers,
    numMipLevels: file.levels.length,
  });

  const levels = file.levels.map((level, index) => {
    const expected = levelLayout(descriptor, index).sizeBytes * (known.threeChannels ? 3 / 4 : 1);
    const plain = file.supercompressionScheme === ktx.KHR_SUPERCOMPRESSION_NONE;
    let pixels: Uint8Array = level.levelData;
    if (!plain && level.uncompressedByteLength === expected)
      pixels = expand(file.supercompressionScheme, pixels, expected);
    if (pixels.length !== expected) {
      throw new Refusal(
        `level ${index} has ${pixels.length} bytes, but a size of ${sizeOf(descriptor).join(' x ')} gives it ${expected}`,
      );
    }
    if (!known.threeChannels) return pixels;
    const sampleType = sampleTypeOf(info);
    return bytesOf(withoutThreeChannels({ channels: 3, sampleType, samples: samplesOf(pixels, sampleType) }).samples);
  });
  const data = new Uint8Array(imageSizeBytes(descriptor));
  for (const [index, level] of levels.entries()) data.set(level, levelLayout(descriptor, index).offsetBytes);
  const { KTXswizzle: swizzle, KTXorientation: orientation } = file.keyValue;
  const upright = oriented({ descriptor, data }, String(orientation ?? ''));
  const image = named || swizzle === undefined ? upright : swizzled(upright, String(swizzle), warn);
  return file.dataFormatDescriptor[0]?.flags & ktx.KHR_DF_FLAG_ALPHA_PREMULTIPLIED
    ? { ...image, alpha: 'premultiplied' }
    : image;
}

function checkLevelIndex(bytes: Uint8Array): void {
  checkLength(bytes.length, HEADER_BYTES, 'its header');
  const view = viewOf(bytes);
  const levels = view.getUint32(40, true) || 1;
  checkLength(bytes.length, HEADER_BYTES + levels * LEVEL_ENTRY_BYTES, 'its index of levels');
  for (let level = 0, at = HEADER_BYTES; level < levels; level++, at += LEVEL_ENTRY_BYTES) {
    checkLength(bytes.length, Number(view.getBigUint64(at, true) + view.getBigUint64(at + 8, true)), `level ${level}`);
  }
}

function expand(scheme: number, bytes: Uint8Array, length: number): Uint8Array {
  if (scheme === ktx.KHR_SUPERCOMPRESSION_ZSTD) return expandZstandard(bytes, length);
  if (scheme === ktx.KHR_SUPERCOMPRESSION_ZLIB) return inflate(bytes, length);
  throw new Refusal(`its supercompression scheme, ${scheme}, is not supported; Zstandard and zlib are`);
}

export function holds(format: ImageFormat): boolean {
  return vulkanNumber(format) !== undefined;
}

function vulkanNumber({ order, type }: ImageFormat): number | undefined {
  const stored = SWIZZLES[order]?.[0] ?? order;
  return [...VULKAN_FORMATS].find(
    ([, { format, threeChannels }]) => !threeChannels && format.order === stored && format.type === type,
  )?.[0];
}

export function encode({ descriptor, data, alpha }: FileImage): Uint8Array {
  const { type, format, width, height, depth, arraySize, numMipLevels } = descriptor;
  const [order, swizzle] = SWIZZLES[format.order] ?? [format.order];
  const info = formatInfo({ order, type: format.type });
  const file = ktx.createDefaultContainer();
  const [block] = file.dataFormatDescriptor;
  block.colorModel = ktx.KHR_DF_MODEL_RGBSDA;
  block.transferFunction = info.srgb ? ktx.KHR_DF_TRANSFER_SRGB : ktx.KHR_DF_TRANSFER_LINEAR;
  if (alpha === 'premultiplied' && info.hasAlpha) block.flags = ktx.KHR_DF_FLAG_ALPHA_PREMULTIPLIED;
  block.bytesPlane[0] = info.elementSize;
  block.samples = describeSamples(info);
  return ktx.write({
    ...file,
    vkFormat: vulkanNumber(format) as ktx.VKFormat,
    typeSize: info.channels[0].bits / 8,
    pixelWidth: width,
    pixelHeight: spatialAxes(type) > 1 ? height : 0,
    pixelDepth: type === '3d' ? depth : 0,
    layerCount: isArrayType(type) ? arraySize : 0,
    levelCount: numMipLevels,
    keyValue: swizzle ? { KTXswizzle: swizzle } : {},
    levels: Array.from({ length: numMipLevels }, (_, level) => {
      const { offsetBytes, sizeBytes } = levelLayout(descriptor, level);
      const levelData = data.subarray(offsetBytes, offsetBytes + sizeBytes) as Uint8Array<ArrayBuffer>;
      return { levelData, uncompressedByteLength: sizeBytes };
    }),
  });
}

/** Khronos Data Format Specification, "Sample information". The bounds are the codes that mean 0 (or -1) and 1. */
function describeSamples({ channels, encoding, signed, srgb, kind }: FormatInfo): ktx.KTX2BasicFormatSample[] {
  const [MINUS_ONE, ONE] = new Int32Array(Float32Array.of(-1, 1).buffer);
  const float = encoding === 'float';
  return channels
    .toSorted((a, b) => a.offsetBits - b.offsetBits)
    .map(({ offsetBits, bits, component, maxCode }) => {
      const one = kind === 'f' ? maxCode : 1;
      return {
        bitOffset: offsetBits,
        bitLength: bits - 1,
        channelType:
          (component === 3 ? ktx.KHR_DF_CHANNEL_RGBSDA_ALPHA : component) |
          (srgb && component === 3 ? ktx.KHR_DF_SAMPLE_DATATYPE_LINEAR : 0) |
          (signed ? ktx.KHR_DF_SAMPLE_DATATYPE_SIGNED : 0) |
          (float ? ktx.KHR_DF_SAMPLE_DATATYPE_FLOAT : 0),
        samplePosition: [0, 0, 0, 0],
        sampleLower: float ? MINUS_ONE : signed ? -one : 0,
        sampleUpper: float ? ONE : one,
      };
    });
}
