/**
 * A kernel over bytes or shorts is much faster if the compiler knows that its pitches and offsets are multiples of 4,
 * as they nearly always are. So each `int` argument of such a kernel is taken to be one until a launch shows otherwise.
 * That costs one more variant for each argument at most, however the values go on changing.
 */
import type { KernelReflection, ParameterReflection } from '@texelcl/compiler';
import type { Launch } from '@texelcl/runtime';

const NARROW = /char|short|half/;

export class AlignedScalars {
  /** Whether the kernel takes a buffer of such elements. */
  readonly matter: boolean;
  /** The parameters that every launch so far has given a multiple of 4. It is replaced, never changed. */
  parameters: readonly number[];

  constructor({ parameters }: KernelReflection, enabled: boolean) {
    this.matter = enabled && parameters.some(isNarrowBuffer);
    this.parameters = this.matter ? parameters.flatMap((each, index) => (isInt(each) ? [index] : [])) : [];
  }

  observe({ args }: Launch): void {
    const isAligned = (index: number): boolean => {
      const arg = args[index];
      return arg.kind === 'value' && arg.bytes[0] % 4 === 0;
    };
    if (!this.parameters.every(isAligned)) this.parameters = this.parameters.filter(isAligned);
  }
}

function isNarrowBuffer(parameter: ParameterReflection): boolean {
  return parameter.kind === 'buffer' && parameter.element.kind === 'number' && NARROW.test(parameter.element.scalar);
}

function isInt(parameter: ParameterReflection): boolean {
  if (parameter.kind !== 'value' || parameter.type.kind !== 'number') return false;
  return parameter.type.size === 4 && (parameter.type.scalar === 'int' || parameter.type.scalar === 'uint');
}
