/** Splits a launch's arguments into what is compiled in and what goes in the launch block. */

import type { LaunchValue, VariantArgument } from '@texelcl/compiler';
import type { LaunchArgument } from '@texelcl/runtime';
import type { Block } from './heap';
import type { CpuBuffer, CpuImage } from './objects';

export type CpuArgument = LaunchArgument<CpuBuffer, CpuImage>;

/** The bytes of one or more arguments that overlap. A kernel's access through any of them stays inside. */
export interface Allocation {
  readonly block: Block;
  readonly address: number;
  end: number;
}

export interface Binding {
  readonly fixed: readonly VariantArgument[];
  /** Equal for equal `fixed`. */
  readonly key: string;
  readonly values: readonly LaunchValue[];
  /** By allocation number. */
  readonly allocations: readonly Allocation[];
}

function objectOf(argument: CpuArgument): CpuBuffer | undefined {
  return argument.kind === 'buffer' ? argument.buffer : argument.kind === 'image' ? argument.image : undefined;
}

/** `pinned` lists the value arguments to compile in. */
export function bindArguments(args: readonly CpuArgument[], pinned: readonly number[]): Binding {
  const merged = mergeOverlaps(args.map(objectOf).filter((object) => object !== undefined));
  // Numbered in order of first use, so that the variant does not depend on where objects lie.
  const allocations: Allocation[] = [];
  const place = (object: CpuBuffer): { allocation: number; base: number; size: number; offset: number } => {
    const own = merged.findLast((each) => each.address <= object.address) ?? merged[0];
    const allocation = allocations.includes(own) ? allocations.indexOf(own) : allocations.push(own) - 1;
    return { allocation, base: own.address, size: own.end - own.address, offset: object.address - own.address };
  };

  const bound = args.map((argument, index): [VariantArgument, LaunchValue, key: string] => {
    switch (argument.kind) {
      case 'value':
        return pinned.includes(index) ? [argument, argument, argument.bytes.join()] : [{ kind: 'value' }, argument, ''];
      case 'null':
        return [{ kind: 'buffer', allocation: null }, { kind: 'memory', base: 0, size: 0, offset: 0 }, 'null'];
      case 'local': {
        const { size } = argument;
        return [{ kind: 'local', bytes: size }, { kind: 'memory', base: 0, size, offset: 0 }, `${size}`];
      }
      case 'sampler': {
        const sampler = { kind: 'sampler', state: argument.sampler } as const;
        return [sampler, sampler, Object.values(argument.sampler).join()];
      }
      case 'buffer': {
        const { allocation, base, size, offset } = place(argument.buffer);
        const fixed = { kind: 'buffer', allocation, offset: offset > 0 } as const;
        return [fixed, { kind: 'memory', base, size, offset }, `${allocation} ${fixed.offset}`];
      }
      default: {
        const { allocation, base, size, offset } = place(argument.image);
        const { descriptor, base: level } = argument.image;
        const { format, numMipLevels, numSamples } = descriptor;
        return [
          {
            kind: 'image',
            storage: { kind: 'buffer', allocation },
            offset: offset > 0,
            format,
            numMipLevels,
            numSamples,
          },
          {
            kind: 'image',
            descriptor,
            base,
            size,
            offset,
            rowPitch: level.rowPitchBytes,
            slicePitch: level.slicePitchBytes,
          },
          `${allocation} ${offset > 0} ${format.order} ${format.type} ${numMipLevels} ${numSamples}`,
        ];
      }
    }
  });
  return {
    fixed: bound.map((each) => each[0]),
    values: bound.map((each) => each[1]),
    key: bound.map((each) => each[2]).join(';'),
    allocations,
  };
}

/** In order of address. */
function mergeOverlaps(objects: CpuBuffer[]): Allocation[] {
  const merged: Allocation[] = [];
  for (const { block, address, size } of objects.sort((a, b) => a.address - b.address)) {
    const last = merged.at(-1);
    if (last && address < last.end) last.end = Math.max(last.end, address + size);
    else merged.push({ block, address, end: address + size });
  }
  return merged;
}
