/**
 * What `clSetKernelArg` will accept, as numbers. A launch comes with about ten such calls, and a host in another process
 * need not wait for the answer to one that these rules pass. It asks about any other.
 */
import type { ParameterReflection } from '@texelcl/compiler';
import { formatInfo, IMAGE_TYPES, type ImageType } from '@texelcl/formats';
import type { Access, Buffer, Image } from '@texelcl/runtime';

/** A rule is one of these kinds plus an operand, which is below `bytes`. */
export const ARGUMENT_RULE = {
  /** A value of exactly as many bytes as the operand says. */
  bytes: 1 << 28,
  /** No value, and any size but 0. */
  size: 2 << 28,
  /** The handle of an object that has every trait of the operand. */
  handle: 3 << 28,
} as const;

export const TRAIT = {
  buffer: 1,
  sampler: 2,
  readable: 4,
  writable: 8,
  color: 16,
  depth: 32,
  firstImageType: 64,
} as const;

export function argumentRule(parameter: ParameterReflection): number {
  switch (parameter.kind) {
    case 'value':
      return ARGUMENT_RULE.bytes + parameter.type.size;
    case 'local':
      return ARGUMENT_RULE.size;
    case 'buffer':
      return ARGUMENT_RULE.handle + TRAIT.buffer;
    case 'sampler':
      return ARGUMENT_RULE.handle + TRAIT.sampler;
    case 'image':
      // The C API makes no multisample image.
      if (parameter.multisample) return 0;
      return ARGUMENT_RULE.handle + imageTraits(parameter.imageType, parameter.depth, parameter.access);
  }
}

export function memoryTraits(memory: Buffer | Image): number {
  if (memory.kind === 'buffer') return TRAIT.buffer;
  return imageTraits(memory.type, formatInfo(memory.format).depth, memory.access);
}

function imageTraits(type: ImageType, isDepth: boolean, access: Access): number {
  return (
    (TRAIT.firstImageType << IMAGE_TYPES.indexOf(type)) |
    (isDepth ? TRAIT.depth : TRAIT.color) |
    (access === 'write_only' ? 0 : TRAIT.readable) |
    (access === 'read_only' ? 0 : TRAIT.writable)
  );
}
