/** The WebGL scene of the examples, whose textures reach the device through `gl-interop`. */
import { createGlSharing, type GlSharing } from '@texelcl/gl-interop';
import type { Context, Image, Kernel } from '@texelcl/runtime';
import { createScene } from '../../../../../examples/webgl-scene/scene';
import { FEED_SIZE } from '../../project/inputs';
import type { Feed } from './feed';

/** Only a kernel can reach GL's 24-bit depth. As floats it can be viewed, traced and exported. */
const COPY_DEPTH = `
kernel void copy_depth(read_only image2d_depth_t from, write_only image2d_depth_t to) {
  const int2 p = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, p, read_imagef(from, p));
}`;

interface Shared {
  readonly sharing: GlSharing;
  readonly color: Image;
  readonly depth: Image;
  readonly copyDepth: Kernel;
}

export function createSceneFeed(): Feed {
  const [width, height] = FEED_SIZE;
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { antialias: false });
  if (!gl) throw new Error('the scene needs WebGL2, which this browser does not offer');
  const scene = createScene(gl, width, height);
  const shared = new WeakMap<Context, Shared>();
  const share = async (context: Context): Promise<Shared> => {
    const sharing = createGlSharing(context, gl);
    const options = { width, height, access: 'read_only' } as const;
    return {
      sharing,
      copyDepth: (await context.buildProgram(COPY_DEPTH)).kernel(),
      color: sharing.imageFromTexture(scene.color, { ...options, internalFormat: gl.RGBA8 }),
      depth: sharing.imageFromTexture(scene.depth, { ...options, internalFormat: gl.DEPTH_COMPONENT24 }),
    };
  };
  return {
    async fill(context, targets, seconds) {
      const known = shared.get(context) ?? (await share(context));
      shared.set(context, known);
      const { sharing, color, depth, copyDepth } = known;
      scene.draw(seconds);
      sharing.acquire([color, depth]);
      for (const [input, image] of targets) {
        if (input === 'scene.color') context.queue.copyImage(color, image);
        else context.queue.run(copyDepth, [depth, image], { global: [width, height] });
      }
      await sharing.release([color, depth]).done;
    },
  };
}
