/** From the records of a log to the *actions* of a work-item: its image calls, buffer accesses and computations. */
import type { SourcePlace } from '@texelcl/compiler';
import { isArrayType, type SamplerState, samplerFromBits, spatialAxes } from '@texelcl/formats';
import type { Buffer, Image, Sampler } from '@texelcl/runtime';
import type { ImageRead } from '@texelcl/sampler-reference';
import { type Inexact, SAMPLER_PARAMETER, type Site } from './instrument';
import type { Launch } from './launch';
import { numbersIn, wordCount } from './value-types';

interface Call {
  readonly builtin: string;
  readonly place: SourcePlace;
  /** The name of the kernel's parameter, whatever a helper calls it. */
  readonly image: string;
  /** What the device read, or the colour that it was given to write. A depth has one component. */
  readonly value: readonly number[];
}

export interface RecordedRead extends Call {
  readonly kind: 'read';
  readonly read: ImageRead;
}

export interface RecordedWrite extends Call {
  readonly kind: 'write';
  readonly coord: readonly number[];
  readonly level: number;
}

export type RecordedAccess = RecordedRead | RecordedWrite;

export interface BufferAccess {
  readonly kind: 'load' | 'store' | 'atomic';
  /** Such as `vload4`. Absent for an access through `*`, `[]` or `->`. */
  readonly builtin?: string;
  readonly place: SourcePlace;
  /** The kernel's parameter that it is in or, if it is outside all, nearest to. */
  readonly buffer: string;
  readonly byteOffset: number;
  readonly isOutside: boolean;
  /** What was loaded or stored, or what an atomic found there. */
  readonly value: readonly number[];
}

/** A value that is assigned, or a call of a built-in function. */
export interface Computation {
  readonly kind: 'computation';
  readonly builtin?: string;
  readonly place: SourcePlace;
  readonly args: readonly (readonly number[])[];
  readonly value: readonly number[];
}

export type Action = RecordedAccess | BufferAccess | Computation;

/** An action, with what its site says of it. */
export interface Step<Kind extends Action = Action> {
  readonly action: Kind;
  /** The same for this site on any device. */
  readonly siteName: string;
  /** Of the action's value. */
  readonly type: string;
  readonly inexact?: Inexact | undefined;
}

export const isImageCall = (action: Action | undefined): action is RecordedAccess =>
  action?.kind === 'read' || action?.kind === 'write';
export const isBufferAccess = (action: Action | undefined): action is BufferAccess =>
  action !== undefined && 'buffer' in action;

export function decodeSteps(words: Uint32Array, sites: readonly Site[], launch: Launch): Step[] {
  const names = nameSites(sites);
  const steps: Step[] = [];
  /** By site. The right side of an assignment may be evaluated after its left, but a site is never entered twice at once. */
  const targets = new Map<number, number>();
  let buffers = new BufferMap(launch, []);
  for (let at = 0; at < words.length; ) {
    const index = words[at++];
    const site = sites[index];
    // A kernel that strays outside its buffers may have written over the log.
    if (!site) break;
    const values = site.types.map((type) => {
      at += wordCount(type);
      return numbersIn(type, words.subarray(at - wordCount(type), at));
    });
    const { place, builtin, inexact } = site;
    const common = { place, ...(builtin && { builtin }), value: values[values.length - 1] };
    const add = (action: Action): unknown =>
      steps.push({ action, siteName: names[index], type: site.types[site.types.length - 1], inexact });
    switch (site.kind) {
      case 'buffers':
        buffers = new BufferMap(launch, values.flat());
        break;
      case 'image':
        add(imageCall(site, values, launch));
        break;
      case 'computation':
        add({ ...common, kind: 'computation', args: values.slice(0, -1) });
        break;
      case 'target':
        targets.set(index, values[0][0]);
        if (values.length > 1) add({ ...common, kind: 'load', ...buffers.locate(values[0][0]) });
        break;
      case 'assigned':
        add({ ...common, kind: 'store', ...buffers.locate(targets.get(site.target) ?? 0) });
        break;
      default:
        add({ ...common, kind: site.kind, ...buffers.locate(values[0][0]) });
    }
  }
  // A table of the program's own is no buffer, and may be all that a kernel without buffers has pointers to.
  return steps.filter(({ action }) => !isBufferAccess(action) || action.buffer !== '');
}

/** Devices with other extensions may see other code, so a site's index does not name it. */
function nameSites(sites: readonly Site[]): string[] {
  const counts = new Map<string, number>();
  return sites.map(({ kind, builtin, place }) => {
    const name = JSON.stringify([kind, builtin, place]);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return name + counts.get(name);
  });
}

/** An access further than this from every buffer is taken to be to something else. */
const FURTHEST_STRAY_BYTES = 2 ** 16;

class BufferMap {
  private readonly buffers: { name: string; address: number; size: number }[];

  /** `addresses` has one for each buffer parameter. */
  constructor({ kernel, args }: Launch, addresses: readonly number[]) {
    this.buffers = kernel.reflection.parameters
      .flatMap(({ kind, name }, index) =>
        kind === 'buffer' ? { name, size: (args[index] as Buffer | null)?.size ?? 0 } : [],
      )
      .map((buffer, index) => ({ ...buffer, address: addresses[index] }));
  }

  locate(address: number): Pick<BufferAccess, 'buffer' | 'byteOffset' | 'isOutside'> {
    let nearest = { buffer: '', byteOffset: 0, distance: FURTHEST_STRAY_BYTES };
    for (const { name, address: start, size } of this.buffers) {
      const byteOffset = address - start;
      const distance = Math.max(0, -byteOffset, byteOffset - size + 1);
      if (distance < nearest.distance) nearest = { buffer: name, byteOffset, distance };
    }
    return { buffer: nearest.buffer, byteOffset: nearest.byteOffset, isOutside: nearest.distance > 0 };
  }
}

function imageCall(
  { builtin, place, sampled, types }: Site & { kind: 'image' },
  [[image], [sampler], ...values]: number[][],
  { kernel, args }: Launch,
): RecordedAccess {
  const { type } = args[image] as Image;
  const axes = spatialAxes(type);
  const coord = values[0].slice(0, axes + Number(isArrayType(type)));
  const more = values.slice(1, -1);
  const call = { builtin, place, image: kernel.reflection.parameters[image].name, value: values[values.length - 1] };
  if (builtin.startsWith('write')) return { ...call, kind: 'write', coord, level: more[0]?.[0] ?? 0 };
  const read: ImageRead = {
    kind: builtin.slice('read_image'.length) as ImageRead['kind'],
    coord,
    coordType: types[2].startsWith('int') ? 'int' : 'float',
    ...(sampled && { sampler: samplerOf(sampler, args) }),
    ...(more.length === 1 && { [sampled ? 'lod' : 'sample']: more[0][0] }),
    ...(more.length === 2 && { gradients: [more[0].slice(0, axes), more[1].slice(0, axes)] as const }),
  };
  return { ...call, kind: 'read', read };
}

function samplerOf(shadow: number, args: Launch['args']): SamplerState {
  return shadow >= SAMPLER_PARAMETER ? (args[shadow - SAMPLER_PARAMETER] as Sampler).state : samplerFromBits(shadow);
}
