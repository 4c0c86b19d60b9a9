/**
 * Frames of video, in the layouts that FFmpeg's pixel formats name. A frame is its planes one after another, and each
 * plane is an image of its own: `yuv420p` has a full-size Y, then U and V at half the width and height.
 */

import { didYouMean, formatInfo, type HostImage, type ImageFormat, parseFormat } from '@texelcl/formats';
import { convertImage } from './convert';
import { Refusal } from './errors';
import { checkClaimedSize } from './limits';
import { stretchCodes } from './numbers';
import { bytesOf, pickChannels, samplesOf } from './raster';
import { sampleTypeOf, withoutThreeChannels } from './raster-image';
import { descriptorOfSize } from './sizes';

/** How the samples of one plane are stored. */
interface PlaneKind {
  readonly format: ImageFormat;
  /** How many pixels across and down share one of this plane's. */
  readonly subsampling: readonly [number, number];
  /** Where only so many of 16 bits are used. */
  readonly bits?: number;
  /** The stream has no fourth channel where the format has one. */
  readonly threeChannels?: boolean;
}

export interface Plane extends PlaneKind {
  readonly size: readonly number[];
  readonly offset: number;
  readonly length: number;
}

export interface FrameLayout {
  /** Absent for frames that are only an OpenCL format and a size. */
  readonly pixelFormat: string | undefined;
  readonly planes: readonly Plane[];
  readonly length: number;
}

const FULL = [1, 1] as const;
const SUBSAMPLINGS = { 444: FULL, 422: [2, 1], 420: [2, 2], 440: [1, 2], 411: [4, 1], 410: [4, 4] } as const;
const kind = (format: string, more?: Partial<PlaneKind>): PlaneKind => ({
  format: parseFormat(format),
  subsampling: FULL,
  ...more,
});

function pixelFormats(): Map<string, readonly PlaneKind[]> {
  const all = new Map<string, readonly PlaneKind[]>([
    ['rgba', [kind('RGBA/UNORM_INT8')]],
    ['bgra', [kind('BGRA/UNORM_INT8')]],
    ['rgb24', [kind('RGBA/UNORM_INT8', { threeChannels: true })]],
    ['rgb48le', [kind('RGBA/UNORM_INT16', { threeChannels: true })]],
    ['rgba64le', [kind('RGBA/UNORM_INT16')]],
    ['grayf32le', [kind('R/FLOAT')]],
    ['gbrpf32le', Array(3).fill(kind('R/FLOAT'))],
    ['nv12', [kind('R/UNORM_INT8'), kind('RG/UNORM_INT8', { subsampling: [2, 2] })]],
    ['p010le', [kind('R/UNORM_INT16'), kind('RG/UNORM_INT16', { subsampling: [2, 2] })]],
  ]);
  for (const bits of [8, 9, 10, 12, 14, 16]) {
    const full = bits === 8 ? kind('R/UNORM_INT8') : kind('R/UNORM_INT16', bits < 16 ? { bits } : {});
    const suffix = bits === 8 ? '' : `${bits}le`;
    all.set(`gray${suffix}`, [full]).set(`gbrp${suffix}`, [full, full, full]);
    for (const [name, subsampling] of Object.entries(SUBSAMPLINGS)) {
      const chroma = { ...full, subsampling };
      all
        .set(`yuv${name}p${suffix}`, [full, chroma, chroma])
        .set(`yuva${name}p${suffix}`, [full, chroma, chroma, full]);
    }
  }
  return all;
}

/** `pixels` is the name of a pixel format, or the format of frames that have one plane. */
export function frameLayout(pixels: string | ImageFormat, size: readonly number[]): FrameLayout {
  // FFmpeg also takes a name without its byte order, and has a j in those of full range.
  const name =
    typeof pixels === 'string'
      ? pixels
          .toLowerCase()
          .replace('yuvj', 'yuv')
          .replace(/(p9|p\d\d+|gray\d+|48|64|32)$/, '$1le')
      : undefined;
  const known = pixelFormats();
  const kinds: readonly PlaneKind[] | undefined =
    typeof pixels === 'string' ? known.get(name ?? '') : [{ format: pixels, subsampling: FULL }];
  if (!kinds) {
    const hint =
      didYouMean(name ?? '', known.keys()) || '; some that are: yuv420p, yuv444p10le, nv12, gray, rgb24, rgba';
    throw new Refusal(`the pixel format '${pixels}' is not supported${hint}`);
  }
  let length = 0;
  const planes = kinds.map((each): Plane => {
    const sides = size.map((side, axis) => Math.ceil(side / (each.subsampling[axis] ?? 1)));
    const { elementSize } = formatInfo(each.format);
    checkClaimedSize(sides, elementSize * kinds.length);
    const offset = length;
    length += sides.reduce((bytes, side) => bytes * side, each.threeChannels ? (elementSize * 3) / 4 : elementSize);
    return { ...each, size: sides, offset, length: length - offset };
  });
  return { pixelFormat: name, planes, length };
}

/** The layout with the depth of `like` whose planes have these sizes. `like` itself comes first, and then other subsamplings. */
export function layoutOfSizes(like: string, sizes: readonly (readonly number[])[]): FrameLayout | undefined {
  const names = [like, ...Object.keys(SUBSAMPLINGS).map((name) => like.replace(/4\d\dp/, `${name}p`))];
  const fits = ({ planes }: FrameLayout): boolean =>
    planes.map(({ size }) => size.join('x')).join() === sizes.map((size) => size.join('x')).join();
  return names.map((name) => frameLayout(name, sizes[0])).find(fits);
}

/**
 * One plane of a frame. Ten bits are stretched to sixteen, so that white is 1 as a float, unless they are wanted as
 * whole numbers. The result may share memory with `frame`.
 */
export function imageOfPlane(frame: Uint8Array, plane: Plane, wholeNumbers: boolean): HostImage {
  const { format, size, offset, length, bits, threeChannels } = plane;
  let data = frame.subarray(offset, offset + length);
  if (threeChannels) {
    const sampleType = sampleTypeOf(formatInfo(format));
    data = bytesOf(withoutThreeChannels({ channels: 3, sampleType, samples: samplesOf(data, sampleType) }).samples);
  } else if (bits && !wholeNumbers) {
    data = new Uint8Array(data);
    stretchCodes(samplesOf(data, 'uint16'), 2 ** bits - 1, 65535);
  }
  return { descriptor: descriptorOfSize(format, size), data };
}

/** Whether the bytes of an image of this format are those of the plane. */
export function isStoredAsItIs(format: ImageFormat, plane: Plane): boolean {
  return formatInfo(format) === formatInfo(plane.format) && !plane.bits && !plane.threeChannels;
}

/** The inverse of `imageOfPlane`. May change `image`. */
export function storePlane(image: HostImage, plane: Plane, frame: Uint8Array): void {
  const { format, offset, bits, threeChannels } = plane;
  const sampleType = sampleTypeOf(formatInfo(format));
  let samples = samplesOf(convertImage(image, format).data, sampleType);
  if (threeChannels) samples = pickChannels({ channels: 4, sampleType, samples }, [0, 1, 2]).samples;
  if (bits)
    stretchCodes(samples, formatInfo(image.descriptor.format).kind === 'f' ? 65535 : 2 ** bits - 1, 2 ** bits - 1);
  frame.set(bytesOf(samples), offset);
}
