/** Runs the WebGL scene example in Chromium. */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { createContext } from '@texelcl/runtime';
import { createDemo, DEFAULT_LENS } from '../../../examples/webgl-scene/demo';
import source from '../../../examples/webgl-scene/lens.cl';

/** The canvas after each frame, as RGBA bytes. */
export async function drawScene(device: 'cpu' | 'webgpu', width: number, height: number, splits: number[]) {
  const context = createContext(await (device === 'cpu' ? createCpuBackend() : createGpuBackend()));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const demo = await createDemo(context, canvas, source);
  const copy = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const frames = [];
  for (const split of splits) {
    await demo.frame(3, { ...DEFAULT_LENS, split });
    copy.drawImage(canvas, 0, 0);
    frames.push(new Uint8Array(copy.getImageData(0, 0, width, height).data));
  }
  demo.dispose();
  await context.dispose();
  return frames;
}
