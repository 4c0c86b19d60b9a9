/** The second pass over a job: each step's arguments as the runtime takes them, and its range. */

import { parseSampler } from '@texelcl/formats';
import type { Context, Kernel, KernelArgument, Queue } from '@texelcl/runtime';
import { roundUp } from './arithmetic';
import type { Binding } from './declarations';
import { JobError, within } from './errors';
import type { Size, Step } from './job';
import { type JobObject, sidesOf } from './job-object';
import type { JobObjects } from './objects';
import { isRead, isWritten } from './reflection';
import { product, resolveSize } from './size';
import type { ProgramSource } from './sources';
import { resolveValue, type Surroundings } from './values';

export interface PreparedStep {
  readonly kernel: Kernel;
  readonly program: ProgramSource;
  /** By position. */
  readonly args: readonly KernelArgument[];
  /**
   * Present if an argument comes from a buffer. Whoever launches the step calls it first, once the steps before are
   * queued: it waits for them and fills in `args`. `PreparedJob.run` does so itself.
   */
  readonly updateArgs?: (queue?: Queue) => Promise<void>;
  readonly range: { readonly global: number[]; readonly local?: number[]; readonly offset?: number[] };
  /** The objects that the kernel's signature lets it read and write. */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
}

interface StepSurroundings {
  readonly context: Context;
  readonly objects: JobObjects;
  readonly scope: Surroundings;
  readonly warn: (message: string) => void;
}

/** Ends the working out of an argument that needs what a buffer will hold. */
class NotWrittenYet extends Error {}

export async function resolveArguments(
  kernel: Kernel,
  bindings: readonly Binding[],
  around: StepSurroundings,
): Promise<Pick<PreparedStep, 'args' | 'updateArgs'>> {
  const args: KernelArgument[] = [];
  const resolve = async (binding: Binding, readBuffer: Surroundings['readBuffer']): Promise<void> => {
    const { parameter } = binding;
    const scope = { ...around.scope, readBuffer: parameter.kind === 'value' ? readBuffer : undefined };
    args[kernel.reflection.parameters.indexOf(parameter)] = await within(`argument '${parameter.name}'`, () =>
      resolveArgument(binding, { ...around, scope }),
    );
  };
  const fromBuffers: Binding[] = [];
  for (const binding of bindings) {
    await resolve(binding, () => Promise.reject(new NotWrittenYet())).catch((error: Error) => {
      if (!(error.cause instanceof NotWrittenYet)) throw error;
      fromBuffers.push(binding);
    });
  }
  if (fromBuffers.length === 0) return { args };
  const updateArgs = async (queue = around.context.queue): Promise<void> => {
    for (const binding of fromBuffers) {
      await resolve(binding, ({ memory }, offset, size) => queue.readBuffer(memory, { offset, size }));
    }
  };
  return { args, updateArgs };
}

async function resolveArgument(
  { parameter, value, object }: Binding,
  { context, objects, scope }: StepSurroundings,
): Promise<KernelArgument> {
  switch (parameter.kind) {
    case 'image':
    case 'buffer':
      return object === undefined ? null : (await objects.get(object)).memory;
    case 'sampler':
      if (typeof value !== 'string') throw new JobError('a sampler is a text such as "normalized,repeat,linear"');
      return context.createSampler(parseSampler(value));
    case 'local': {
      // A size counts elements, as a buffer's does; a plain number counts bytes.
      const counted = typeof value === 'object' && value !== null && 'size' in value;
      const count = product(await resolveSize((counted ? value.size : value) as Size, scope));
      return counted ? count * parameter.element.size : count;
    }
    case 'value':
      return (await resolveValue(parameter.type, value, scope)) as KernelArgument;
  }
}

export async function resolveRange(
  step: Step,
  kernel: Kernel,
  bindings: readonly Binding[],
  around: StepSurroundings,
): Promise<PreparedStep['range']> {
  const resolve = async (name: 'global' | 'local' | 'offset'): Promise<number[] | undefined> => {
    const size = step[name];
    return size === undefined
      ? undefined
      : within(name, () => resolveSize(size, around.scope, name === 'offset' ? 0 : 1));
  };
  const global = (await resolve('global')) ?? defaultGlobal(bindings, around);
  const local = await resolve('local');
  const offset = await resolve('offset');
  const { observesGroup, requiredLocalSize } = kernel.reflection;
  if (!local && observesGroup && !requiredLocalSize) {
    around.warn(
      `'${kernel.name}' depends on the size of its work-group, and no local size was given; it gets the default`,
    );
  }
  const padded = (sides: number[], fill: number): number[] => [...sides, ...global.slice(sides.length).fill(fill)];
  const range = { global, local: local && padded(local, 1), offset: offset && padded(offset, 0) };
  if (!step.roundUp) return range;
  const group = range.local ?? requiredLocalSize;
  if (!group) throw new JobError("'roundUp' rounds the global size up to whole work-groups, so it needs a local size");
  return { ...range, global: global.map((side, axis) => roundUp(side, group[axis])) };
}

/** The size of the first output: what is saved, else what the kernel may write, else anything. */
function defaultGlobal(bindings: readonly Binding[], { objects, warn }: StepSurroundings): number[] {
  const { writes, reads } = objectsUsed(bindings);
  const find = (names: readonly string[]): JobObject[] => names.flatMap((name) => objects.all.get(name) ?? []);
  const [written, read] = [find(writes), find(reads)];
  const first =
    written.find(({ output }) => output) ?? written.find(({ kind }) => kind === 'image') ?? written[0] ?? read[0];
  if (!first) throw new JobError('it has no global size, and no image or buffer to take one from');
  if (first.kind === 'image') return [...sidesOf(first)];
  const count = product(first.sides);
  if (read.some(({ kind }) => kind === 'image')) {
    warn(
      `the global size is ${count}, the length of the output buffer; give one if the kernel runs once for each pixel`,
    );
  }
  return [count];
}

export function objectsUsed(bindings: readonly Binding[]): Pick<PreparedStep, 'reads' | 'writes'> {
  const names = (test: typeof isRead): string[] => [
    ...new Set(
      bindings.flatMap(({ parameter, object }) =>
        object && (parameter.kind === 'image' || parameter.kind === 'buffer') && test(parameter) ? [object] : [],
      ),
    ),
  ];
  return { reads: names(isRead), writes: names(isWritten) };
}
