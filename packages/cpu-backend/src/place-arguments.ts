/** Says where a launch's arguments lie in the heap. */

import type { LaunchValue } from '@texelcl/compiler/internal';
import type { ArgumentPlace } from '@texelcl/launch/internal';
import type { LaunchArgument } from '@texelcl/runtime';
import type { Block } from './heap';
import { addressOf, type CpuBuffer, type CpuImage } from './objects';

type CpuArgument = LaunchArgument<CpuBuffer, CpuImage>;

/** The bytes of one or more arguments that overlap. A kernel's access through any of them stays inside. */
export interface Allocation {
  readonly block: Block;
  readonly address: number;
  end: number;
}

export interface Placement {
  /** By parameter index: what the variant is told, and what goes in the launch block. */
  readonly places: readonly (ArgumentPlace | undefined)[];
  readonly values: readonly LaunchValue[];
  /** By allocation number. */
  readonly allocations: readonly Allocation[];
}

export function placeArguments(args: readonly CpuArgument[]): Placement {
  const merged = mergeOverlaps(args.map(objectOf).filter((object) => object !== undefined));
  // Numbered in order of first use, so that the variant does not depend on where objects lie.
  const allocations: Allocation[] = [];
  const places: ArgumentPlace[] = [];
  const place = (index: number, object: CpuBuffer): { base: number; size: number; offset: number } => {
    const own = merged.findLast((each) => each.address <= addressOf(object)) ?? merged[0];
    if (!allocations.includes(own)) allocations.push(own);
    const offset = addressOf(object) - own.address;
    places[index] = { storage: { kind: 'buffer', allocation: allocations.indexOf(own) }, offset: offset > 0 };
    return { base: own.address, size: own.end - own.address, offset };
  };

  const values = args.map((argument, index): LaunchValue => {
    switch (argument.kind) {
      case 'value':
        return argument;
      case 'null':
        return { kind: 'memory', base: 0, size: 0, offset: 0 };
      case 'local':
        return { kind: 'memory', base: 0, size: argument.size, offset: 0 };
      case 'sampler':
        return { kind: 'sampler', state: argument.sampler };
      case 'buffer': {
        const { base, size, offset } = place(index, argument.buffer);
        return { kind: 'memory', base, size, offset };
      }
      default: {
        const { base, size, offset } = place(index, argument.image);
        const { descriptor, base: level } = argument.image;
        const { rowPitchBytes: rowPitch, slicePitchBytes: slicePitch } = level;
        return { kind: 'image', descriptor, base, size, offset, rowPitch, slicePitch };
      }
    }
  });
  return { places, values, allocations };
}

function objectOf(argument: CpuArgument): CpuBuffer | undefined {
  if (argument.kind === 'buffer') return argument.buffer;
  return argument.kind === 'image' ? argument.image : undefined;
}

/** In order of address. */
function mergeOverlaps(objects: CpuBuffer[]): Allocation[] {
  const merged: Allocation[] = [];
  for (const object of objects.sort((a, b) => addressOf(a) - addressOf(b))) {
    const { block, size } = object;
    const address = addressOf(object);
    const last = merged.at(-1);
    if (last && address < last.end) last.end = Math.max(last.end, address + size);
    else merged.push({ block, address, end: address + size });
  }
  return merged;
}
