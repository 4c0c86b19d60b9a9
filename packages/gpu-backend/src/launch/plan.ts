/** Decides, without changing anything on the device, where a launch's arguments will lie and which variant it needs. */
import {
  type ImageStorage,
  type ImageUsage,
  launchShape,
  type Variant,
  type VariantArgument,
} from '@texelcl/compiler/internal';
import { SAMPLER_BITS } from '@texelcl/formats';
import { type ArgumentPlace, type CompileRequest, planVariant } from '@texelcl/launch/internal';
import type { Size3 } from '@texelcl/runtime';
import type { Capabilities } from '../device/describe-device';
import type { GpuImage } from '../memory/image';
import type { TextureForm } from '../memory/texture-forms';
import { type Place, placeToFilter } from '../storage-policy';
import { tripsPerBarrier } from './endless-loops';
import { type BindingPlan, fitBindings, type ImageSlot, memoryOf } from './fit-bindings';
import type { GpuKernel, GpuLaunch } from './kernel';
import type { Arithmetic } from './probe-arithmetic';
import type { WgslTargetOptions } from './wgsl-target';
import { chooseGroupShape, plainGroupShape } from './work-shape';

export interface LaunchPlan extends BindingPlan {
  readonly launch: GpuLaunch;
  /** By parameter index. */
  readonly slots: readonly (ImageSlot | undefined)[];
  readonly groupShape: Size3;
}

/** What WGSL leaves open, as the device answered when asked. */
export interface Probed extends Arithmetic {
  readonly dropsStrayStores: boolean;
}

/** What WGSL guarantees to one function, and all that Safari allows. */
const PRIVATE_BYTES = 8192;

export function planLaunch(launch: GpuLaunch, capabilities: Capabilities, reservedBindings: number): LaunchPlan {
  const slots = launch.args.map((arg, index) =>
    arg.kind === 'image' ? placeImage(launch, index, arg.image, capabilities) : undefined,
  );
  const { allocations, sizes, shared } = fitBindings(launch, slots, capabilities, reservedBindings);
  return { launch, slots, allocations, sizes, shared, groupShape: groupShapeOf(launch, capabilities) };
}

export function requestOf(
  plan: LaunchPlan,
  pinned: readonly number[],
  { bindingBytes, pageBytes: pieceBytes, storageBuffers, workgroupBytes, software }: Capabilities,
  { fusedMad, fineExp2, minMaxIgnoreNan, dropsStrayStores }: Probed,
): CompileRequest<WgslTargetOptions> {
  const { launch, groupShape } = plan;
  const { core, specialized, stopAfterTrips, aligned } = launch.kernel;
  const places = launch.args.map((_, index) => placeOf(plan, index));
  const planned = planVariant(core, launch, places, pinned);
  const shape = specialized ? launchShape(launch.global, core.settings.forced) : undefined;
  const withAlignment = (arg: VariantArgument, index: number): VariantArgument =>
    shape && aligned.parameters.includes(index) && arg.kind === 'value' ? { ...arg, aligned: true } : arg;
  return {
    variant: {
      ...planned,
      args: planned.args.map(specialized ? withAlignment : leaveOpen),
      shape,
      alignedWidth: shape && aligned.matter && launch.global[0] % 4 === 0,
      singleGroupAxes: shape && singleGroupAxes(launch, planned),
      fusedMad,
      fineExp2,
    },
    options: {
      groupShape,
      maxStorageBuffersPerShaderStage: storageBuffers,
      sharedBindings: plan.shared,
      splitAllocations: plan.sizes.flatMap((size, allocation) =>
        size > bindingBytes ? [{ allocation, pieces: Math.ceil(size / pieceBytes), pieceBytes }] : [],
      ),
      minMaxIgnoreNan,
      dropsStrayStores: dropsStrayStores && core.allows('skip-store-tests'),
      maxComputeWorkgroupStorageSize: workgroupBytes,
      maxPrivateBytes: PRIVATE_BYTES,
      stopAfterTrips,
      tripsPerBarrier: stopAfterTrips && tripsPerBarrier(groupShape, software),
    },
  };
}

/** A kernel that gives each row to one group often indexes local memory by its global id, which is then known to be small. */
function singleGroupAxes({ kernel, global }: GpuLaunch, { localSize }: Variant): number[] | undefined {
  if (!localSize || !kernel.core.allows('single-group')) return undefined;
  return [0, 1, 2].filter((axis) => localSize[axis] > 1 && global[axis] === localSize[axis]);
}

function placeOf({ launch, slots, allocations }: LaunchPlan, index: number): ArgumentPlace | undefined {
  const arg = launch.args[index];
  const slot = slots[index];
  const inBuffer = { kind: 'buffer', allocation: allocations[index] } as const;
  if (arg.kind === 'buffer') return { storage: inBuffer, offset: arg.buffer.offset > 0 };
  if (!slot) return undefined;
  const storage = slot.place === 'buffer' ? inBuffer : textureStorage(slot, launch.kernel);
  return { storage, offset: slot.image.store.underlying !== undefined };
}

/** Has the shader read a sampler's state, and the format of an image in a buffer, from the launch block. */
function leaveOpen(arg: VariantArgument): VariantArgument {
  if (arg.kind === 'sampler') return { kind: 'sampler' };
  const isImageInBuffer = arg.kind === 'image' && arg.storage.kind === 'buffer';
  return isImageInBuffer ? { kind: 'image', storage: arg.storage, offset: true } : arg;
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
  if (!kernel.core.allows('choose-storage')) {
    if (!store.borrowed && image.sizeBytes <= capabilities.bindingBytes) place = 'buffer';
  } else if (
    !written &&
    !conflicting &&
    usesHardwareFilter(kernel) &&
    isFiltered(launch, kernel.core.usage.images[index])
  ) {
    place = placeToFilter(image, place);
  }
  return { image, written, textureAllowed, place };
}

function accessOf(kernel: GpuKernel, index: number): string | undefined {
  const parameter = kernel.core.reflection.parameters[index];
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
  return kernel.core.settings.filtering === 'fast' && kernel.core.allows('hardware-sampling');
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
  if (local && kernel.core.reflection.observesGroup) return local;
  if (kernel.core.allows('choose-work-group')) return chooseGroupShape(global, capabilities.invocationsPerGroup);
  return local ?? plainGroupShape(global);
}
