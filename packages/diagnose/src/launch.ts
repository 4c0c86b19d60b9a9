/** A launch that can be tried out: it runs on copies of whatever it may write. */
import { imageSizeBytes, levelLayout } from '@texelcl/formats';
import type { PreparedStep } from '@texelcl/jobs';
import type { Buffer, Context, Image, Kernel, KernelArgument } from '@texelcl/runtime';

/** A kernel with its source, its arguments by position and its range. A job's `PreparedStep` is one. */
export type Launch = Pick<PreparedStep, 'kernel' | 'program' | 'args' | 'range'>;

type Memory = Image | Buffer;

export function isWritten(parameter: Kernel['reflection']['parameters'][number]): boolean {
  if (parameter.kind === 'image') return parameter.access !== 'read_only';
  return parameter.kind === 'buffer' && !parameter.readOnly;
}

/** Runs `kernel`, which takes `launch`'s arguments and then `more`, and hands the copies to `use` by their originals. */
export async function runOnCopies<T>(
  context: Context,
  { kernel: { reflection }, args, range, signal }: Launch & { readonly signal?: AbortSignal | undefined },
  kernel: Kernel,
  more: readonly KernelArgument[],
  use: (copies: ReadonlyMap<KernelArgument, Memory>) => Promise<T>,
): Promise<T> {
  const copies = new Map<KernelArgument, Memory>();
  const owned: Memory[] = [];
  try {
    for (const [index, parameter] of reflection.parameters.entries()) {
      const original = args[index] as Memory | null;
      if (isWritten(parameter) && original && !copies.has(original))
        copies.set(original, copyOf(context, original, owned));
    }
    await context.queue.run(kernel, [...args.map((arg) => copies.get(arg) ?? arg), ...more], { ...range, signal }).done;
    return await use(copies);
  } finally {
    for (const memory of owned.reverse()) memory.dispose();
  }
}

/** An image comes back in canonical storage. */
export async function download(context: Context, memory: Memory): Promise<Uint8Array> {
  if (memory.kind === 'buffer') return context.queue.readBuffer(memory);
  const data = new Uint8Array(imageSizeBytes(memory.descriptor));
  for (const [level, into] of levelsOf(memory, data).entries()) await context.queue.readImage(memory, { level, into });
  return data;
}

export function upload(context: Context, memory: Memory, data: Uint8Array): void {
  if (memory.kind === 'buffer') context.queue.writeBuffer(memory, data);
  else
    for (const [level, bytes] of levelsOf(memory, data).entries()) context.queue.writeImage(memory, bytes, { level });
}

function levelsOf({ descriptor }: Image, data: Uint8Array): Uint8Array[] {
  return Array.from({ length: descriptor.numMipLevels }, (_, level) => {
    const { offsetBytes, sizeBytes } = levelLayout(descriptor, level);
    return data.subarray(offsetBytes, offsetBytes + sizeBytes);
  });
}

function copyOf(context: Context, original: Memory, owned: Memory[]): Memory {
  const keep = <Kept extends Memory>(memory: Kept): Kept => {
    owned.push(memory);
    return memory;
  };
  if (original.kind === 'buffer') {
    const copy = keep(context.createBuffer({ size: original.size }));
    context.queue.copyBuffer(original, copy);
    return copy;
  }
  const { descriptor } = original;
  const buffer =
    descriptor.type === '1d_buffer' ? keep(context.createBuffer({ size: imageSizeBytes(descriptor) })) : undefined;
  const copy = keep(context.createImage({ ...descriptor, buffer }));
  for (let level = 0; level < descriptor.numMipLevels; level++) {
    context.queue.copyImage(original, copy, { sourceLevel: level, targetLevel: level });
  }
  return copy;
}
