import type { Buffer, BuildOptions, Context, Image, Kernel } from '@texelcl/runtime';
import { seededRandom } from '@texelcl/test-support';
import { FLOAT_TOLERANCE } from './floats';
import type { BufferLaunch, OpenCl3Launch, RandomProgram } from './program';
import {
  COLUMN_LENGTH,
  GLOBAL_SIZE,
  HEIGHT,
  LARGEST_PIXEL_BYTES,
  LARGEST_SHIFT,
  LOCAL_SIZE,
  MOST_ITEMS,
  REALS,
  RECORD_BYTES,
  RESULTS,
  TILE,
  WIDTH,
} from './sizes';

/** By argument. Bytes have to be equal, and floats close. */
type Outputs = Readonly<Record<string, Uint8Array | Float32Array>>;

/** Everything that a program leaves behind, or why it did not run. */
export type Outcome = { readonly outputs: Outputs } | { readonly error: string };

/** A driver's optimiser only makes it a slower oracle. Ours runs whatever these say. */
const COMPILER_FLAGS = '-w -cl-opt-disable';
const PIXELS = WIDTH * HEIGHT;

const NOISE = seededRandom(1).bytes(1 << 17);
const noise = (bytes: number, from: number): Uint8Array => NOISE.subarray(from, from + bytes);

export async function execute(
  context: Context,
  source: string,
  launch: RandomProgram['launch'],
  options: BuildOptions,
): Promise<Outcome> {
  const made: { dispose(): void }[] = [];
  const keep = <Made extends { dispose(): void }>(object: Made): Made => {
    made.push(object);
    return object;
  };
  const format = { order: 'RGBA', type: 'UNSIGNED_INT8' } as const;
  const flags = launch.kind === 'opencl-3' ? `${COMPILER_FLAGS} -cl-std=CL3.0` : COMPILER_FLAGS;
  try {
    const setup: Setup = {
      queue: context.queue,
      kernel: keep(await context.buildProgram(source, { options: flags, ...options })).kernel(),
      buffer: (data) => keep(context.createBuffer({ data })),
      image: (data) => keep(context.createImage({ format, width: WIDTH, height: HEIGHT, data })),
    };
    if (launch.kind === 'opencl-3') return { outputs: await runOpenCl3(setup, launch) };
    if (launch.kind === 'buffers') return { outputs: await runBuffers(setup, launch) };
    return { outputs: await (launch.kind === 'stencil' ? runStencil(setup) : runGeneral(setup)) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  } finally {
    for (const object of made) object.dispose();
  }
}

interface Setup {
  readonly queue: Context['queue'];
  readonly kernel: Kernel;
  buffer(data: Uint8Array): Buffer;
  image(data: Uint8Array): Image;
}

async function readAll({ queue }: Setup, buffers: Readonly<Record<string, Buffer>>): Promise<Outputs> {
  const reads = Object.entries(buffers).map(async ([name, buffer]) => [name, await queue.readBuffer(buffer)]);
  return Object.fromEntries(await Promise.all(reads));
}

async function runGeneral(setup: Setup): Promise<Outputs> {
  const { queue, kernel, buffer } = setup;
  const [input, left, right] = [0, 1001, 2003].map((from) => buffer(noise(GLOBAL_SIZE * RECORD_BYTES, from)));
  const [results, counters] = [4 * RESULTS * GLOBAL_SIZE, 16].map((size) => buffer(new Uint8Array(size)));
  const bytes = buffer(noise(4 * GLOBAL_SIZE, 3005));
  const args = { results, input, left, right, bytes, counters, scalar: 0x9e3779b6 };
  await queue.run(kernel, args, { global: GLOBAL_SIZE, local: LOCAL_SIZE }).done;
  return readAll(setup, { results, bytes, counters });
}

async function runStencil(setup: Setup): Promise<Outputs> {
  const { queue, kernel, buffer, image } = setup;
  const [source, target] = [0, 1001].map((from) => image(noise(4 * PIXELS, from)));
  const [input, results] = [2003, 3005].map((from) => buffer(noise(4 * PIXELS, from)));
  // An odd count of rows, or of rows of groups, so that no merged block divides it.
  const local = kernel.reflection.observesGroup ? [...TILE] : undefined;
  const global = [WIDTH, HEIGHT + 4].map((size, axis) => (local ? Math.ceil(size / local[axis]) * local[axis] : size));
  const args = { source, target, input, results, width: WIDTH, height: HEIGHT, radius: 2 };
  await queue.run(kernel, args, { global, local }).done;
  return { ...(await readAll(setup, { results })), target: await queue.readImage(target) };
}

async function runBuffers(setup: Setup, { range, scalars, aliased }: BufferLaunch): Promise<Outputs> {
  const { queue, kernel, buffer } = setup;
  const columns = buffer(noise(4 * COLUMN_LENGTH * PIXELS, 1001));
  const written = {
    results: buffer(noise(4 * PIXELS, 2003)),
    bytes: buffer(noise(LARGEST_PIXEL_BYTES * PIXELS + LARGEST_SHIFT, 3005)),
    columns,
    alias: aliased ? columns : buffer(noise(4 * COLUMN_LENGTH * PIXELS, 4007)),
  };
  const [input, reals] = [buffer(noise(16 * PIXELS, 0)), buffer(new Uint8Array(4 * REALS * PIXELS))];
  await queue.run(kernel, { ...written, input, reals, width: WIDTH, height: HEIGHT, ...scalars }, range).done;
  const floats = await queue.readBuffer(reals, { into: new Float32Array(REALS * PIXELS) });
  return { ...(await readAll(setup, written)), reals: floats };
}

async function runOpenCl3(setup: Setup, { range }: OpenCl3Launch): Promise<Outputs> {
  const { queue, kernel, buffer } = setup;
  const [results, counters] = [4 * RESULTS * MOST_ITEMS, 32].map((size) => buffer(new Uint8Array(size)));
  const input = buffer(noise(16, 0));
  for (const pass of [0, 1]) await queue.run(kernel, { results, input, counters, pass }, range).done;
  return readAll(setup, { results, counters });
}

/** How two outcomes differ, if they do. A failure differs from everything. */
export function difference(first: Outcome, second: Outcome): string | undefined {
  if ('error' in first) return first.error;
  if ('error' in second) return second.error;
  for (const [name, values] of Object.entries(first.outputs)) {
    const other = second.outputs[name];
    const tolerance = values instanceof Float32Array ? FLOAT_TOLERANCE : 0;
    const isClose = (value: number, index: number): boolean =>
      Math.abs(value - other[index]) <= tolerance * Math.abs(value);
    const at = values.findIndex((value, index) => !isClose(value, index));
    if (at >= 0) return `${tolerance ? 'float' : 'byte'} ${at} of ${name} is ${values[at]} and ${other[at]}`;
  }
  return undefined;
}
