/** One read of a 2D image, made by a device. */
import { formatInfo, levelLayout } from '@texelcl/formats';
import type { Context, Program } from '@texelcl/runtime';
import type { HostImage, ImageRead } from '@texelcl/sampler-reference';

const SOURCE = `
#pragma OPENCL EXTENSION cl_khr_mipmap_image : enable
#define PROBE(name, ...) \\
  kernel void name(read_only IMAGE image, sampler_t sampler, float2 at, float lod, float2 dx, float2 dy, global TEXEL *out) { \\
    *out = READ(image, sampler, __VA_ARGS__); \\
  }
PROBE(plain, at)
#if MIPMAPPED
PROBE(level, at, lod)
PROBE(gradients, at, dx, dy)
#endif
`;

const KINDS = {
  f: ['float4', Float32Array],
  i: ['int4', Int32Array],
  ui: ['uint4', Uint32Array],
} as const;

const programs = new WeakMap<Context, Map<string, Program>>();

export async function probe(context: Context, { descriptor, data }: HostImage, read: ImageRead): Promise<number[]> {
  const { kind, depth } = formatInfo(descriptor.format);
  const [texel, Numbers] = KINDS[kind];
  const options = [
    `-D READ=read_image${kind}`,
    `-D TEXEL=${depth ? 'float' : texel}`,
    `-D IMAGE=${depth ? 'image2d_depth_t' : 'image2d_t'}`,
    `-D MIPMAPPED=${Number(descriptor.numMipLevels > 1)}`,
  ].join(' ');
  const built = programs.get(context) ?? new Map<string, Program>();
  const program = built.get(options) ?? (await context.buildProgram(SOURCE, { options }));
  programs.set(context, built.set(options, program));

  const image = context.createImage(descriptor);
  const out = context.createBuffer({ size: 16 });
  try {
    for (let level = 0; level < descriptor.numMipLevels; level++) {
      const { offsetBytes, sizeBytes } = levelLayout(descriptor, level);
      context.queue.writeImage(image, data.subarray(offsetBytes, offsetBytes + sizeBytes), { level });
    }
    const [dx, dy] = read.gradients ?? [
      [0, 0],
      [0, 0],
    ];
    const kernel = program.kernel(read.gradients ? 'gradients' : read.lod === undefined ? 'plain' : 'level');
    const sampler = context.createSampler(read.sampler);
    context.queue.run(kernel, [image, sampler, [...read.coord], read.lod ?? 0, [...dx], [...dy], out], { global: 1 });
    return [...(await context.queue.readBuffer(out, { into: new Numbers(4) }))].slice(0, depth ? 1 : 4);
  } finally {
    image.dispose();
    out.dispose();
  }
}
