/** Runs image reads and writes on a device, many in one launch, since every variant costs a shader compile. */
import {
  formatInfo,
  isArrayType,
  levelLayout,
  samplerName,
  samplerSource,
  samplerState,
  spatialAxes,
} from '@texelcl/formats';
import type { BuildOptions, Context, Image, KernelArgument, Program } from '@texelcl/runtime';
import type { HostImage, ImageRead } from '@texelcl/sampler-reference';

const LANES = { f: 'float', h: 'half', i: 'int', ui: 'uint' };
const ARRAYS = { f: Float32Array, h: Float32Array, i: Int32Array, ui: Uint32Array };
const PRAGMAS = ['fp16', '3d_image_writes', 'mipmap_image', 'mipmap_image_writes']
  .map((name) => `#pragma OPENCL EXTENSION cl_khr_${name} : enable\n`)
  .join('');

/** What the unused lanes of coordinates and gradients hold. */
const JUNK = 1e9;

interface ProbeOptions extends BuildOptions {
  readonly samplerArguments?: boolean;
  /** Extra pixels at the end of each row of the host's data. */
  readonly padding?: number;
  readonly access?: 'read_write';
  /** Compiles ahead, which on the CPU gives the vectorised code that large launches run. */
  readonly prepared?: boolean;
}

function typeName({ descriptor: { type, format, numSamples } }: HostImage): string {
  return `image${type}${numSamples > 1 ? '_msaa' : ''}${formatInfo(format).depth ? '_depth' : ''}_t`;
}

const swizzle = (lanes: number): string => ['', '.x', '.xy', ''][lanes];
const coordinateLanes = ({ descriptor: { type } }: HostImage): number => spatialAxes(type) + Number(isArrayType(type));
const padded = (values: readonly number[]): number[] => [...values, JUNK, JUNK, JUNK, JUNK].slice(0, 4);

export function upload(context: Context, { descriptor, data }: HostImage, padding = 0): Image {
  if (descriptor.type === '1d_buffer')
    return context.createImage({ ...descriptor, buffer: context.createBuffer({ data }) });
  if (descriptor.numMipLevels > 1) {
    const image = context.createImage(descriptor);
    for (let level = 0; level < descriptor.numMipLevels; level++) {
      const { offsetBytes, sizeBytes } = levelLayout(descriptor, level);
      context.queue.writeImage(image, data.subarray(offsetBytes, offsetBytes + sizeBytes), { level });
    }
    return image;
  }
  if (padding === 0) return context.createImage({ ...descriptor, data });
  const { rowPitchBytes, pixelBytes, height, slices } = levelLayout(descriptor);
  const rowPitch = rowPitchBytes + padding * Math.floor(pixelBytes);
  const pitched = new Uint8Array(rowPitch * height * slices + 16).fill(0xee);
  for (let row = 0; row < height * slices; row++) {
    pitched.set(data.subarray(row * rowPitchBytes, (row + 1) * rowPitchBytes), row * rowPitch);
  }
  // Over a buffer, the kernel itself has to follow the pitch.
  const overBuffer = descriptor.type === '2d' && descriptor.numSamples === 1 && !formatInfo(descriptor.format).depth;
  const aligned = (rowPitch / Math.floor(pixelBytes)) % context.limits.imagePitchAlignment === 0;
  const storage = overBuffer && aligned ? { buffer: context.createBuffer({ data: pitched }) } : { data: pitched };
  return context.createImage({ ...descriptor, rowPitch, ...storage });
}

async function launch(
  program: Program,
  args: [Image, ...KernelArgument[]],
  global: number,
  prepared = false,
): Promise<void> {
  if (prepared) await program.kernel().prepare(args, { global });
  args[0].context.queue.run(program.kernel(), args, { global });
}

export async function download(image: Image): Promise<Uint8Array> {
  const levels = Array.from({ length: image.numMipLevels }, (_, level) =>
    image.context.queue.readImage(image, { level }),
  );
  return new Uint8Array(Buffer.concat(await Promise.all(levels)));
}

export async function readOnDevice(
  context: Context,
  host: HostImage,
  reads: readonly ImageRead[],
  options: ProbeOptions = {},
): Promise<number[][]> {
  const { samplerArguments, prepared, padding, access = 'read_only', ...build } = options;
  const { depth, kind: own } = formatInfo(host.descriptor.format);
  const samplers = new Map<string, ImageRead['sampler']>();
  const samplerOf = ({ sampler }: ImageRead): string => {
    if (!samplerArguments) return samplerSource(samplerState(sampler));
    const name = samplerName(samplerState(sampler));
    samplers.set(name, samplerState(sampler));
    return `sampler${[...samplers.keys()].indexOf(name)}`;
  };
  const [lanes, axes] = [swizzle(coordinateLanes(host)), swizzle(spatialAxes(host.descriptor.type))];
  const calls = reads.map((read) => {
    const kind = read.kind ?? own;
    const args = [
      ...(read.sampler ? [samplerOf(read)] : []),
      read.sampler && read.coordType !== 'int' ? `p[0]${lanes}` : `convert_int4(p[0])${lanes}`,
      ...(read.sample === undefined ? [] : ['(int)p[1].x']),
      ...(read.lod === undefined ? [] : ['p[1].x']),
      ...(read.gradients ? [`p[1]${axes}`, `p[2]${axes}`] : []),
    ];
    const call = `read_image${kind}(image, ${args.join(', ')})`;
    return `as_uint4(${depth ? `(float4)(${call})` : kind === 'h' ? `convert_float4(${call})` : call})`;
  });
  const forms = [...new Set(calls)];
  using program = await context.buildProgram(
    `${PRAGMAS}kernel void probe(${access} ${typeName(host)} image, global const float4 *in, global const int *form, global uint4 *out
      ${[...samplers].map((_, i) => `, sampler_t sampler${i}`).join('')}) {
      size_t i = get_global_id(0);
      global const float4 *p = in + 3 * i;
      switch (form[i]) {
        ${forms.map((form, i) => `case ${i}: out[i] = ${form}; break;`).join('\n')}
      }
    }`,
    { options: '-cl-std=CL2.0', ...build },
  );
  const values = reads.flatMap(({ coord, gradients, lod, sample }) =>
    [coord, ...(gradients ?? [[lod ?? sample ?? 0], []])].flatMap(padded),
  );
  using image = upload(context, host, padding);
  using input = context.createBuffer({ data: Float32Array.from(values) });
  using form = context.createBuffer({ data: Int32Array.from(calls, (call) => forms.indexOf(call)) });
  using out = context.createBuffer({ size: 16 * reads.length });
  const states = [...samplers.values()].map((state) => context.createSampler(state));
  await launch(program, [image, input, form, out, ...states], reads.length, prepared);
  const { buffer, byteOffset } = await context.queue.readBuffer(out);
  return reads.map(({ kind = own }, i) => [...new ARRAYS[kind](buffer, byteOffset + 16 * i, depth ? 1 : 4)]);
}

interface Write {
  readonly coord: readonly number[];
  readonly color: readonly number[];
  readonly level?: number;
}

/** Each write has a work-item of its own. Gives the whole image afterwards. */
export async function writeOnDevice(
  context: Context,
  host: HostImage,
  writes: readonly Write[],
  options: ProbeOptions & { readonly kind?: 'h' } = {},
): Promise<Uint8Array> {
  const { depth, kind: own } = formatInfo(host.descriptor.format);
  const { samplerArguments: _, prepared, padding, access = 'write_only', kind = own, ...build } = options;
  const color = depth ? 'color[i].x' : `convert_${LANES[kind]}4(color[i])`;
  using program = await context.buildProgram(
    `${PRAGMAS}kernel void probe(${access} ${typeName(host)} image, global const int4 *at, global const ${LANES[own]}4 *color) {
      size_t i = get_global_id(0);
      write_image${kind}(image, at[i]${swizzle(coordinateLanes(host))}, ${host.descriptor.numMipLevels > 1 ? 'at[i].w, ' : ''}${color});
    }`,
    { options: '-cl-std=CL2.0', ...build },
  );
  using image = upload(context, host, padding);
  using at = context.createBuffer({
    data: Int32Array.from(writes.flatMap(({ coord, level = 0 }) => padded(coord).with(3, level))),
  });
  using colors = context.createBuffer({ data: ARRAYS[own].from(writes.flatMap((write) => padded(write.color))) });
  await launch(program, [image, at, colors], writes.length, prepared);
  return await download(image);
}
