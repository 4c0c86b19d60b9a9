import type { Context } from '@texelcl/runtime';
import { seededRandom } from '@texelcl/test-support';
import { GLOBAL_SIZE, LOCAL_SIZE, RECORD_BYTES, RESULTS } from './generate';

/** Every word that a program leaves behind, or why it did not run. */
export type Outcome = { readonly words: readonly number[] } | { readonly error: string };

/** A driver's optimiser only makes it a slower oracle. Ours runs whatever the options say. */
const BUILD_OPTIONS = '-w -cl-opt-disable';

const random = seededRandom(1);
const [INPUT, LEFT, RIGHT] = [1, 2, 3].map(() => random.bytes(GLOBAL_SIZE * RECORD_BYTES));
const BYTES = random.bytes(4 * GLOBAL_SIZE);

export async function execute(context: Context, source: string): Promise<Outcome> {
  const results = new Uint8Array(4 * RESULTS * GLOBAL_SIZE);
  const contents = [results, INPUT, LEFT, RIGHT, BYTES, new Uint8Array(16)];
  const buffers = contents.map((data) => context.createBuffer({ data }));
  try {
    const program = await context.buildProgram(source, { options: BUILD_OPTIONS });
    try {
      context.queue.run(program.kernel('fuzz'), [...buffers, 0x9e3779b6], { global: GLOBAL_SIZE, local: LOCAL_SIZE });
      const words: number[] = [];
      for (const index of [0, 4, 5]) {
        const into = new Uint32Array(buffers[index].size / 4);
        words.push(...(await context.queue.readBuffer(buffers[index], { into })));
      }
      return { words };
    } finally {
      program.dispose();
    }
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  } finally {
    for (const buffer of buffers) buffer.dispose();
  }
}

/** How two outcomes differ, if they do. A failure differs from everything. */
export function difference(first: Outcome, second: Outcome): string | undefined {
  if ('error' in first) return first.error;
  if ('error' in second) return second.error;
  const index = first.words.findIndex((word, at) => word !== second.words[at]);
  if (index < 0) return undefined;
  const place =
    index < RESULTS * GLOBAL_SIZE
      ? `work-item ${Math.floor(index / RESULTS)}, checksum ${index % RESULTS}`
      : `word ${index}`;
  return `${place}: 0x${first.words[index].toString(16)} and 0x${second.words[index].toString(16)}`;
}
