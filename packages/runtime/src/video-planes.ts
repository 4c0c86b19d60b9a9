/** A `VideoFrame` as one image for each plane, with no colour conversion. */
import { elementSize, formatName, type ImageFormat, OpenClError, sameFormat } from '@texelcl/formats';
import type { Context } from './context';
import type { Image } from './memory';
import type { FrameInit } from './web';

interface Plane {
  readonly format: ImageFormat;
  readonly width: number;
  readonly height: number;
}

type PlaneRule = readonly [order: 'R' | 'RG' | 'RGBA' | 'BGRA', columnsPerSample: number, rowsPerSample: number];

const FULL: PlaneRule = ['R', 1, 1];

/** WebCodecs, "Pixel Format". */
const PLANES: Partial<Record<string, readonly PlaneRule[]>> = {
  NV12: [FULL, ['RG', 2, 2]],
  I420: [FULL, ['R', 2, 2], ['R', 2, 2]],
  I420A: [FULL, ['R', 2, 2], ['R', 2, 2], FULL],
  I422: [FULL, ['R', 2, 1], ['R', 2, 1]],
  I444: [FULL, FULL, FULL],
  RGBA: [['RGBA', 1, 1]],
  RGBX: [['RGBA', 1, 1]],
  BGRA: [['BGRA', 1, 1]],
  BGRX: [['BGRA', 1, 1]],
};

/**
 * New `UNORM_INT8` images of the frame's visible part: Y and UV for NV12; Y, U and V for I420. The frame must stay open
 * until the promise settles.
 */
export async function planesFromFrame(context: Context, frame: VideoFrame): Promise<Image[]> {
  if (!frame?.visibleRect) throw new OpenClError('CL_INVALID_VALUE', 'expected a VideoFrame that is not closed');
  const planes = planesOf(frame.format, frame.visibleRect.width, frame.visibleRect.height);
  const bytes = new Uint8Array(frame.allocationSize());
  const layout = await frame.copyTo(bytes);
  return planes.map((plane, i) =>
    context.createImage({ ...plane, data: bytes.subarray(layout[i].offset), rowPitch: layout[i].stride }),
  );
}

/** A frame, which the caller closes, from images such as `planesFromFrame` gives. */
export async function frameFromPlanes(
  images: readonly Image[],
  init: FrameInit & { readonly format: VideoPixelFormat },
): Promise<VideoFrame> {
  const { width: codedWidth = 1, height: codedHeight = 1 } = images[0] ?? {};
  const planes = planesOf(init.format, codedWidth, codedHeight);
  const fits = (image: Plane, plane: Plane): boolean =>
    sameFormat(image.format, plane.format) && image.width === plane.width && image.height === plane.height;
  if (images.length !== planes.length || !planes.every((plane, i) => fits(images[i], plane))) {
    const list = (all: readonly Plane[]): string =>
      all.map((p) => `${p.width}x${p.height} ${formatName(p.format)}`).join(', ');
    throw new OpenClError(
      'CL_INVALID_VALUE',
      `the planes of this ${init.format} frame are ${list(planes)}, not ${list(images)}`,
    );
  }
  const sizes = planes.map(({ format, width, height }) => width * height * elementSize(format));
  const start = (plane: number): number => sizes.slice(0, plane).reduce((sum, size) => sum + size, 0);
  const bytes = new Uint8Array(start(planes.length));
  await Promise.all(images.map((image, i) => image.context.queue.readImage(image, { into: bytes.subarray(start(i)) })));
  return new VideoFrame(bytes, { ...init, codedWidth, codedHeight });
}

function planesOf(format: string | null, width: number, height: number): Plane[] {
  const rules = PLANES[format ?? ''];
  if (!rules) {
    const detail = `frames of format ${format} cannot be taken plane by plane; these can: ${Object.keys(PLANES).join(', ')}`;
    throw new OpenClError('CL_IMAGE_FORMAT_NOT_SUPPORTED', detail);
  }
  return rules.map(([order, columns, rows]) => ({
    format: { order, type: 'UNORM_INT8' },
    width: Math.ceil(width / columns),
    height: Math.ceil(height / rows),
  }));
}
