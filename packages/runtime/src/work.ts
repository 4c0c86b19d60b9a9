/** What is queued stays plain data until it is issued, so that it can wait, and be asked which objects it touches. */
import type { ParameterReflection } from '@texelcl/compiler';
import type { Command, LaunchArgument, Outcome, Resource } from './backend';

/** The objects that a piece of work reads and writes. */
export interface Footprint {
  readonly reads: readonly Resource[];
  readonly writes: readonly Resource[];
}

/** Host code that takes its place among the commands. `run` has the duties of `Backend.submit`. */
export interface Task extends Footprint {
  readonly kind: 'task';
  run(outcome: Outcome): void | Promise<void>;
}

export type Work = Command | Task;

/** What the runtime knows of a launch's kernel, whose handle is the back end's and tells it nothing. */
export interface KernelFacts {
  readonly parameters: readonly ParameterReflection[];
  readonly program: Resource;
  /** The buffer of its program's variables, if the kernel reaches one. */
  readonly variables?: LaunchArgument | undefined;
}

export const MARKER: Command = { kind: 'marker' };

export function footprintOf(work: Work, kernel?: KernelFacts): Footprint {
  switch (work.kind) {
    case 'task':
      return work;
    case 'launch': {
      // The program stands for the buffer of its variables.
      const own = kernel?.variables ? work.args.slice(1) : work.args;
      const { reads, writes } = argumentFootprint(own, kernel?.parameters ?? []);
      return { reads: kernel ? [kernel.program, ...reads] : reads, writes };
    }
    case 'readBuffer':
      return { reads: [work.buffer], writes: [] };
    case 'readImage':
      return { reads: [work.image], writes: [] };
    case 'writeBuffer':
    case 'fillBuffer':
      return { reads: [], writes: [work.buffer] };
    case 'writeImage':
    case 'fillImage':
      return { reads: [], writes: [work.image] };
    case 'copyBuffer':
    case 'copyImage':
      return { reads: [work.source], writes: [work.target] };
    case 'copyImageToBuffer':
      return { reads: [work.image], writes: [work.buffer] };
    case 'copyBufferToImage':
      return { reads: [work.buffer], writes: [work.image] };
    case 'marker':
      return { reads: [], writes: [] };
  }
}

/** Goes by what the parameters declare. */
function argumentFootprint(args: readonly LaunchArgument[], parameters: readonly ParameterReflection[]): Footprint {
  const reads: Resource[] = [];
  const writes: Resource[] = [];
  for (const [index, argument] of args.entries()) {
    const parameter: ParameterReflection | undefined = parameters[index];
    const object = argument.kind === 'buffer' ? argument.buffer : argument.kind === 'image' && argument.image;
    if (!object) continue;
    if (parameter?.kind !== 'image' || parameter.access !== 'write_only') reads.push(object);
    if (!parameter || mayWrite(parameter)) writes.push(object);
  }
  return { reads, writes };
}

export function mayWrite(parameter: ParameterReflection): boolean {
  return parameter.kind === 'image'
    ? parameter.access !== 'read_only'
    : parameter.kind === 'buffer' && !parameter.readOnly;
}

/** A write borrows the caller's bytes only until the call returns. One that has to wait needs a copy. */
export function withOwnData(work: Work): Work {
  const borrows = work.kind === 'writeBuffer' || work.kind === 'writeImage';
  return borrows ? { ...work, data: new Uint8Array(work.data) } : work;
}
