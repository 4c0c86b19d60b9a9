/** Puts an OpenCL kernel between a WebGL scene and the screen. */
import { createGlSharing } from '@texelcl/gl-interop';
import type { Context } from '@texelcl/runtime';
import { createScene, FAR, NEAR } from './scene';

/** The scalar arguments of the kernel in lens.cl. */
export interface Lens {
  readonly focus: number;
  readonly aperture: number;
  readonly split: number;
}

export const DEFAULT_LENS: Lens = { focus: 14, aperture: 0.06, split: 0.3 };

export interface Demo {
  /** Draws one frame. Await it before asking for the next. */
  frame(seconds: number, lens?: Lens): Promise<void>;
  dispose(): void;
}

/** `source` is the text of lens.cl. The scene has the size that the canvas has now. */
export async function createDemo(context: Context, canvas: HTMLCanvasElement, source: string): Promise<Demo> {
  const gl = canvas.getContext('webgl2', { antialias: false });
  if (!gl) throw new Error('this browser has no WebGL2');
  const program = await context.buildProgram(source, { options: `-D NEAR=${NEAR}.0f -D FAR=${FAR}.0f` });
  const { width, height } = canvas;
  const scene = createScene(gl, width, height);

  const sharing = createGlSharing(context, gl);
  const images = {
    color: sharing.imageFromTexture(scene.color, { internalFormat: gl.RGBA8, width, height, access: 'read_only' }),
    depth: sharing.imageFromTexture(scene.depth, {
      internalFormat: gl.DEPTH_COMPONENT24,
      width,
      height,
      access: 'read_only',
    }),
    result: sharing.imageFromTexture(scene.result, { internalFormat: gl.RGBA8, width, height, access: 'write_only' }),
  };
  const shared = Object.values(images);
  return {
    async frame(seconds, lens = DEFAULT_LENS) {
      scene.draw(seconds);
      sharing.acquire(shared);
      context.queue.run(program.kernel(), { ...images, ...lens }, { global: [width, height] });
      await sharing.release(shared).done;
      scene.present();
    },
    dispose() {
      for (const object of [...shared, program, sharing, scene]) object.dispose();
    },
  };
}
