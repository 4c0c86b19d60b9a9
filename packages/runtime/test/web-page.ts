/** The page of `web.test.ts`. */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { createGpuBackend } from '@texelcl/gpu-backend';
import {
  createContext,
  drawToCanvas,
  frameFromPlanes,
  imageFromSource,
  planesFromFrame,
  toImageBitmap,
  toVideoFrame,
  writeSource,
} from '@texelcl/runtime';

const contexts = {};

async function contextFor(device) {
  contexts[device] ??= createContext(await (device === 'cpu' ? createCpuBackend() : createGpuBackend()));
  return contexts[device];
}

function pixelsOf(source) {
  const context = new OffscreenCanvas(2, 2).getContext('2d');
  context.drawImage(source, 0, 0);
  return [...context.getImageData(0, 0, 2, 2).data];
}

async function sourceOf(kind, pixels) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  const paint = () => canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(pixels), 2), 0, 0);
  paint();
  if (kind === 'ImageBitmap') return createImageBitmap(canvas);
  if (kind === 'VideoFrame') return new VideoFrame(canvas, { timestamp: 0 });
  if (kind === 'canvas') return canvas;
  const video = Object.assign(document.createElement('video'), { muted: true, srcObject: canvas.captureStream() });
  const painting = setInterval(paint, 20);
  await video.play();
  clearInterval(painting);
  return video;
}

export async function upload(device, kind, pixels, format) {
  const context = await contextFor(device);
  const source = await sourceOf(kind, pixels);
  const image = imageFromSource(context, source, { format });
  source.close?.();
  return [...(await context.queue.readImage(image))];
}

export async function show(device, kind, bytes, format) {
  const context = await contextFor(device);
  const image = context.createImage({ format, width: 2, height: 2 });
  context.queue.writeImage(image, Uint8Array.from(bytes));
  if (kind === 'ImageBitmap') return pixelsOf(await toImageBitmap(image));
  if (kind === 'VideoFrame') return pixelsOf(await toVideoFrame(image, { timestamp: 0 }));
  const canvas = new OffscreenCanvas(9, 9);
  const drawn = drawToCanvas(image, canvas);
  context.queue.fillImage(image, [0, 0, 0, 0]);
  await drawn.done;
  return pixelsOf(canvas);
}

export async function throughPlanes(device, format, bytes) {
  const context = await contextFor(device);
  const given = new VideoFrame(Uint8Array.from(bytes), { format, codedWidth: 4, codedHeight: 2, timestamp: 0 });
  const planes = await planesFromFrame(context, given);
  const frame = await frameFromPlanes(planes, { format, timestamp: 40 });
  const back = new Uint8Array(frame.allocationSize());
  await frame.copyTo(back);
  const contents = await Promise.all(
    planes.map(async (plane) => [
      plane.format.order,
      plane.width,
      plane.height,
      ...(await context.queue.readImage(plane)),
    ]),
  );
  return { planes: contents, back: [...back] };
}

export async function misuse(device) {
  const context = await contextFor(device);
  const image = context.createImage({ format: { order: 'R', type: 'UNORM_INT8' }, width: 3, height: 2 });
  const calls = [
    () => writeSource(image, new OffscreenCanvas(2, 2)),
    () => imageFromSource(context, document.createElement('video')),
    () => frameFromPlanes([image], { format: 'NV12', timestamp: 0 }),
  ];
  return (await Promise.allSettled(calls.map(async (call) => call()))).map(({ reason }) => reason?.message);
}
