/** The numbers of OpenCL's C API for the names that are used here. */
import { CHANNEL_ORDERS, CHANNEL_TYPES } from './format';
import { type ChannelOrder, type ChannelType, orderFacts, typeFacts } from './format-table';
import type { ImageType } from './layout';
import { ADDRESSING_MODES, type AddressingMode, FILTER_MODES, type FilterMode } from './sampler';

export interface Enumeration<Name extends string> {
  value(name: Name): number;
  /** `undefined` for a number that has no name here. */
  name(value: number): Name | undefined;
}

function enumeration<Name extends string>(names: readonly Name[], value: (name: Name) => number): Enumeration<Name> {
  return { value, name: (wanted) => names.find((name) => value(name) === wanted) };
}

const MEM_OBJECT_TYPES: readonly ImageType[] = ['2d', '3d', '2d_array', '1d', '1d_array', '1d_buffer'];

export const CL_ENUMS: {
  readonly channelOrder: Enumeration<ChannelOrder>;
  readonly channelType: Enumeration<ChannelType>;
  readonly imageType: Enumeration<ImageType>;
  readonly addressing: Enumeration<AddressingMode>;
  readonly filter: Enumeration<FilterMode>;
} = {
  channelOrder: enumeration(CHANNEL_ORDERS, (order) => orderFacts(order).value),
  channelType: enumeration(CHANNEL_TYPES, (type) => typeFacts(type).value),
  imageType: enumeration(MEM_OBJECT_TYPES, (type) => 0x10f1 + MEM_OBJECT_TYPES.indexOf(type)),
  addressing: enumeration(ADDRESSING_MODES, (mode) => 0x1130 + ADDRESSING_MODES.indexOf(mode)),
  filter: enumeration(FILTER_MODES, (mode) => 0x1140 + FILTER_MODES.indexOf(mode)),
};
