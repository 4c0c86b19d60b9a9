/** Decides, without changing anything on the device, where a launch's arguments will lie and which variant it needs. */
import { type ImageStorage, type ImageUsage, launchShape, type Variant, type VariantArgument } from '@texelcl/compiler';
import { SAMPLER_BITS, samplerBits } from '@texelcl/formats';
import type { Launch, Size3 } from '@texelcl/runtime';
import type { Capabilities } from '../device/describe-device';
import type { GpuBuffer } from '../memory/buffer';
import type { GpuImage } from '../memory/image';
import type { TextureForm } from '../memory/texture-forms';
import { type Place, placeToFilter } from '../storage-policy';
import { type BindingPlan, fitBindings, type ImageSlot, memoryOf } from './fit-bindings';
import type { GpuKernel } from './kernel';
import { chooseGroupShape, plainGroupShape } from './work-shape';

export type GpuLaunch = Launch<GpuBuffer, GpuImage, GpuKernel>;

export interface LaunchPlan extends BindingPlan {
  readonly launch: GpuLaunch;
  /** Equal for two launches of a kernel if one variant serves both. */
  readonly key: string;
  /** By parameter index. */
  readonly slots: readonly (ImageSlot | undefined)[];
  /** The arguments whose values are compiled in. */
  readonly pinned: readonly number[];
  readonly groupShape: Size3;
  readonly shape: Variant['shape'];
}

export function planLaunch(launch: GpuLaunch, capabilities: Capabilities): LaunchPlan {
  const { kernel, args, global, offset } = launch;
  const slots = args.map((arg, index) =>
    arg.kind === 'image' ? placeImage(launch, index, arg.image, capabilities) : undefined,
  );
  const { allocations, sizes, shared } = fitBindings(launch, slots, capabilities);
  const workItems = global[0] * global[1] * global[2];
  const pinned = kernel.allows('specialize-scalars') ? kernel.study.pinner.choose(args, workItems) : [];
  const groupShape = groupShapeOf(launch, capabilities);
  const shape = kernel.specialized ? launchShape(global) : undefined;

  let key = `${launch.dimensions} ${groupShape[0]} ${groupShape[1]} ${groupShape[2]} ${shape} ${offset[0] + offset[1] + offset[2] > 0}`;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    const slot = slots[index];
    if (isLeftOpen(kernel, arg, slot)) key += `|${allocations[index]}`;
    else if (slot) key += `|${slot.image.key} ${slot.place === 'buffer' ? allocations[index] : formOf(slot).key}`;
    else if (arg.kind === 'buffer') key += `|${allocations[index]}${arg.buffer.offset > 0 ? '+' : ''}`;
    else if (arg.kind === 'sampler') key += `|${samplerBits(arg.sampler)} ${arg.sampler.lodMin} ${arg.sampler.lodMax}`;
    else if (arg.kind === 'local') key += `|${arg.size}`;
    else if (arg.kind === 'null') key += '|null';
    else if (arg.kind === 'value' && pinned.includes(index)) key += `|${index}=${arg.bytes.join()}`;
  }
  for (const set of shared) key += `|shared ${set.join()}`;
  for (const size of sizes)
    key += size > capabilities.bindingBytes ? `/${Math.ceil(size / capabilities.pageBytes)}` : '/';
  return { launch, key, slots, allocations, sizes, shared, pinned, groupShape, shape };
}

export function variantOf(plan: LaunchPlan): Variant {
  const { kernel, args, dimensions, offset } = plan.launch;
  return {
    args: args.map((_, index) => variantArgument(plan, index)),
    localSize: kernel.reflection.observesGroup ? plan.groupShape : undefined,
    dimensions,
    globalOffset: offset.some((start) => start > 0),
    filtering: kernel.filtering,
    shape: plan.shape,
    disabled: kernel.disabled,
  };
}

function variantArgument({ launch, slots, allocations, pinned }: LaunchPlan, index: number): VariantArgument {
  const arg = launch.args[index];
  if (isLeftOpen(launch.kernel, arg, slots[index])) {
    if (arg.kind === 'sampler') return { kind: 'sampler' };
    return { kind: 'image', storage: { kind: 'buffer', allocation: allocations[index] }, offset: true };
  }
  switch (arg.kind) {
    case 'value':
      return pinned.includes(index) ? arg : { kind: 'value' };
    case 'null':
      return { kind: 'buffer', allocation: null };
    case 'buffer':
      return { kind: 'buffer', allocation: allocations[index], offset: arg.buffer.offset > 0 };
    case 'local':
      return { kind: 'local', bytes: arg.size };
    case 'sampler':
      return { kind: 'sampler', state: arg.sampler };
    case 'image': {
      const slot = slots[index] as ImageSlot;
      const { format, numMipLevels, numSamples } = arg.image.descriptor;
      const storage =
        slot.place === 'buffer'
          ? { kind: 'buffer' as const, allocation: allocations[index] }
          : textureStorage(slot, launch.kernel);
      return {
        kind: 'image',
        storage,
        offset: arg.image.store.underlying !== undefined,
        format,
        numMipLevels,
        numSamples,
      };
    }
  }
}

/** Whether the variant reads this argument's format or sampler state from the launch block. */
function isLeftOpen(kernel: GpuKernel, arg: GpuLaunch['args'][number], slot: ImageSlot | undefined): boolean {
  return !kernel.specialized && (arg.kind === 'sampler' || slot?.place === 'buffer');
}

function textureStorage(slot: ImageSlot, kernel: GpuKernel): ImageStorage {
  const { storage } = formOf(slot);
  return { ...storage, filterable: storage.filterable && !slot.written && usesHardwareFilter(kernel) };
}

/** The texture of a slot that is not in a buffer. */
export function formOf({ image, place }: ImageSlot): TextureForm {
  return (place === 'filterable' ? image.filterable : image.store.exact) as TextureForm;
}

function placeImage(launch: GpuLaunch, index: number, image: GpuImage, capabilities: Capabilities): ImageSlot {
  const { kernel } = launch;
  const { store } = image;
  const access = accessOf(kernel, index);
  const written = access !== 'read_only';
  const conflicting = writtenAndPassedTwice(launch, index, image);
  const bindable = written ? access === 'write_only' && store.exact?.storable : store.exact?.loadable;
  const textureAllowed = bindable === true && !image.isView && !conflicting;
  const home = store.home ?? image.firstPlace;
  let place: Place = textureAllowed ? home : 'buffer';
  if (!kernel.allows('choose-storage')) {
    if (!store.borrowed && image.sizeBytes <= capabilities.bindingBytes) place = 'buffer';
  } else if (
    !written &&
    !conflicting &&
    usesHardwareFilter(kernel) &&
    isFiltered(launch, kernel.study.usage.images[index])
  ) {
    place = placeToFilter(image, place);
  }
  return { image, written, textureAllowed, place };
}

function accessOf(kernel: GpuKernel, index: number): string | undefined {
  const parameter = kernel.reflection.parameters[index];
  return parameter.kind === 'image' ? parameter.access : undefined;
}

/** WebGPU binds a written texture only once, whereas arguments in one buffer can share a binding. */
function writtenAndPassedTwice({ args, kernel }: GpuLaunch, index: number, image: GpuImage): boolean {
  let count = 0;
  let written = accessOf(kernel, index) !== 'read_only';
  for (let other = 0; other < args.length; other++) {
    const arg = args[other];
    if (arg.kind !== 'image' || memoryOf(arg.image) !== memoryOf(image)) continue;
    count++;
    // A view lies in a buffer, and takes its parent there.
    written ||= accessOf(kernel, other) !== 'read_only' || arg.image.isView;
  }
  return written && count > 1;
}

function usesHardwareFilter(kernel: GpuKernel): boolean {
  return kernel.filtering === 'fast' && kernel.allows('hardware-sampling');
}

function isFiltered({ args }: GpuLaunch, usage: ImageUsage | undefined): boolean {
  if (!usage?.floatCoordinates) return false;
  if (usage.literalSamplers.some((bits) => bits & SAMPLER_BITS.linear)) return true;
  return usage.samplerParameters.some((index) => {
    const arg = args[index];
    return arg.kind === 'sampler' && arg.sampler.filter === 'linear';
  });
}

function groupShapeOf({ kernel, local, global }: GpuLaunch, capabilities: Capabilities): Size3 {
  if (local && kernel.reflection.observesGroup) return local;
  if (kernel.allows('choose-work-group')) return chooseGroupShape(global, capabilities.invocationsPerGroup);
  return local ?? plainGroupShape(global);
}
