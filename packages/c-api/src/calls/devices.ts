/** The platform and its device. */
import { OpenClError } from '@texelcl/formats';
import { CL } from '../constants';
import { DEVICE_QUERIES, deviceTypeBit } from '../device-info';
import { hasOtherBits, hex } from '../host-values';
import { answer, type QueryArguments } from '../info';
import type { Platform } from '../platform';
import { PLATFORM_QUERIES } from '../platform-info';
import { type Calls, type ListArguments, listOne } from './implementation';

const DEVICE_TYPES =
  CL.DEVICE_TYPE_DEFAULT | CL.DEVICE_TYPE_CPU | CL.DEVICE_TYPE_GPU | CL.DEVICE_TYPE_ACCELERATOR | CL.DEVICE_TYPE_CUSTOM;

/** `CL_DEVICE_TYPE_ALL` after a trip through an `int`, as OpenCV passes it. A double rounds it up. */
const ALL_64_BITS = 2 ** 64;

export const DEVICE_CALLS = {
  clGetPlatformIDs(platform, ...list: ListArguments) {
    assertList(list);
    listOne(platform, platform.host.handles.platform, list);
  },
  clGetPlatformInfo(platform, handle: number, ...query: QueryArguments) {
    if (handle !== 0) platform.assertPlatform(handle);
    answer(platform.host, PLATFORM_QUERIES, platform.hostExtensions, query);
  },
  // The address of a function is the host's to know.
  clGetExtensionFunctionAddress: () => 0,
  clGetExtensionFunctionAddressForPlatform: () => 0,
  clUnloadCompiler() {},
  clUnloadPlatformCompiler: (platform, handle: number) => platform.assertPlatform(handle),

  clGetDeviceIDs(platform, handle: number, type: number, ...list: ListArguments) {
    if (handle !== 0) platform.assertPlatform(handle);
    assertList(list);
    assertDeviceOfType(platform, type);
    listOne(platform, platform.host.handles.device, list);
  },
  clGetDeviceInfo(platform, device: number, ...query: QueryArguments) {
    platform.assertDevice(device);
    answer(platform.host, DEVICE_QUERIES, platform, query);
  },
  clRetainDevice: (platform, device: number) => platform.assertDevice(device),
  clReleaseDevice: (platform, device: number) => platform.assertDevice(device),
} satisfies Calls;

export function assertDeviceOfType({ device }: Platform, type: number): void {
  if (type === CL.DEVICE_TYPE_ALL || type === ALL_64_BITS) return;
  if (type === 0 || hasOtherBits(type, DEVICE_TYPES)) {
    throw new OpenClError('CL_INVALID_DEVICE_TYPE', `${hex(type)} is no type of device`);
  }
  if ((type & (deviceTypeBit(device) | CL.DEVICE_TYPE_DEFAULT)) === 0) {
    throw new OpenClError('CL_DEVICE_NOT_FOUND', `the only device is a ${device.type.toUpperCase()}`);
  }
}

function assertList([room, entries, countReturned]: ListArguments): void {
  if (entries === 0 ? countReturned !== 0 : room > 0) return;
  throw new OpenClError('CL_INVALID_VALUE', 'there is nowhere to put the list or its length');
}
