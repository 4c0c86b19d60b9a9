import type { Buffer, Context, Image, Kernel } from '@texelcl/runtime';
import { seededRandom } from '@texelcl/test-support';
import { GLOBAL_SIZE, HEIGHT, LOCAL_SIZE, RECORD_BYTES, RESULTS, TILE, WIDTH } from './sizes';

/** Everything that a program leaves behind, by argument, or why it did not run. */
export type Outcome = { readonly outputs: Readonly<Record<string, Uint8Array>> } | { readonly error: string };

/** A driver's optimiser only makes it a slower oracle. Ours runs whatever the options say. */
const BUILD_OPTIONS = '-w -cl-opt-disable';

const NOISE = seededRandom(1).bytes(5 * WIDTH * HEIGHT);
const noise = (bytes: number, from: number): Uint8Array => NOISE.subarray(from, from + bytes);

/** A small launch takes the CPU back end's vectorised path only if it has been `prepared`. */
export async function execute(context: Context, source: string, prepared = false): Promise<Outcome> {
  const made: { dispose(): void }[] = [];
  const keep = <Made extends { dispose(): void }>(object: Made): Made => {
    made.push(object);
    return object;
  };
  try {
    const kernel = keep(await context.buildProgram(source, { options: BUILD_OPTIONS })).kernel();
    const buffer = (data: Uint8Array): Buffer => keep(context.createBuffer({ data }));
    const format = { order: 'RGBA', type: 'UNSIGNED_INT8' } as const;
    const image = (data: Uint8Array): Image =>
      keep(context.createImage({ format, width: WIDTH, height: HEIGHT, data }));
    return {
      outputs: await (kernel.name === 'stencil' ? runStencil : runGeneral)(context, kernel, {
        buffer,
        image,
        prepared,
      }),
    };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  } finally {
    for (const object of made) object.dispose();
  }
}

interface Setup {
  readonly prepared: boolean;
  buffer(data: Uint8Array): Buffer;
  image(data: Uint8Array): Image;
}

async function runGeneral(
  { queue }: Context,
  kernel: Kernel,
  { buffer, prepared }: Setup,
): Promise<Record<string, Uint8Array>> {
  const [input, left, right] = [0, 1001, 2003].map((from) => buffer(noise(GLOBAL_SIZE * RECORD_BYTES, from)));
  const [results, counters] = [4 * RESULTS * GLOBAL_SIZE, 16].map((size) => buffer(new Uint8Array(size)));
  const bytes = buffer(noise(4 * GLOBAL_SIZE, 3005));
  const args = { results, input, left, right, bytes, counters, scalar: 0x9e3779b6 };
  const range = { global: GLOBAL_SIZE, local: LOCAL_SIZE };
  if (prepared) await kernel.prepare(args, range);
  queue.run(kernel, args, range);
  return {
    results: await queue.readBuffer(results),
    bytes: await queue.readBuffer(bytes),
    counters: await queue.readBuffer(counters),
  };
}

async function runStencil(
  { queue }: Context,
  kernel: Kernel,
  { buffer, image }: Setup,
): Promise<Record<string, Uint8Array>> {
  const [source, target] = [0, 1001].map((from) => image(noise(4 * WIDTH * HEIGHT, from)));
  const [input, results] = [2003, 3005].map((from) => buffer(noise(4 * WIDTH * HEIGHT, from)));
  // An odd count of rows, or of rows of groups, so that no merged block divides it.
  const local = kernel.reflection.observesGroup ? [...TILE] : undefined;
  const global = [WIDTH, HEIGHT + 4].map((size, axis) => (local ? Math.ceil(size / local[axis]) * local[axis] : size));
  queue.run(kernel, { source, target, input, results, width: WIDTH, height: HEIGHT, radius: 2 }, { global, local });
  return { results: await queue.readBuffer(results), target: await queue.readImage(target) };
}

/** How two outcomes differ, if they do. A failure differs from everything. */
export function difference(first: Outcome, second: Outcome): string | undefined {
  if ('error' in first) return first.error;
  if ('error' in second) return second.error;
  for (const [name, bytes] of Object.entries(first.outputs)) {
    const other = second.outputs[name];
    const at = bytes.findIndex((byte, index) => byte !== other[index]);
    if (at >= 0) return `byte ${at} of ${name} is ${bytes[at]} and ${other[at]}`;
  }
  return undefined;
}
