/** The half of the round-trip benchmark that runs in Chromium. */
import { createCpuBackend } from '@texelcl/cpu-backend';
import { createGlSharing } from '@texelcl/gl-interop';
import { createGpuBackend } from '@texelcl/gpu-backend';
import { createContext } from '@texelcl/runtime';

export type Way = 'shared' | 'by hand' | 'GL alone';

const [width, height] = [1920, 1080];

let ways: Record<Way, () => Promise<unknown>>;
let close: () => Promise<void>;

/** Sets up the three ways to take a texture's pixels out of GL and put them back, and checks each. */
export async function open(device: 'cpu' | 'webgpu', format: 'RGBA8' | 'RGBA32F'): Promise<void> {
  const gl = document.createElement('canvas').getContext('webgl2') as WebGL2RenderingContext;
  gl.getExtension('EXT_color_buffer_float');
  const context = createContext(await (device === 'cpu' ? createCpuBackend() : createGpuBackend()));
  const sharing = createGlSharing(context, gl);
  const type = format === 'RGBA8' ? gl.UNSIGNED_BYTE : gl.FLOAT;
  const pixels = new (format === 'RGBA8' ? Uint8Array : Float32Array)(4 * width * height);
  const original = pixels.map((_, at) => (at * 7) % 251);
  const upload = (data: ArrayBufferView): void =>
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, type, data);
  const read = (rows = height): void => gl.readPixels(0, 0, width, rows, gl.RGBA, type, pixels);

  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl[format], width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const shared = sharing.imageFromTexture(texture, { internalFormat: gl[format], width, height });
  const plain = context.createImage({ format: shared.format, width, height });
  // Each way fills one pixel, which shows that the picture has really made the trip.
  const mark = { origin: [0, 0], region: [1, 1] };
  const trips: Record<Way, () => Promise<unknown>> = {
    shared: () => {
      sharing.acquire([shared]);
      context.queue.fillImage(shared, [0, 0, 0, 0], mark);
      return sharing.release([shared]).done;
    },
    'by hand': async () => {
      read();
      context.queue.writeImage(plain, pixels);
      context.queue.fillImage(plain, [0, 0, 0, 0], mark);
      upload(await context.queue.readImage(plain, { into: pixels }));
    },
    'GL alone': async () => {
      read();
      upload(pixels.fill(0, 0, 4));
    },
  };
  for (const [name, trip] of Object.entries(trips)) {
    upload(original);
    await trip();
    read();
    if (pixels.some((value, at) => value !== (at < 4 ? 0 : original[at])))
      throw new Error(`the trip '${name}' changed the picture`);
  }
  // Reading one row waits until the upload has landed.
  ways = Object.fromEntries(
    Object.entries(trips).map(([name, trip]) => [name, () => trip().then(() => read(1))]),
  ) as typeof ways;
  close = async () => {
    sharing.dispose();
    await context.dispose();
    gl.getExtension('WEBGL_lose_context')?.loseContext();
  };
}

/** The median milliseconds of each way, which take turns. */
export async function time(rounds: number): Promise<Record<string, number>> {
  const times = new Map(Object.keys(ways).map((name) => [name as Way, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, list] of times) {
      const start = performance.now();
      await ways[name]();
      list.push(performance.now() - start);
    }
  }
  return Object.fromEntries([...times].map(([name, list]) => [name, list.sort((a, b) => a - b)[rounds >> 1]]));
}

export async function share(frames: number): Promise<void> {
  for (let frame = 0; frame < frames; frame++) await ways.shared();
}

export function finish(): Promise<void> {
  return close();
}
