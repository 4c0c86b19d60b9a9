import { CL_ENUMS, type ImageDescriptor, type SamplerState, samplerBits } from '@texelcl/formats';
import {
  ALLOCATION_ADDRESSES,
  alignUp,
  IMAGE_RECORD,
  LAUNCH_HEADER,
  type LaunchLayout,
  MEMORY_RECORD,
  SAMPLER_RECORD,
} from './launch-block';
import type { Size3 } from './variant';

export interface LaunchRange {
  readonly dimensions: number;
  readonly global: Size3;
  readonly offset: Size3;
  /** For a kernel that cannot observe its group, whatever shape the back end runs it in. */
  readonly local: Size3;
  readonly firstGroup?: Size3;
}

/** See `MEMORY_RECORD`. */
interface MemoryPlace {
  readonly base: number;
  readonly size: number;
  readonly offset: number;
}

export type LaunchValue =
  | { readonly kind: 'value'; readonly bytes: Uint8Array }
  /** A buffer, a null pointer (all zeros) or a `local` argument. */
  | ({ readonly kind: 'memory' } & MemoryPlace)
  /** The place and pitches are those of an image in a buffer; in a texture they are not read. */
  | ({
      readonly kind: 'image';
      readonly descriptor: ImageDescriptor;
      readonly rowPitch: number;
      readonly slicePitch: number;
    } & MemoryPlace)
  | { readonly kind: 'sampler'; readonly state: SamplerState };

/** Writes a launch block of `layout.bytes` bytes at `start`, from one value for each parameter. */
export function writeLaunchBlock(
  view: DataView,
  start: number,
  layout: LaunchLayout,
  range: LaunchRange,
  values: readonly LaunchValue[],
): void {
  const word = (at: number, value: number): void => view.setUint32(start + at, value, true);
  word(LAUNCH_HEADER.workDim, range.dimensions);
  for (let axis = 0; axis < 3; axis++) {
    word(LAUNCH_HEADER.globalSize + 4 * axis, range.global[axis]);
    word(LAUNCH_HEADER.globalOffset + 4 * axis, range.offset[axis]);
    word(LAUNCH_HEADER.localSize + 4 * axis, range.local[axis]);
    word(LAUNCH_HEADER.numGroups + 4 * axis, Math.ceil(range.global[axis] / range.local[axis]));
    word(LAUNCH_HEADER.firstGroup + 4 * axis, range.firstGroup?.[axis] ?? 0);
  }

  let address: number = ALLOCATION_ADDRESSES.start;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const at = layout.offsets[index];
    if (value.kind === 'value') {
      for (let byte = 0; byte < value.bytes.length; byte++) view.setUint8(start + at + byte, value.bytes[byte]);
      continue;
    }
    if (value.kind === 'sampler') {
      writeSamplerRecord(view, start + at, value.state);
      continue;
    }
    word(at + MEMORY_RECORD.base, value.base);
    word(at + MEMORY_RECORD.size, value.size);
    word(at + MEMORY_RECORD.offset, value.offset);
    word(at + MEMORY_RECORD.address, address);
    if (value.kind === 'memory') {
      address = alignUp(address + value.size, ALLOCATION_ADDRESSES.gap) + ALLOCATION_ADDRESSES.gap;
      continue;
    }
    const { descriptor } = value;
    word(at + IMAGE_RECORD.width, descriptor.width);
    word(at + IMAGE_RECORD.height, descriptor.height);
    word(at + IMAGE_RECORD.depth, descriptor.depth);
    word(at + IMAGE_RECORD.array_size, descriptor.arraySize);
    word(at + IMAGE_RECORD.levels, descriptor.numMipLevels);
    word(at + IMAGE_RECORD.samples, descriptor.numSamples);
    word(at + IMAGE_RECORD.order, CL_ENUMS.channelOrder.value(descriptor.format.order));
    word(at + IMAGE_RECORD.type, CL_ENUMS.channelType.value(descriptor.format.type));
    word(at + IMAGE_RECORD.row_pitch, value.rowPitch);
    word(at + IMAGE_RECORD.slice_pitch, value.slicePitch);
  }
}

export function writeSamplerRecord(view: DataView, at: number, state: SamplerState): void {
  view.setInt32(at + SAMPLER_RECORD.bits, samplerBits(state), true);
  view.setFloat32(at + SAMPLER_RECORD.lod_min, state.lodMin, true);
  view.setFloat32(at + SAMPLER_RECORD.lod_max, state.lodMax, true);
}
