/** Brings a launch within the number of textures and buffers that the device can bind at once. */
import { alignUp } from '@texelcl/compiler/internal';
import { OpenClError } from '@texelcl/formats';
import type { Capabilities } from '../device/describe-device';
import { BINDING_GRANULE } from '../memory/buffer';
import type { GpuImage } from '../memory/image';
import type { Place } from '../storage-policy';
import type { GpuLaunch } from './kernel';

/** An image argument and where the launch will find it. */
export interface ImageSlot {
  readonly image: GpuImage;
  readonly written: boolean;
  /** Whether the launch could bind the image's exact texture. */
  readonly textureAllowed: boolean;
  place: Place;
}

export interface BindingPlan {
  /** By parameter index: the number of the allocation that holds the argument, or -1. */
  readonly allocations: readonly number[];
  /** By allocation number, in bytes. */
  readonly sizes: readonly number[];
  /** Sets of allocations that are copied into one binding for the length of the launch. */
  readonly shared: readonly (readonly number[])[];
}

type Slots = readonly (ImageSlot | undefined)[];

/** Identifies the bytes of an image, which other images and buffers may share. */
export function memoryOf({ store }: GpuImage): object {
  return store.underlying ?? store;
}

/** Changes the places of `slots` as needed. Throws `CL_OUT_OF_RESOURCES` if nothing is enough. */
export function fitBindings(
  launch: GpuLaunch,
  slots: Slots,
  capabilities: Capabilities,
  reserved: number,
): BindingPlan {
  if (slots.length > capabilities.storageTextures) evictTextures(slots, capabilities);
  const available = capabilities.storageBuffers - reserved - (launch.kernel.core.reflection.usesPrintf ? 1 : 0);
  let plan = numberAllocations(launch, slots);
  const surplus = (): number => plan.sizes.reduce((sum, size) => sum + bindingsFor(size, capabilities), -available);
  if (surplus() <= 0) return plan;

  const movable = slots.filter((slot): slot is ImageSlot => slot?.place === 'buffer' && slot.textureAllowed);
  for (const { image } of movable.sort((a, b) => b.image.sizeBytes - a.image.sizeBytes)) {
    const twins = movable.filter((slot) => slot.image.store === image.store);
    if (surplus() <= 0 || spareTextures(slots, twins[0].written, capabilities) < twins.length) continue;
    for (const slot of twins) slot.place = 'texture';
    plan = numberAllocations(launch, slots);
  }
  return { ...plan, shared: shareBindings(plan.sizes, surplus(), capabilities) };
}

function spareTextures(slots: Slots, written: boolean, capabilities: Capabilities): number {
  let spare = written ? capabilities.storageTextures : capabilities.sampledTextures;
  for (const slot of slots) if (slot && slot.place !== 'buffer' && slot.written === written) spare--;
  return spare;
}

/** Sends the smallest images to buffers, and borrowed textures last, since they have to be copied for every launch. */
function evictTextures(slots: Slots, capabilities: Capabilities): void {
  for (const written of [false, true]) {
    if (spareTextures(slots, written, capabilities) >= 0) continue;
    const cost = ({ image }: ImageSlot): number => image.sizeBytes + (image.store.borrowed ? 2 ** 40 : 0);
    const textures = slots.filter((slot): slot is ImageSlot => slot?.written === written && slot.place !== 'buffer');
    for (const { image } of textures.sort((a, b) => cost(a) - cost(b))) {
      if (spareTextures(slots, written, capabilities) >= 0) break;
      for (const slot of textures) if (slot.image.store === image.store) slot.place = 'buffer';
    }
  }
}

function numberAllocations({ args }: GpuLaunch, slots: Slots): BindingPlan {
  const memories: object[] = [];
  const sizes: number[] = [];
  const numberOf = (memory: object, size: number): number => {
    const known = memories.indexOf(memory);
    if (known >= 0) return known;
    sizes.push(size);
    return memories.push(memory) - 1;
  };
  const allocations = args.map((arg, index) => {
    if (arg.kind === 'buffer') return numberOf(arg.buffer.allocation, arg.buffer.allocation.size);
    if (arg.kind !== 'image' || slots[index]?.place !== 'buffer') return -1;
    return numberOf(memoryOf(arg.image), arg.image.store.underlying?.size ?? arg.image.sizeBytes);
  });
  return { allocations, sizes, shared: [] };
}

function bindingsFor(size: number, { bindingBytes, pageBytes }: Capabilities): number {
  return size <= bindingBytes ? 1 : Math.ceil(size / pageBytes);
}

/** Saves `surplus` bindings by putting the smallest allocations together. */
function shareBindings(sizes: readonly number[], surplus: number, capabilities: Capabilities): number[][] {
  const sets: number[][] = [];
  let room = 0;
  let left = surplus;
  for (const allocation of [...sizes.keys()].sort((a, b) => sizes[a] - sizes[b])) {
    if (left <= 0) break;
    const size = alignUp(sizes[allocation], BINDING_GRANULE);
    if (size <= room) {
      sets[sets.length - 1].push(allocation);
      left--;
    } else {
      sets.push([allocation]);
      room = capabilities.bindingBytes;
    }
    room -= size;
  }
  if (left > 0) {
    const { storageBuffers, bindingBytes } = capabilities;
    const total = sizes.reduce((sum, size) => sum + size, 0);
    throw new OpenClError(
      'CL_OUT_OF_RESOURCES',
      `the arguments need ${total} bytes in buffers, which do not fit this device's ${storageBuffers} bindings of ${bindingBytes} bytes`,
    );
  }
  return sets.filter((set) => set.length > 1).map((set) => set.sort((a, b) => a - b));
}
