/**
 * Pictures from and to the browser. Pixels are the code values that a 2D canvas shows, not premultiplied, with row 0 at
 * the top: an sRGB image keeps the codes (so kernels see linear light), and any other holds them scaled to 0..1.
 */
import { convertPixels, formatInfo, type ImageFormat, OpenClError, sameFormat } from '@texelcl/formats';
import type { WebSource } from './backend';
import { describeValue } from './checks';
import type { Context } from './context';
import { type Image, MemoryObject, type MemoryOptions } from './memory';
import type { Event } from './ticket';
import { assertHostMay } from './transfers';
import type { Work } from './work';

export interface SourceImageOptions extends MemoryOptions {
  /** The default is RGBA/UNORM_INT8. */
  readonly format?: ImageFormat;
}

/** A new 2D image with the source's size and its present pixels. */
export function imageFromSource(context: Context, source: WebSource, options: SourceImageOptions = {}): Image {
  const [width, height] = sourceSize(source);
  const image = context.createImage({
    ...options,
    format: options.format ?? { order: 'RGBA', type: 'UNORM_INT8' },
    width,
    height,
  });
  try {
    writeSource(image, source);
  } catch (error) {
    image.dispose();
    throw error;
  }
  return image;
}

/** Fills a 2D image with the present pixels of a source of the same size. The source may change or close at once. */
export function writeSource(image: Image, source: WebSource): Event {
  const canvasFormat = checkPicture(image, 'write');
  const { session, width, height } = image;
  const size = sourceSize(source);
  if (size[0] !== width || size[1] !== height) {
    throw new OpenClError('CL_INVALID_VALUE', `the source is ${size.join('x')}, and the image ${width}x${height}`);
  }
  if (!session.backlogged && session.backend.uploadSource?.(image.handle, source)) {
    return session.submit('writeSource', { kind: 'marker' });
  }
  const scratch = context2d(new OffscreenCanvas(width, height), { willReadFrequently: true });
  scratch.drawImage(source, 0, 0, width, height);
  const pixels = new Uint8Array(scratch.getImageData(0, 0, width, height).data.buffer);
  return image.context.queue.writeImage(image, converted(pixels, canvasFormat, image.format));
}

/** Resizes the canvas to a 2D image and shows the image on it, as it is after the commands queued so far. */
export function drawToCanvas(image: Image, canvas: HTMLCanvasElement | OffscreenCanvas): Event {
  const work = canvasDrawing(image, canvas);
  return image.session.submit('drawToCanvas', work);
}

/** The work that `drawToCanvas` queues. */
export function canvasDrawing(image: Image, canvas: HTMLCanvasElement | OffscreenCanvas): Work {
  const canvasFormat = checkPicture(image, 'read');
  const { session, handle, width, height, format } = image;
  if (typeof canvas?.getContext !== 'function') {
    throw new OpenClError('CL_INVALID_VALUE', `expected a canvas, not ${describeValue(canvas)}`);
  }
  const draw = (): Promise<void> | undefined => {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (session.backend.drawToCanvas?.(handle, canvas)) return undefined;
    const rowPitch = width * formatInfo(format).elementSize;
    const data = new Uint8Array(rowPitch * height);
    const box = { x: 0, y: 0, z: 0, level: 0, width, height, depth: 1 };
    return session
      .carryOut({ kind: 'readImage', image: handle, box, data, rowPitch, slicePitch: data.length })
      .then(() => {
        context2d(canvas).putImageData(imageData(image, shown(data, format, canvasFormat)), 0, 0);
      });
  };
  return session.hostTask(draw, [handle]);
}

export function toImageBitmap(image: Image): Promise<ImageBitmap> {
  return readPicture(image).then((pixels) => createImageBitmap(imageData(image, pixels), { premultiplyAlpha: 'none' }));
}

/** An RGBA frame, which the caller closes. `init` gives at least the timestamp. */
export function toVideoFrame(image: Image, init: FrameInit): Promise<VideoFrame> {
  const shape = { format: 'RGBA', codedWidth: image?.width, codedHeight: image?.height } as const;
  return readPicture(image).then((pixels) => new VideoFrame(pixels, { ...init, ...shape }));
}

export type FrameInit = Omit<VideoFrameBufferInit, 'format' | 'codedWidth' | 'codedHeight' | 'layout'>;

function readPicture(image: Image): Promise<Uint8Array> {
  const canvasFormat = checkPicture(image, 'read');
  return image.context.queue.readImage(image).then((bytes) => shown(bytes, image.format, canvasFormat));
}

/** Gives the format under which a canvas's bytes convert to and from the image's. */
function checkPicture(image: Image, action: 'read' | 'write'): ImageFormat {
  if (!(image instanceof MemoryObject))
    throw new OpenClError('CL_INVALID_MEM_OBJECT', `expected an Image, not ${describeValue(image)}`);
  MemoryObject.assertUsable(image.session, 'the image', image, 'image');
  assertHostMay(image, action);
  const { kind, srgb, stencil, name } = formatInfo(image.format);
  if (image.type !== '2d' || image.numSamples > 1 || stencil) {
    throw new OpenClError(
      'CL_INVALID_OPERATION',
      `a picture is a plain 2d image, and this is a ${image.type} image of ${name} with ${image.numSamples} samples`,
    );
  }
  return { order: srgb ? 'sRGBA' : 'RGBA', type: kind === 'f' ? 'UNORM_INT8' : 'UNSIGNED_INT8' };
}

function converted(pixels: Uint8Array, from: ImageFormat, to: ImageFormat): Uint8Array {
  return sameFormat(from, to) ? pixels : convertPixels(pixels, from, to);
}

/** An integer format without alpha reads an alpha of 1, which means opaque and not 1/255. */
function shown(pixels: Uint8Array, format: ImageFormat, canvasFormat: ImageFormat): Uint8Array {
  const rgba = converted(pixels, format, canvasFormat);
  const { kind, hasAlpha } = formatInfo(format);
  if (kind !== 'f' && !hasAlpha) for (let at = 3; at < rgba.length; at += 4) rgba[at] = 255;
  return rgba;
}

function imageData({ width, height }: Image, pixels: Uint8Array): ImageData {
  return new ImageData(
    new Uint8ClampedArray(pixels.buffer as ArrayBuffer, pixels.byteOffset, pixels.length),
    width,
    height,
  );
}

function context2d(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  settings?: CanvasRenderingContext2DSettings,
): OffscreenCanvasRenderingContext2D {
  const context = (canvas as OffscreenCanvas).getContext('2d', settings);
  if (context) return context;
  throw new OpenClError('CL_INVALID_OPERATION', 'the canvas already has a context of another kind; use a new canvas');
}

function sourceSize(source: WebSource): [number, number] {
  const sizes = (source ?? {}) as unknown as Record<string, number | undefined>;
  const prefix = ['video', 'display', 'natural'].find((name) => sizes[`${name}Width`] !== undefined);
  const [width, height] = prefix ? [sizes[`${prefix}Width`], sizes[`${prefix}Height`]] : [sizes.width, sizes.height];
  if (width && height) return [width, height];
  const detail =
    width === undefined
      ? `expected a canvas, image, video, ImageBitmap or VideoFrame, not ${describeValue(source)}`
      : 'the source has no pixels: it is empty, closed or not loaded yet';
  throw new OpenClError('CL_INVALID_VALUE', detail);
}
