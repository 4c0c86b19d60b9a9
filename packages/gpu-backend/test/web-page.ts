/** The half of the tests of web sources that runs in a browser. Pictures go in and out as RGBA8 bytes. */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { parseFormat } from '@texelcl/formats';
import { createGpuBackend } from '@texelcl/gpu-backend';
import {
  type Context,
  createContext,
  drawToCanvas,
  frameFromPlanes,
  imageFromSource,
  planesFromFrame,
  toImageBitmap,
  toVideoFrame,
  writeSource,
} from '@texelcl/runtime';

export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

let context: Context;

export async function open(device: 'cpu' | 'webgpu') {
  await context?.dispose();
  context = createContext(await (device === 'cpu' ? createCpuBackend() : createGpuBackend()));
}

function canvasOf({ width, height, pixels }: Picture): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  return canvas;
}

function pixelsOf(source: CanvasImageSource, { width, height }: { width: number; height: number }): Uint8Array {
  const copy = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  copy.drawImage(source, 0, 0);
  return new Uint8Array(copy.getImageData(0, 0, width, height).data);
}

const SOURCES = {
  canvas: async (picture: Picture) => canvasOf(picture),
  bitmap: (picture: Picture) => createImageBitmap(canvasOf(picture)),
  frame: async ({ width, height, pixels }: Picture) =>
    new VideoFrame(pixels, { format: 'RGBA', codedWidth: width, codedHeight: height, timestamp: 0 }),
  async image(picture: Picture) {
    const image = Object.assign(new Image(), { src: canvasOf(picture).toDataURL() });
    await image.decode();
    return image;
  },
  async video(picture: Picture) {
    const canvas = canvasOf(picture);
    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
    await video.play();
    return video;
  },
};

export async function bytesFrom(kind: keyof typeof SOURCES, picture: Picture, format: string) {
  const source = await SOURCES[kind](picture);
  const image = imageFromSource(context, source, { format: parseFormat(format) });
  if ('close' in source) source.close();
  return context.queue.readImage(image);
}

/** Writes each picture into one image, with a kernel after each that first has to compile. */
export async function sumOfFrames(pictures: Picture[]) {
  const [{ width, height }] = pictures;
  const source = `kernel void add(read_only image2d_t frame, global float4 *sum) {
    int x = get_global_id(0), y = get_global_id(1);
    sum[y * get_image_width(frame) + x] += 255 * read_imagef(frame, (int2)(x, y));
  }`;
  const kernel = (await context.buildProgram(source)).kernel();
  const frame = context.createImage({ format: parseFormat('RGBA/UNORM_INT8'), width, height });
  const sum = context.createBuffer({ size: 16 * width * height });
  for (const [index, picture] of pictures.entries()) {
    if (index === 2) await context.queue.finish();
    writeSource(frame, canvasOf(picture));
    context.queue.run(kernel, { frame, sum }, { global: [width, height] });
  }
  return context.queue.readBuffer(sum, { into: new Float32Array(4 * width * height) });
}

export async function shownOn(
  target: 'canvas' | '2d canvas' | 'bitmap' | 'frame',
  { width, height, pixels }: Picture,
  format: string,
) {
  const image = context.createImage({ format: parseFormat(format), width, height, data: pixels });
  if (target === 'bitmap') return pixelsOf(await toImageBitmap(image), image);
  if (target === 'frame') {
    const frame = await toVideoFrame(image, { timestamp: 0 });
    const shown = pixelsOf(frame, image);
    frame.close();
    return shown;
  }
  const canvas = document.body.appendChild(document.createElement('canvas'));
  if (target === '2d canvas') canvas.getContext('2d');
  await drawToCanvas(image, canvas).done;
  // Chromium's drawImage finds a WebGPU canvas empty once it has been presented.
  return pixelsOf(await createImageBitmap(await (await fetch(canvas.toDataURL())).blob()), canvas);
}

/** The bytes of each plane as an image, and of a frame made again from those images. */
export async function throughPlanes(format: 'NV12' | 'I420', width: number, height: number, bytes: Uint8Array) {
  const frame = new VideoFrame(bytes, { format, codedWidth: width, codedHeight: height, timestamp: 0 });
  const planes = await planesFromFrame(context, frame);
  frame.close();
  const again = await frameFromPlanes(planes, { format, timestamp: 0 });
  const copy = new Uint8Array(again.allocationSize());
  await again.copyTo(copy);
  again.close();
  return { planes: await Promise.all(planes.map((plane) => context.queue.readImage(plane))), copy };
}

export async function messagesOfMisuse() {
  const image = context.createImage({ format: parseFormat('R/UNORM_INT8'), width: 3, height: 2 });
  const calls = [
    () => writeSource(image, new OffscreenCanvas(2, 2)),
    () => imageFromSource(context, document.createElement('video')),
    () => frameFromPlanes([image], { format: 'NV12', timestamp: 0 }),
  ];
  return (await Promise.allSettled(calls.map(async (call) => call()))).map(({ reason }) => reason?.message);
}
